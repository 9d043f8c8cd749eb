package dev.msgsend.codegen.record;

import dev.msgsend.codegen.ir.Casts;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Operator;
import dev.msgsend.internal.Types;
import java.util.List;

/** Records Java's operators, tests and casts. {@code name} is what errors call the operation. */
public final class Arithmetic {
  private Arithmetic() {}

  /** An operator on two numbers. */
  public static Local binary(
      Recorder recorder, String name, Operator operator, Local left, Local right) {
    Class<?> type = promote(number(recorder, name, left), number(recorder, name, right));
    return recorder.add(operator, type, both(left, right, type));
  }

  /** Unary minus. */
  public static Local negate(Recorder recorder, Local value) {
    Class<?> type = promote(number(recorder, "negated", value), int.class);
    return recorder.add(Operator.NEGATE, type, List.of(new Operand(value, type)));
  }

  /** An operator on two integers or two booleans. */
  public static Local bitwise(
      Recorder recorder, String name, Operator operator, Local left, Local right) {
    if (!isBoolean(left) || !isBoolean(right)) {
      integer(recorder, name, left);
      integer(recorder, name, right);
      return binary(recorder, name, operator, left, right);
    } else if (operator == Operator.XOR) {
      return compare(recorder, name, Operator.NOT_EQUAL, left, right);
    } else if (left.type == boolean.class && right.type == boolean.class) {
      Boolean decisive = operator == Operator.OR;
      if (left.isConstant()) {
        return decisive.equals(left.value) ? left : right;
      } else if (right.isConstant()) {
        return decisive.equals(right.value) ? right : left;
      }
    }
    return recorder.add(operator, boolean.class, both(left, right, boolean.class));
  }

  /** Negation of a boolean. */
  public static Local not(Recorder recorder, Local value) {
    return value.value instanceof Boolean truth
        ? Local.truth(!truth)
        : recorder.add(
            Operator.NOT, boolean.class, List.of(recorder.operand(value, boolean.class, "not")));
  }

  /** A shift. */
  public static Local shift(
      Recorder recorder, String name, Operator operator, Local value, Local distance) {
    Class<?> type = integer(recorder, name, value);
    integer(recorder, name, distance);
    return recorder.add(
        operator, type, List.of(new Operand(value, type), new Operand(distance, int.class)));
  }

  /** A comparison of numbers, or a test of booleans for equality. */
  public static Local compare(
      Recorder recorder, String name, Operator operator, Local left, Local right) {
    boolean equality = operator == Operator.EQUAL || operator == Operator.NOT_EQUAL;
    Class<?> type = equality && isBoolean(left) && isBoolean(right)
        ? boolean.class
        : promote(number(recorder, name, left), number(recorder, name, right));
    return recorder.add(operator, boolean.class, both(left, right, type));
  }

  /** Whether both are the same object, or equal as {@code Long}s or {@code Double}s. */
  public static Local identical(Recorder recorder, Local left, Local right) {
    if (left.isNil() || right.isNil()) {
      return isNil(recorder, left.isNil() ? right : left);
    } else if (left.type == boolean.class && right.value instanceof Boolean truth) {
      return truth ? left : not(recorder, left);
    }
    boolean byValue = mayBeNumber(left) && mayBeNumber(right);
    return recorder.add(
        byValue ? Opcode.SAME_VALUE : Opcode.IDENTICAL,
        boolean.class,
        both(left, right, Object.class));
  }

  private static boolean mayBeNumber(Local local) {
    return Compatibility.isImplicit(local, Number.class);
  }

  /** Whether the value is null. */
  public static Local isNil(Recorder recorder, Local value) {
    return value.isConstant() || value.type.isPrimitive()
        ? Local.truth(value.isNil())
        : recorder.add(Opcode.IDENTICAL, boolean.class, both(value, Local.nil(), Object.class));
  }

  /** Whether the value has the Java type. */
  public static Local isInstance(Recorder recorder, Local value, Class<?> type) {
    Class<?> tested = Types.boxed(recorder.checkValueType(type, "a type test"));
    if (value.isConstant()) {
      return Local.truth(tested.isInstance(value.value));
    } else if (value.type.isPrimitive()) {
      return Local.truth(tested.isAssignableFrom(Types.boxed(value.type)));
    } else if (!Compatibility.overlap(value.type, tested)) {
      return Local.truth(false);
    }
    return recorder.add(
        new Op.InstanceOf(tested), boolean.class, List.of(new Operand(value, Object.class)));
  }

  /** A Java cast. */
  public static Local cast(Recorder recorder, Local value, Class<?> type) {
    if (value.type == recorder.checkValueType(type, "a cast")) {
      return value;
    }
    if (!Compatibility.isCastable(value, type)) {
      if (!recorder.pruned) {
        throw recorder.error("cannot cast " + value.describe() + " to " + type.getSimpleName());
      }
    } else if (value.value != null && type.isPrimitive()) {
      return Local.constant(type, Casts.convert(value.value, value.type, type));
    }
    return recorder.add(Opcode.MOVE, type, List.of(new Operand(value, type)));
  }

  private static List<Operand> both(Local left, Local right, Class<?> type) {
    return List.of(new Operand(left, type), new Operand(right, type));
  }

  private static boolean isBoolean(Local local) {
    return Types.unboxed(local.type) == boolean.class;
  }

  private static Class<?> number(Recorder recorder, String name, Local local) {
    Class<?> type = Types.unboxed(local.type);
    if (!Compatibility.isNumeric(type)) {
      String advice = local.type == Object.class && !local.isNil() ? "; cast it first" : "";
      throw recorder.error(name + " needs a number but is given " + local.describe() + advice);
    }
    return type;
  }

  private static Class<?> integer(Recorder recorder, String name, Local local) {
    Class<?> type = promote(number(recorder, name, local), int.class);
    if (!Types.isWhole(type)) {
      throw recorder.error(name + " needs an integer but is given " + local.describe());
    }
    return type;
  }

  private static Class<?> promote(Class<?> a, Class<?> b) {
    Class<?> wider = Types.rank(a) > Types.rank(b) ? a : b;
    return Types.rank(wider) > Types.rank(int.class) ? wider : int.class;
  }
}
