package dev.msgsend.codegen.interpret;

import org.jspecify.annotations.Nullable;

/**
 * A whole body or one of its loops: something that is compiled as one, with a budget of its own.
 * {@link Tiering}'s lock guards it.
 *
 * <p>The budget measures waste. Only a version that is lost before it has paid for its compilation
 * counts against it and lengthens the wait for the next, and one that has paid refills it.
 */
final class Region {
  /** Compiling more instructions than this could hold a guest up. */
  static final int LONG = 1000;

  /**
   * A long region waits for the threshold once more for each so many instructions. Compiling costs
   * the JVM as much as some thousands of interpreted runs, which is a safe bet only on short code.
   */
  private static final int LENGTH_PER_WAIT = 400;

  private static final int MAX_WAITS = 50;

  /** A version has paid for itself once it has lived so many times as long as compiling it took. */
  private static final int PAYBACK = 50;

  /** A few early versions are normal, so the wait starts to double only after these. */
  private static final int FREE_LOSSES = 2;

  private static final int MAX_DOUBLINGS = 8;

  /** How many versions general code makes way for, when it has been in use for long enough. */
  private static final int SECOND_CHANCES = 4;

  /** The position of the loop, or {@link Instruction#NONE}. */
  final int start;

  /** How many instructions it has. */
  final int length;

  /** Whether it is a loop inside another. */
  final boolean isInner;

  volatile @Nullable Entry compiled;
  boolean isCompiling;

  /** How many calls or rounds make it hot. Read with no lock. */
  int wait;

  /** How often general code has made way. */
  int pardons;

  private final int firstWait;
  private int losses;
  private long paidAt;

  Region(int start, int length, boolean isInner, int threshold) {
    this.start = start;
    this.length = length;
    this.isInner = isInner;
    int times = length <= LONG ? 1 : Math.min(length / LENGTH_PER_WAIT, MAX_WAITS);
    this.firstWait = (int) Math.min(Integer.MAX_VALUE, (long) threshold * times);
    this.wait = firstWait;
  }

  boolean maySpeculate(int budget) {
    return losses < budget;
  }

  void install(Entry entry, long compileNanos) {
    compiled = entry;
    paidAt = System.nanoTime() + PAYBACK * compileNanos;
  }

  /** The profile is mostly filled already, so it takes only a quarter as long to get hot again. */
  void lose() {
    compiled = null;
    losses = System.nanoTime() - paidAt > 0 ? 1 : losses + 1;
    int doublings = Math.min(Math.max(0, losses - FREE_LOSSES), MAX_DOUBLINGS);
    wait = (int) Math.min(Integer.MAX_VALUE - 1, (long) (firstWait / 4) << doublings);
  }

  void pardon(int budget) {
    compiled = null;
    pardons++;
    losses = Math.max(0, budget - SECOND_CHANCES);
    wait = firstWait;
  }
}
