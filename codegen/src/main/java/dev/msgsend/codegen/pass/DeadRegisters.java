package dev.msgsend.codegen.pass;

import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Routine;
import java.util.Arrays;

/**
 * Finds where a register lets go of its object. The JVM does this for its own frames; registers
 * that are kept in an array would hold garbage until they were overwritten.
 */
public final class DeadRegisters {
  private final Routine routine;
  private final LiveRanges ranges;
  private final IntLists dead;

  private DeadRegisters(Routine routine) {
    this.routine = routine;
    this.ranges = new LiveRanges(routine);
    this.dead = new IntLists(routine.size());
  }

  /**
   * For each position, the registers to clear once the instruction has read its operands, and
   * before it writes its result.
   */
  public static int[][] of(Routine routine) {
    return new DeadRegisters(routine).find();
  }

  private int[][] find() {
    IntLists writes = new IntLists(routine.registers());
    for (int position = 0; position < routine.size(); position++) {
      if (routine.at(position).result != Instruction.NONE) {
        writes.add(routine.at(position).result, position);
      }
    }
    for (int register = 0; register < routine.registers(); register++) {
      if (!routine.type(register).isPrimitive()) {
        follow(register, writes);
      }
    }
    int[][] lists = dead.lists;
    for (int position = 0; position < lists.length; position++) {
      if (dead.sizes[position] < lists[position].length) {
        lists[position] = Arrays.copyOf(lists[position], dead.sizes[position]);
      }
    }
    return lists;
  }

  private void follow(int register, IntLists writes) {
    int count = ranges.find(register);
    if (register < routine.header.inputs()) {
      arrive(register, 0);
    }
    for (int i = 0; i < writes.sizes[register]; i++) {
      arrive(register, writes.lists[register][i] + 1);
    }
    for (int i = 0; i < count; i++) {
      int position = ranges.positions[i];
      if (ranges.outlives(register, position)) {
        Instruction each = routine.at(position);
        for (int target = 0; target < each.targetCount(); target++) {
          arrive(register, each.target(target));
        }
        arrive(register, each.code.fallsThrough() ? position + 1 : Instruction.NONE);
        arrive(register, each.handler);
      }
    }
  }

  /** The register may hold an object when the position is reached. */
  private void arrive(int register, int position) {
    if (position != Instruction.NONE
        && position < routine.size()
        && !ranges.outlives(register, position)
        && routine.at(position).code != Opcode.RETURN) {
      dead.add(position, register);
    }
  }
}
