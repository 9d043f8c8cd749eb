package dev.msgsend.codegen.specialize;

import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.pass.CodeSize;

/**
 * How long one specialized version may be, and how much it may inline. A walk that comes out too
 * long is repeated with a smaller budget, which leaves out the longest bodies first.
 */
final class Budget {
  /** A routine that is longer, or a walk that writes more, is too long for the JIT. */
  static final int MAX_INSTRUCTIONS = 4000;

  /** With nothing inlined, a walk may write this many, which the emitter cuts into parts. */
  private static final int MAX_IN_PARTS = 400_000;

  /**
   * HotSpot inlines nothing more into a method that has this many bytes with what it has inlined.
   */
  private static final int MAX_INLINED_BYTES = 8000;

  // The steps of the allowance, in instructions. From SHORT_BODIES down, only bodies that HotSpot
  // would inline anyway are let in, so its limit on inlined bytes no longer counts.
  private static final int FIRST = 1400;
  private static final int SHORT_BODIES = 150;
  private static final int TINY_BODIES = 1;
  private static final int NOTHING = 0;

  private int allowance = FIRST;

  /**
   * How many instructions one inlined body may have. A tiny body is inlined at any allowance above
   * 0.
   */
  int allowance() {
    return allowance;
  }

  /** Whether the walk has written so much that it may as well stop. */
  boolean isExceededBy(Walk walk) {
    int most =
        allowance > SHORT_BODIES ? FIRST : allowance > NOTHING ? MAX_INSTRUCTIONS : MAX_IN_PARTS;
    return walk.out.size() > most;
  }

  /** Whether the routine that the walk made is short enough, or as short as it can be. */
  boolean admits(Routine routine, Walk walk) {
    int most =
        allowance > SHORT_BODIES ? MAX_INLINED_BYTES - walk.helperBytes : CodeSize.MAX_COMPILED;
    return walk.inlining.bodies.isEmpty() || CodeSize.of(routine) <= most;
  }

  /** Takes the next step down after a walk that was too long; false if there is none. */
  boolean shrink(Walk failed) {
    if (allowance == NOTHING) {
      return false;
    } else if (allowance == TINY_BODIES || failed.inlining.bodies.isEmpty()) {
      allowance = NOTHING;
    } else if (allowance == SHORT_BODIES) {
      allowance = TINY_BODIES;
    } else {
      allowance = Math.max(SHORT_BODIES, Math.min(allowance, failed.out.size()) / 3);
    }
    return true;
  }
}
