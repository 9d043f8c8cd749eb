package dev.msgsend.codegen;

import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.DCMPL;
import static org.objectweb.asm.Opcodes.FCMPG;
import static org.objectweb.asm.Opcodes.FCMPL;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.IXOR;
import static org.objectweb.asm.Opcodes.LCMP;

import dev.msgsend.codegen.Node.Constant;
import dev.msgsend.codegen.Node.Logic;
import dev.msgsend.codegen.Node.Op;
import dev.msgsend.codegen.Node.Operand;
import dev.msgsend.codegen.Node.Test;
import java.util.List;
import org.objectweb.asm.Type;

/** Records Java's operators. Each takes the opcode for ints, and finds the one for its types. */
final class Arithmetic {
  private Arithmetic() {}

  static Node binary(Recorder recorder, String name, int opcode, Node left, Node right) {
    Class<?> type = promote(number(recorder, name, left), number(recorder, name, right));
    boolean mayDivideByZero = (opcode == IDIV || opcode == IREM) && isIntegral(type);
    return recorder.add(
        new Op(type, !mayDivideByZero, both(left, right, type), code -> code.typed(opcode, type)));
  }

  static Node negate(Recorder recorder, Node value) {
    Class<?> type = promote(number(recorder, "negated", value), int.class);
    return recorder.pure(type, List.of(new Operand(value, type)), code -> code.typed(INEG, type));
  }

  static Node bitwise(Recorder recorder, String name, int opcode, Node left, Node right) {
    if (isBoolean(left) && isBoolean(right)) {
      return opcode == IXOR
          ? compare(recorder, name, IFNE, left, right)
          : logic(recorder, opcode == IAND ? Logic.Kind.AND : Logic.Kind.OR, left, right);
    }
    integer(recorder, name, left);
    integer(recorder, name, right);
    return binary(recorder, name, opcode, left, right);
  }

  private static Node logic(Recorder recorder, Logic.Kind kind, Node left, Node right) {
    if (left.type == boolean.class && right.type == boolean.class) {
      Boolean decisive = kind == Logic.Kind.OR;
      if (left instanceof Constant constant) {
        return decisive.equals(constant.value) ? left : right;
      }
      if (right instanceof Constant constant) {
        return decisive.equals(constant.value) ? right : left;
      }
    }
    return recorder.add(new Logic(kind, both(left, right, boolean.class)));
  }

  static Node not(Recorder recorder, Node value) {
    if (value instanceof Constant constant && constant.value instanceof Boolean truth) {
      return Constant.of(!truth);
    }
    return recorder.add(
        new Logic(Logic.Kind.NOT, List.of(recorder.operand(value, boolean.class, "not"))));
  }

  static Node shift(Recorder recorder, String name, int opcode, Node value, Node distance) {
    Class<?> type = integer(recorder, name, value);
    integer(recorder, name, distance);
    return recorder.pure(
        type,
        List.of(new Operand(value, type), new Operand(distance, int.class)),
        code -> code.typed(opcode, type));
  }

  /** Takes the opcode, IFEQ to IFLE, that would make the comparison against zero. */
  static Node compare(Recorder recorder, String name, int opcode, Node left, Node right) {
    Class<?> type = (opcode == IFEQ || opcode == IFNE) && isBoolean(left) && isBoolean(right)
        ? boolean.class
        : promote(number(recorder, name, left), number(recorder, name, right));
    if (type == int.class && right instanceof Constant c && Integer.valueOf(0).equals(c.value)) {
      return recorder.add(new Test(
          List.of(new Operand(left, type)),
          (code, sense, target) -> code.jump(sense ? opcode : opposite(opcode), target)));
    }
    return recorder.add(new Test(both(left, right, type), (code, sense, target) -> {
      int jump = sense ? opcode : opposite(opcode);
      // NaN must make the comparison false, whichever way the jump goes.
      boolean nanIsGreater = opcode == IFLT || opcode == IFLE;
      switch (Type.getType(type).getSort()) {
        case Type.LONG -> code.visitInsn(LCMP);
        case Type.FLOAT -> code.visitInsn(nanIsGreater ? FCMPG : FCMPL);
        case Type.DOUBLE -> code.visitInsn(nanIsGreater ? DCMPG : DCMPL);
        default -> jump += IF_ICMPEQ - IFEQ;
      }
      code.jump(jump, target);
    }));
  }

