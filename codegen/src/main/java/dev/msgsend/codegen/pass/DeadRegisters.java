package dev.msgsend.codegen.pass;

import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Routine;

/**
 * Finds where a register lets go of its object. The JVM does this for its own frames; registers
 * that are kept in an array would hold garbage until they were overwritten.
 */
public final class DeadRegisters {
  private final Routine routine;
  private final Liveness liveness;
  private final IntLists dead;

  /** The registers whose values outlive the instruction at hand. */
  private final RegisterSet needed;

  private DeadRegisters(Routine routine, Liveness liveness) {
    this.routine = routine;
    this.liveness = liveness;
    this.dead = new IntLists(routine.size());
    this.needed = new RegisterSet(routine.registers());
  }

  /**
   * For each position, the registers to clear once the instruction has read its operands, and
   * before it writes its result.
   */
  public static int[][] of(Routine routine, Liveness liveness) {
    DeadRegisters finder = new DeadRegisters(routine, liveness);
    RegisterSet held = new RegisterSet(routine.registers());
    for (int block = 0; block < liveness.blocks(); block++) {
      finder.findIn(block, held);
    }
    return finder.dead.trim();
  }

  private void findIn(int block, RegisterSet held) {
    int start = liveness.starts[block];
    liveness.atEnd(block, needed);
    for (int position = liveness.starts[block + 1] - 1; position >= start; position--) {
      Instruction each = routine.at(position);
      liveness.undoWrite(position, needed);
      held.clear();
      if (position == start) {
        addHeldOnEntry(block, held);
      } else if (routine.at(position - 1).result != Instruction.NONE) {
        held.add(routine.at(position - 1).result);
      }
      held.addReadBy(each);
      for (int i = 0; each.code != Opcode.RETURN && i < held.size; i++) {
        int register = held.members[i];
        if (!needed.contains(register) && !routine.type(register).isPrimitive()) {
          dead.add(position, register);
        }
      }
      needed.addReadBy(each);
    }
  }

  /** Adds the registers that may hold an object when a block is reached. */
  private void addHeldOnEntry(int block, RegisterSet held) {
    for (int register = 0; block == 0 && register < routine.header.inputs(); register++) {
      held.add(register);
    }
    for (int i = 0; i < liveness.predecessors.sizes[block]; i++) {
      int earlier = liveness.predecessors.lists[block][i];
      int end = liveness.starts[earlier + 1];
      // An exception may come from anywhere in the earlier block.
      boolean throwsHere = liveness.handlerOf(earlier) == block;
      if (throwsHere) {
        held.addAll(liveness.atStart(earlier));
      }
      for (int at = throwsHere ? liveness.starts[earlier] : end - 1; at < end; at++) {
        if (routine.at(at).result != Instruction.NONE) {
          held.add(routine.at(at).result);
        }
      }
      liveness.addAtEnd(earlier, held);
    }
  }
}
