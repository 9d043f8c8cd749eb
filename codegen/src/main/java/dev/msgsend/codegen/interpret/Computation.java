package dev.msgsend.codegen.interpret;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Home;
import dev.msgsend.codegen.ir.Casts;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Operator;
import dev.msgsend.codegen.support.Cell;
import dev.msgsend.codegen.support.Reserve;
import dev.msgsend.codegen.support.Unwinding;
import dev.msgsend.codegen.support.Values;
import dev.msgsend.layout.NumberBox;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** The operations that keep nothing between runs, and call no guest code. */
final class Computation extends Operation {
  Computation(Profile profile, int position) {
    super(profile, position);
  }

  @Override
  @SuppressWarnings("NullAway") // A nil here is the guest's NullPointerException.
  Object run(Activation frame) throws Throwable {
    Object a = first(frame);
    Object b = second(frame);
    Object c = operand(frame, 2);
    clearDead(frame);
    Op op = instruction.op;
    Object result = switch (instruction.code) {
      case OPERATOR -> ((Operator) op).apply(a, b);
      case IDENTICAL -> a == b;
      case SAME_VALUE -> Values.same(a, b);
      case INSTANCE_OF -> ((Op.InstanceOf) op).type().isInstance(a);
      case NEW_ARRAY ->
        Array.newInstance(profile.routine.type(instruction.result).getComponentType(), (Integer) a);
      case LENGTH -> a instanceof Object[] objects ? objects.length : Array.getLength(a);
      case GET_ELEMENT -> element(a, (Integer) b);
      case SET_ELEMENT -> {
        setElement(a, (Integer) b, c);
        yield null;
      }
      case NEW_CELL -> Cell.of(a);
      case GET_CELL -> NumberBox.read(((Cell) a).value);
      case SET_CELL -> {
        profile.kinds[position] |= Kinds.of(NumberBox.read(((Cell) a).value));
        ((Cell) a).value = b;
        yield null;
      }
      case OPEN_HOME, END_SCOPE -> null;
      case NEED_HOME -> a != null ? a : Unwinding.interpretedHome();
      case END_HOME -> {
        Unwinding.end((Home) a);
        yield null;
      }
      case IS_LIVE -> ((Home) a).isLive();
      case RESERVE -> {
        Reserve.forHandlerApart();
        yield null;
      }
      case CATCH -> Unwinding.admit(takeThrown(frame), ((Op.Catch) op).type());
      case CATCH_ALL -> takeThrown(frame);
      case LAND -> Unwinding.land(takeThrown(frame), (Home) a);
      case THROW -> throw (Throwable) a;
      case UNWIND -> throw ((Home) a).unwind(b);
      case SITE,
          CALL,
          NEW_CLOSURE,
          GET_IVAR,
          SET_IVAR,
          JUMP,
          BRANCH,
          SWITCH,
          RETURN,
          MOVE,
          LINK,
          PART,
          ASM,
          YIELD,
          TRACE -> throw new IllegalStateException(op + " is no computation");
    };
    return give(frame, result);
  }

  private static Throwable takeThrown(Activation frame) {
    Throwable thrown = requireNonNull(frame.thrown);
    frame.thrown = null;
    return thrown;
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