  /** The JVM lists conditional jumps in opposite pairs. */
  private static int opposite(int opcode) {
    return IFEQ + ((opcode - IFEQ) ^ 1);
  }

  static Node identical(Recorder recorder, Node left, Node right) {
    if (left.isNil() || right.isNil()) {
      return isNil(recorder, left.isNil() ? right : left);
    }
    if (left.type == boolean.class && right instanceof Constant c && c.value instanceof Boolean b) {
      return b ? left : not(recorder, left);
    }
    return recorder.add(new Test(
        both(left, right, Object.class),
        (code, sense, target) -> code.jump(sense ? IF_ACMPEQ : IF_ACMPNE, target)));
  }

  static Node isNil(Recorder recorder, Node value) {
    if (value instanceof Constant || value.type.isPrimitive()) {
      return Constant.of(value.isNil());
    }
    return recorder.add(new Test(
        List.of(new Operand(value, Object.class)),
        (code, sense, target) -> code.jump(sense ? IFNULL : IFNONNULL, target)));
  }

  static Node isInstance(Recorder recorder, Node value, Class<?> type) {
    Class<?> tested = Conversions.wrap(recorder.checkValueType(type, "a type test"));
    if (value instanceof Constant constant) {
      return Constant.of(tested.isInstance(constant.value));
    }
    if (value.type.isPrimitive()) {
      return Constant.of(tested.isAssignableFrom(Conversions.wrap(value.type)));
    }
    if (!Conversions.overlap(value.type, tested)) {
      return Constant.of(false);
    }
    return recorder.pure(
        boolean.class, List.of(new Operand(value, Object.class)), code -> code.instanceOf(tested));
  }

  static Node cast(Recorder recorder, Node value, Class<?> type) {
    if (value.type == recorder.checkValueType(type, "a cast")) {
      return value;
    }
    if (!Conversions.isCastable(value, type)) {
      if (!recorder.pruned) {
        throw recorder.error(
            "cannot cast " + Recorder.describe(value) + " to " + type.getSimpleName());
      }
    } else if (value instanceof Constant constant && constant.value != null && type.isPrimitive()) {
      return new Constant(type, Conversions.convertConstant(constant.value, type));
    }
    return recorder.pure(type, List.of(new Operand(value, type)), code -> {});
  }

  private static List<Operand> both(Node left, Node right, Class<?> type) {
    return List.of(new Operand(left, type), new Operand(right, type));
  }

  private static boolean isBoolean(Node node) {
    return Conversions.unwrap(node.type) == boolean.class;
  }

  private static boolean isIntegral(Class<?> promoted) {
    return promoted == int.class || promoted == long.class;
  }

  private static Class<?> number(Recorder recorder, String name, Node node) {
    Class<?> type = Conversions.unwrap(node.type);
    if (!Conversions.isNumeric(type)) {
      String advice = node.type == Object.class && !node.isNil() ? "; cast it first" : "";
      throw recorder.error(
          name + " needs a number but is given " + Recorder.describe(node) + advice);
    }
    return type;
  }

  private static Class<?> integer(Recorder recorder, String name, Node node) {
    Class<?> type = promote(number(recorder, name, node), int.class);
    if (!isIntegral(type)) {
      throw recorder.error(name + " needs an integer but is given " + Recorder.describe(node));
    }
    return type;
  }

  private static Class<?> promote(Class<?> a, Class<?> b) {
    for (Class<?> wide : List.of(double.class, float.class, long.class)) {
      if (a == wide || b == wide) {
        return wide;
      }
    }
    return int.class;
  }
}
