package dev.msgsend.codegen.pass;

import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Routine;

/**
 * Finds where one register after another is live, by walking back from each use until it meets a
 * write. The time grows with the total length of the live ranges, and the memory with the routine.
 */
final class LiveRanges {
  /** Where the latest register is live just before the instruction. Only the start is filled. */
  final int[] positions;

  private final Routine routine;
  private final IntLists uses;
  private final IntLists predecessors;

  // For each position the latest register, plus one, that is live before it, or through it.
  private final int[] liveBefore;
  private final int[] liveThrough;

  LiveRanges(Routine routine) {
    this.routine = routine;
    int size = routine.size();
    positions = new int[size];
    liveBefore = new int[size];
    liveThrough = new int[size];
    uses = new IntLists(routine.registers());
    predecessors = new IntLists(size + 1);
    for (int position = 0; position < size; position++) {
      Instruction each = routine.at(position);
      for (int i = 0; each.code != Opcode.END_SCOPE && i < each.operandCount(); i++) {
        if (each.operand(i) >= 0) {
          uses.add(each.operand(i), position);
        }
      }
      for (int i = 0; i < each.targetCount(); i++) {
        predecessors.add(each.target(i), position);
      }
      if (each.code.fallsThrough()) {
        predecessors.add(position + 1, position);
      }
      if (each.handler != Instruction.NONE) {
        predecessors.add(each.handler, position);
      }
    }
  }

  /** Fills {@link #positions} for the register, and gives how many there are. */
  int find(int register) {
    int count = 0;
    for (int i = 0; i < uses.sizes[register]; i++) {
      count = add(register, uses.lists[register][i], count);
    }
    for (int next = 0; next < count; next++) {
      int position = positions[next];
      for (int i = 0; i < predecessors.sizes[position]; i++) {
        int earlier = predecessors.lists[position][i];
        Instruction instruction = routine.at(earlier);
        // An instruction that throws has not written its result.
        if (instruction.result != register || instruction.handler == position) {
          liveThrough[earlier] = register + 1;
          count = add(register, earlier, count);
        }
      }
    }
    return count;
  }

  private int add(int register, int position, int count) {
    if (liveBefore[position] == register + 1) {
      return count;
    }
    liveBefore[position] = register + 1;
    positions[count] = position;
    return count + 1;
  }

  /** Whether the value that the latest register has before an instruction is needed after it. */
  boolean outlives(int register, int position) {
    return liveThrough[position] == register + 1;
  }
}
