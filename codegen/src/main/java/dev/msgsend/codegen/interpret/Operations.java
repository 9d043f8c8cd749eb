package dev.msgsend.codegen.interpret;

import dev.msgsend.Home;
import dev.msgsend.codegen.ir.Casts;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Operators;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.support.Cell;
import dev.msgsend.codegen.support.Unwinding;
import dev.msgsend.codegen.support.Values;
import dev.msgsend.layout.NumberBox;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** What each instruction does to boxed values, apart from sites. */
final class Operations {
  private Operations() {}

  static @Nullable Object operand(Activation frame, Routine routine, Instruction each, int index) {
    int operand = each.operand(index);
    return operand >= 0 ? frame.registers[operand] : routine.constant(operand);
  }

  static @Nullable Object[] operands(Activation frame, Routine routine, Instruction each) {
    @Nullable Object[] values = new Object[each.operandCount()];
    for (int i = 0; i < values.length; i++) {
      values[i] = operand(frame, routine, each, i);
    }
    return values;
  }

  /** The number of the target that a jump goes to, unless it throws. */
  @SuppressWarnings("NullAway") // A nil here is the guest's NullPointerException.
  static int way(Activation frame, Routine routine, Instruction each) throws Throwable {
    if (each.code == Opcode.JUMP) {
      return 0;
    }
    Object a = operand(frame, routine, each, 0);
    if (each.code == Opcode.BRANCH) {
      return (Boolean) a ? 0 : 1;
    } else if (each.op instanceof Op.Switch select) {
      return select.targetOf((Integer) a);
    }
    throw each.code == Opcode.THROW
        ? (Throwable) a
        : ((Home) a).unwind(operand(frame, routine, each, 1));
  }

  /** Runs an instruction that falls through. A handler's first one takes {@code thrown}. */
  @SuppressWarnings("NullAway") // A nil here is the guest's NullPointerException.
  static @Nullable Object run(
      Activation frame, Profile profile, Instruction each, @Nullable Throwable thrown)
      throws Throwable {
    Routine routine = profile.routine;
    Object a = each.operandCount() > 0 ? operand(frame, routine, each, 0) : null;
    Object b = each.operandCount() > 1 ? operand(frame, routine, each, 1) : null;
    return switch (each.code) {
      case MOVE -> {
        Class<?> from = routine.type(each.operand(0));
        Class<?> to = routine.type(each.result);
        yield from == to || to == Object.class ? a : Casts.convert(a, from, to);
      }
      case IDENTICAL -> a == b;
      case SAME_VALUE -> Values.same(a, b);
      case INSTANCE_OF -> ((Op.InstanceOf) each.op).type().isInstance(a);
      case NEW_ARRAY ->
        Array.newInstance(routine.type(each.result).getComponentType(), (Integer) a);
      case LENGTH -> Array.getLength(a);
      case GET_ELEMENT -> element(a, (Integer) b);
      case SET_ELEMENT -> {
        setElement(a, (Integer) b, operand(frame, routine, each, 2));
        yield null;
      }
      case NEW_CELL -> Cell.of(a);
      case GET_CELL -> NumberBox.read(((Cell) a).value);
      case SET_CELL -> {
        profile.kinds[frame.position] |= Kinds.of(NumberBox.read(((Cell) a).value));
        ((Cell) a).value = b;
        yield null;
      }
      case GET_IVAR -> IvarCache.at(profile, frame.position).get(a);
      case SET_IVAR -> {
        IvarCache.at(profile, frame.position).set(a, b);
        yield null;
      }
      case NEW_CLOSURE ->
        BodyClosure.of(frame.body.nested(frame.position), operands(frame, routine, each));
      case OPEN_HOME, END_SCOPE -> null;
      case NEED_HOME -> Unwinding.need((Home) a);
      case END_HOME -> {
        Unwinding.end((Home) a);
        yield null;
      }
      case IS_LIVE -> ((Home) a).isLive();
      case CALL -> ((Op.Call) each.op).callee().call(operands(frame, routine, each));
      case CATCH -> Unwinding.admit(thrown, ((Op.Catch) each.op).type());
      case CATCH_ALL -> thrown;
      case LAND -> Unwinding.land(thrown, (Home) a);
      default -> Operators.apply(each.code, a, b);
    };
  }

  private static @Nullable Object element(Object array, int index) {
    if (array instanceof Object[] objects) {
      return objects[index];
    }
    checkIndex(array, index);
    Object value = Array.get(array, index);
    // Reflection makes a new box even of a boolean.
    Class<?> type = array.getClass().getComponentType();
    return value instanceof Boolean truth
        ? Boolean.valueOf(truth)
        : Casts.convert(value, type, type);
  }

  private static void setElement(Object array, int index, @Nullable Object value) {
    if (array instanceof Object[] objects) {
      objects[index] = value;
    } else {
      checkIndex(array, index);
      Array.set(array, index, value);
    }
  }

  /** Reflection's own exception has no message. */
  private static void checkIndex(Object array, int index) {
    int length = Array.getLength(array);
    if (index < 0 || index >= length) {
      throw new ArrayIndexOutOfBoundsException(
          "Index " + index + " out of bounds for length " + length);
    }
  }
}
