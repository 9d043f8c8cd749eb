package dev.msgsend.codegen.pass;

import dev.msgsend.codegen.ir.Casts;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Routine;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Gives registers the JVM's local slots, sharing a slot between those that are never live at once.
 */
public final class SlotAllocation {
  private final int[] slots;
  private final BitSet[] ranges;
  private final int[] liveOnEntry;
  private final int end;
  private final BitSet placed = new BitSet();

  /** The inputs have their places already, and the other registers get slots from {@code first}. */
  public SlotAllocation(Routine routine, StackScheduling scheduling, int first) {
    slots = new int[routine.registers()];
    ranges = new BitSet[routine.registers()];
    Liveness liveness = new Liveness(routine);
    liveOnEntry = liveness.before(0);
    findRanges(routine, liveness, scheduling);
    for (int position = 0; position < routine.size(); position++) {
      Instruction each = routine.at(position);
      if (each.result != Instruction.NONE && scheduling.folded(each.result) == null) {
        // The verifier lets a handler see the slot both before and after the store.
        range(each.result)
            .set(each.handler == Instruction.NONE ? position + 1 : position, position + 2);
      }
      for (int i = 0; each.code == Opcode.END_SCOPE && i < each.operandCount(); i++) {
        BitSet range = range(each.operand(i));
        range.set(range.isEmpty() ? position : range.nextSetBit(0), position + 1);
      }
    }
    List<BitSet> taken = new ArrayList<>();
    for (int register = routine.header.inputs(); register < slots.length; register++) {
      if (ranges[register] != null
          && scheduling.isRead(register)
          && scheduling.folded(register) == null) {
        placed.set(register);
        slots[register] =
            first + take(taken, ranges[register], Casts.slots(routine.type(register)));
      }
    }
    end = first + taken.size();
  }

  /** Marks where each register that is not folded is live. */
  private void findRanges(Routine routine, Liveness liveness, StackScheduling scheduling) {
    RegisterSet live = new RegisterSet(routine.registers());
    int[] ends = new int[routine.registers()];
    for (int block = 0; block < liveness.blocks(); block++) {
      int start = liveness.starts[block];
      liveness.atEnd(block, live);
      for (int i = 0; i < live.size; i++) {
        ends[live.members[i]] = liveness.starts[block + 1];
      }
      for (int position = liveness.starts[block + 1] - 1; position >= start; position--) {
        Instruction each = routine.at(position);
        if (each.result != Instruction.NONE && live.contains(each.result)) {
          range(each.result).set(position + 1, ends[each.result]);
          liveness.undoWrite(position, live);
        }
        for (int i = Liveness.reads(each) - 1; i >= 0; i--) {
          int register = each.operand(i);
          if (register >= 0 && !live.contains(register) && scheduling.folded(register) == null) {
            live.add(register);
            ends[register] = position + 1;
          }
        }
      }
      for (int i = 0; i < live.size; i++) {
        range(live.members[i]).set(start, ends[live.members[i]]);
      }
    }
  }

  private BitSet range(int register) {
    if (ranges[register] == null) {
      ranges[register] = new BitSet();
    }
    return ranges[register];
  }

  private static int take(List<BitSet> taken, BitSet range, int size) {
    int slot = 0;
    for (int free = 0; free < size; free++) {
      if (slot + free == taken.size()) {
        taken.add(new BitSet());
      } else if (taken.get(slot + free).intersects(range)) {
        slot += free + 1;
        free = -1;
      }
    }
    for (int i = 0; i < size; i++) {
      taken.get(slot + i).or(range);
    }
    return slot;
  }

  /** Whether the register is read, and is neither an input nor folded. */
  public boolean hasSlot(int register) {
    return placed.get(register);
  }

  /** The slot of a register that has one. */
  public int slot(int register) {
    return slots[register];
  }

  /** The first slot that no register has. */
  public int end() {
    return end;
  }

  /** The registers that some path may read before it writes them, and the inputs in use. */
  public int[] liveOnEntry() {
    return liveOnEntry.clone();
  }
}
