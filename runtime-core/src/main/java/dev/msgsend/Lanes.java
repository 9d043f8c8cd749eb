package dev.msgsend;

import dev.msgsend.internal.Thunk;
import org.jspecify.annotations.Nullable;

/**
 * Eight fields of each class that stand in front of its method cache, for megamorphic sites. A site
 * knows its lane as a constant, so it reaches its {@link Thunk} in one load, where the table takes
 * four in a row. After a mispredicted call the processor cannot run such loads ahead of time, so
 * each one adds its full latency.
 *
 * <p>A lane goes to the first message that asks, until its entry leaves the cache; the others use
 * the table.
 */
final class Lanes {
  static final int COUNT = 8;

  private Lanes() {}

  /** Deals the lanes out in turn. */
  static int assign(Message message) {
    return Math.floorMod(message.selector().runtime().laneCount.getAndIncrement(), COUNT);
  }

  static @Nullable Thunk get(DynClass isa, int lane) {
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

  /** Puts the target's thunk in the lane, if that is free and the target is still cached. */
  static void offer(DynClass isa, int lane, Target target, Thunk thunk) {
    if (get(isa, lane) == null) {
      synchronized (isa.runtime().lock) {
        if (MethodCache.probe(isa, target.key) == target) {
          set(isa, lane, thunk);
        }
      }
    }
  }

  private static void set(DynClass isa, int lane, @Nullable Thunk thunk) {
    switch (lane) {
      case 0 -> isa.lane0 = thunk;
      case 1 -> isa.lane1 = thunk;
      case 2 -> isa.lane2 = thunk;
      case 3 -> isa.lane3 = thunk;
      case 4 -> isa.lane4 = thunk;
      case 5 -> isa.lane5 = thunk;
      case 6 -> isa.lane6 = thunk;
      default -> isa.lane7 = thunk;
    }
  }

  /** Empties the lanes of a message. Call under the runtime's lock. */
  static void clear(DynClass isa, MessageKey key) {
    for (int lane = 0; lane < COUNT; lane++) {
      Thunk thunk = get(isa, lane);
      if (thunk != null && thunk.key == key) {
        set(isa, lane, null);
      }
    }
  }
}
