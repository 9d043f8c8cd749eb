package dev.msgsend;

import org.jspecify.annotations.Nullable;

/**
 * Eight fields of each class that stand in front of its method cache, for the sites that read the
 * cache on every call. A site knows its lane as a constant, so it gets there in one load, where the
 * table takes three in a row. That matters twice over after a mispredicted call, when nothing hides
 * the wait.
 *
 * <p>A lane holds a {@link Thunk} for a megamorphic site, or a {@link Target} for a merged guard.
 * It goes to the first that asks, until that entry leaves the cache; the others use the table.
 */
final class Lanes {
  static final int COUNT = 8;

  private Lanes() {}

  /** Deals the lanes out in turn. */
  static int assign(Message message) {
    return Math.floorMod(message.selector().runtime().laneCount.getAndIncrement(), COUNT);
  }

  static @Nullable Object get(DynClass isa, int lane) {
    return switch (lane) {
      case 0 -> isa.lane0;
      case 1 -> isa.lane1;
      case 2 -> isa.lane2;
      case 3 -> isa.lane3;
      case 4 -> isa.lane4;
      case 5 -> isa.lane5;
      case 6 -> isa.lane6;
      default -> isa.lane7;
    };
  }

  /** Call under the runtime's lock. */
  static void set(DynClass isa, int lane, @Nullable Object content) {
    switch (lane) {
      case 0 -> isa.lane0 = content;
      case 1 -> isa.lane1 = content;
      case 2 -> isa.lane2 = content;
      case 3 -> isa.lane3 = content;
      case 4 -> isa.lane4 = content;
      case 5 -> isa.lane5 = content;
      case 6 -> isa.lane6 = content;
      default -> isa.lane7 = content;
    }
  }

  /** Empties the lanes that lead to {@code target}. Call under the runtime's lock. */
  static void clear(DynClass isa, Target target) {
    for (int lane = 0; lane < COUNT; lane++) {
      Object content = get(isa, lane);
      if (content == target
          || (content instanceof Thunk thunk && thunk.message == target.message)) {
        set(isa, lane, null);
      }
    }
  }
}
