package dev.msgsend.codegen.pass;

import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Routine;

/** Estimates of how many bytes of bytecode a routine takes. They err on the high side. */
public final class CodeSize {
  /** HotSpot never compiles a longer method. */
  public static final int MAX_COMPILED = 8000;

  /** A load or a store of a register that is in an array. */
  static final int HEAP_ACCESS = 8;

  private CodeSize() {}

  /** The whole routine, as the emitter writes it. */
  public static int of(Routine routine) {
    StackScheduling scheduling = new StackScheduling(routine);
    int slots = 0;
    for (int register = 0; register < routine.registers(); register++) {
      slots += scheduling.isRewritten(register) || routine.name(register) != null ? 2 : 0;
    }
    // Past 255 slots, a load or a store takes two bytes more.
    int access = slots > 200 ? 4 : 2;
    int bytes = 0;
    for (int position = 0; position < routine.size(); position++) {
      Instruction each = routine.at(position);
      bytes += own(each);
      for (int i = 0; each.code != Opcode.END_SCOPE && i < each.operandCount(); i++) {
        int operand = each.operand(i);
        boolean captured =
            operand >= routine.header.parameters() && operand < routine.header.inputs();
        bytes += operand < 0 ? 3 : captured ? 4 : scheduling.folded(operand) == null ? access : 0;
      }
      if (each.result != Instruction.NONE && scheduling.folded(each.result) == null) {
        bytes += access + (routine.type(each.result) == boolean.class ? 7 : 1);
      }
    }
    return bytes;
  }

  /** One instruction, at worst: with each of its registers in an array. */
  static int inPart(Instruction instruction) {
    // A jump may need an exit from the part, and its target an entry.
    int places = instruction.operandCount() + 1 + 2 * instruction.targetCount();
    return instruction.code == Opcode.END_SCOPE ? 0 : own(instruction) + HEAP_ACCESS * places;
  }

  private static int own(Instruction instruction) {
    if (instruction.op instanceof Op.Call call && call.callee().form == JavaCallee.Form.STATIC) {
      return 3;
    }
    return instruction.code.bytes()
        + (instruction.code == Opcode.SWITCH ? 8 * instruction.targetCount() : 0);
  }
}
