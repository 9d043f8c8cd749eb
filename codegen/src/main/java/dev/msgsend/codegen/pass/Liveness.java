package dev.msgsend.codegen.pass;

import dev.msgsend.codegen.ir.Routine;
import java.util.Arrays;

/** For each position, the registers whose values a later instruction may still read. */
public final class Liveness {
  private final IntLists live;

  /** A bit set for each position would take registers times positions, too much for a long body. */
  public Liveness(Routine routine) {
    live = new IntLists(routine.size());
    LiveRanges ranges = new LiveRanges(routine);
    for (int register = 0; register < routine.registers(); register++) {
      for (int i = ranges.find(register) - 1; i >= 0; i--) {
        live.add(ranges.positions[i], register);
      }
    }
  }

  /** The registers that are live just before an instruction, in ascending order. */
  public int[] before(int position) {
    return Arrays.copyOf(live.lists[position], live.sizes[position]);
  }
}
