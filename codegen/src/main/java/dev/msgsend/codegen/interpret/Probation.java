package dev.msgsend.codegen.interpret;

/**
 * Ends general code that stands in for specialized code whose budget was spent, once it has been in
 * use for a while. What kept changing may have settled since. Each further term is twice as long.
 */
public final class Probation {
  private static final long FIRST_TERM_NANOS = 1_000_000_000;
  private static final int MAX_DOUBLINGS = 10;
  private static final int TICKS_PER_LOOK = 1 << 14;

  private final Tiering tiering;
  private final Region region;
  private final long endsAt;

  /** A lost count is harmless. */
  private int ticks;

  private boolean isOver;

  Probation(Tiering tiering, Region region) {
    this.tiering = tiering;
    this.region = region;
    this.endsAt = System.nanoTime() + (FIRST_TERM_NANOS << Math.min(region.pardons, MAX_DOUBLINGS));
  }

  /** Counts a call or a round, and tells whether the code should make way. */
  public boolean tick() {
    return ++ticks % TICKS_PER_LOOK == 0 && look();
  }

  private boolean look() {
    if (!isOver && (System.nanoTime() - endsAt > 0 || tiering.isWatched())) {
      isOver = true;
      tiering.pardon(region);
    }
    return isOver;
  }
}
