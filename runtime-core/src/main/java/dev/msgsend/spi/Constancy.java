package dev.msgsend.spi;

import dev.msgsend.Assumption;
import dev.msgsend.Global;
import org.jspecify.annotations.Nullable;

/** Decides whether a cache may take the value of a global as a constant. */
public final class Constancy {
  /** Enough for undefined, defined and redefined; each more costs the reader its compiled code. */
  private static final int MAX_CONSTANTS = 4;

  private final Global global;

  // Racy: a lost count is harmless.
  private @Nullable Assumption latest;
  private int constants;

  public Constancy(Global global) {
    this.global = global;
  }

  /**
   * Holds while the value stays as it is; null if it has changed too often. Read the value
   * afterwards.
   */
  public @Nullable Assumption take() {
    Assumption known = latest;
    boolean isNew = known == null || !known.isValid();
    Assumption unchanged =
        isNew && constants >= MAX_CONSTANTS ? null : Internals.MODEL.whileUnchanged(global);
    if (unchanged != null) {
      constants += isNew ? 1 : 0;
      latest = unchanged;
    }
    return unchanged;
  }
}
