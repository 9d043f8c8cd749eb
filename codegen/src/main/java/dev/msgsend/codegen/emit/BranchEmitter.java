package dev.msgsend.codegen.emit;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.DCMPL;
import static org.objectweb.asm.Opcodes.FCMPG;
import static org.objectweb.asm.Opcodes.FCMPL;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LCMP;

import dev.msgsend.codegen.ir.Effect;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Operator;
import dev.msgsend.codegen.ir.Routine;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/** Writes jumps, and the conditions that are cheaper to branch on than to compute. */
final class BranchEmitter {
  private final Emitter emitter;

  BranchEmitter(Emitter emitter) {
    this.emitter = emitter;
  }

  static boolean isCondition(Routine routine, Instruction instruction) {
    Op op = instruction.op;
    return (op instanceof Operator operator && operator.isComparison())
        || op == Opcode.IDENTICAL
        || op == Operator.NOT
        || ((op == Operator.AND || op == Operator.OR)
            && routine.type(instruction.result) == boolean.class);
  }

  void answer(Instruction answer) {
    Code code = emitter.code;
    Class<?> type = emitter.routine.header.result();
    if (answer.operandCount() > 0) {
      emitter.push(answer, 0, type);
    }
    emitter.at(answer);
    if (emitter.answersObject() && type == void.class) {
      code.visitInsn(ACONST_NULL);
    } else if (emitter.answersObject()) {
      code.convert(type, Object.class);
    }
    code.typed(IRETURN, emitter.answersObject() ? Object.class : type);
  }

  void branch(Instruction branch, int position) {
    int next = position + 1;
    while (next < emitter.routine.size() && emitter.routine.at(next).code == Opcode.END_SCOPE) {
      next++;
    }
    boolean sense = branch.target(0) != next;
    operand(branch, 0, sense, emitter.label(branch.target(sense ? 0 : 1)));
    if (sense && branch.target(1) != next) {
      emitter.code.visitJumpInsn(GOTO, emitter.label(branch.target(1)));
    }
  }

  void select(Instruction select, List<Integer> keys) {
    emitter.push(select, 0, int.class);
    int[] values = new int[keys.size()];
    Label[] labels = new Label[values.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = keys.get(i);
      labels[i] = emitter.label(select.target(i));
    }
    Label otherwise = emitter.label(select.target(values.length));
    int last = values.length - 1;
    if (last > 0 && (long) values[last] - values[0] == last) {
      emitter.code.visitTableSwitchInsn(values[0], values[last], otherwise, labels);
    } else {
      emitter.code.visitLookupSwitchInsn(otherwise, values, labels);
    }
  }

  /** Leaves the condition's value on the stack. */
  void materialize(Instruction condition) {
    Code code = emitter.code;
    Label no = new Label();
    Label end = new Label();
    test(condition, false, no);
    code.integer(1);
    code.visitJumpInsn(GOTO, end);
    code.visitLabel(no);
    code.integer(0);
    code.visitLabel(end);
  }

  /** Jumps if a boolean operand is {@code sense}, and otherwise falls through. */
  private void operand(Instruction user, int index, boolean sense, Label target) {
    Instruction folded = emitter.scheduling.folded(user.operand(index));
    if (folded != null && isCondition(emitter.routine, folded)) {
      test(folded, sense, target);
    } else {
      emitter.push(user, index, boolean.class);
      emitter.code.visitJumpInsn(sense ? IFNE : IFEQ, target);
    }
  }

  private void test(Instruction test, boolean sense, Label target) {
    Code code = emitter.code;
    if (test.op == Operator.NOT) {
      operand(test, 0, !sense, target);
    } else if (test.code == Opcode.IDENTICAL && isConstant(test.operand(1), null)) {
      emitter.push(test, 0, Object.class);
      code.visitJumpInsn(sense ? IFNULL : IFNONNULL, target);
    } else if (test.code == Opcode.IDENTICAL) {
      emitter.push(test, 0, Object.class);
      emitter.push(test, 1, Object.class);
      code.visitJumpInsn(sense ? IF_ACMPEQ : IF_ACMPNE, target);
    } else if (test.op instanceof Operator operator && operator.isComparison()) {
      compare(test, sense, target);
    } else if (isPure(test.operand(1))) {
      boolean decisive = test.op == Operator.OR;
      Label next = new Label();
      operand(test, 0, decisive, sense == decisive ? target : next);
      operand(test, 1, sense, target);
      code.visitLabel(next);
    } else {
      emitter.pushAll(test);
      code.visitInsn(test.op == Operator.AND ? IAND : IOR);
      code.visitJumpInsn(sense ? IFNE : IFEQ, target);
    }
  }

  private void compare(Instruction test, boolean sense, Label target) {
    Code code = emitter.code;
    // The JVM numbers its jumps in pairs, each beside its opposite.
    int jump = IFEQ + ((((Operator) test.op).instruction - IFEQ) ^ (sense ? 0 : 1));
    Class<?> type = emitter.routine.type(test.operand(0));
    if (type == int.class && isConstant(test.operand(1), 0)) {
      emitter.push(test, 0, type);
    } else {
      emitter.pushAll(test);
      // NaN must make the comparison false, whichever way the jump goes.
      boolean nanIsGreater = test.op == Operator.LESS || test.op == Operator.AT_MOST;
      switch (Type.getType(type).getSort()) {
        case Type.LONG -> code.visitInsn(LCMP);
        case Type.FLOAT -> code.visitInsn(nanIsGreater ? FCMPG : FCMPL);
        case Type.DOUBLE -> code.visitInsn(nanIsGreater ? DCMPG : DCMPL);
        default -> jump += IF_ICMPEQ - IFEQ;
      }
    }
    code.visitJumpInsn(jump, target);
  }

  private boolean isConstant(int operand, @Nullable Object value) {
    return operand < 0 && Objects.equals(value, emitter.routine.constant(operand));
  }

  /** Whether all that is folded into the operand can be skipped unnoticed. */
  private boolean isPure(int operand) {
    Instruction folded = emitter.scheduling.folded(operand);
    boolean pure = folded == null || folded.op.has(Effect.PURE);
    for (int i = 0; pure && folded != null && i < folded.operandCount(); i++) {
      pure = isPure(folded.operand(i));
    }
    return pure;
  }
}
