package dev.msgsend.codegen.interpret;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Home;
import dev.msgsend.codegen.ir.Casts;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Operators;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.support.Cell;
import dev.msgsend.codegen.support.Reserve;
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

  /** An operand that other code may take as an object. Compiled code would box a primitive now. */
  static @Nullable Object asObject(Activation frame, Profile profile, Instruction each, int index) {
    Object value = operand(frame, profile.routine, each, index);
    return profile.boxesAnew
        ? Casts.boxAnew(value, profile.routine.type(each.operand(index)))
        : value;
  }

  /** The operands of a call. The dead registers are cleared, since it may run for long. */
  static @Nullable Object[] arguments(
      Activation frame, Profile profile, Instruction each, int room, int[] dead) {
    @Nullable Object[] values = new Object[room];
    for (int i = 0; i < each.operandCount(); i++) {
      values[i] = asObject(frame, profile, each, i);
    }
    Values.clear(frame.registers, dead);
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

  /** Runs an instruction that falls through. */
  @SuppressWarnings("NullAway") // A nil here is the guest's NullPointerException.
  static @Nullable Object run(Activation frame, Profile profile, Instruction each, int[] dead)
      throws Throwable {
    Routine routine = profile.routine;
    if (each.code == Opcode.CALL) {
      return ((Op.Call) each.op)
          .callee()
          .call(arguments(frame, profile, each, each.operandCount(), dead));
    } else if (each.code == Opcode.NEW_CLOSURE) {
      return BodyClosure.of(
          frame.body.nested(frame.position),
          arguments(frame, profile, each, each.operandCount(), dead));
    }
    Object a = each.operandCount() > 0 ? operand(frame, routine, each, 0) : null;
    Object b = each.operandCount() > 1 ? operand(frame, routine, each, 1) : null;
    Object c = each.operandCount() > 2 ? operand(frame, routine, each, 2) : null;
    Values.clear(frame.registers, dead);
    return switch (each.code) {
      case MOVE -> {
        Class<?> from = routine.type(each.operand(0));
        Class<?> to = routine.type(each.result);
        yield from == to || (to == Object.class && !profile.boxesAnew)
            ? a
            : Casts.convert(Casts.boxAnew(a, from), from, to);
      }
      case IDENTICAL -> a == b;
      case SAME_VALUE -> Values.same(a, b);
      case INSTANCE_OF -> ((Op.InstanceOf) each.op).type().isInstance(a);
      case NEW_ARRAY ->
        Array.newInstance(routine.type(each.result).getComponentType(), (Integer) a);
      case LENGTH -> Array.getLength(a);
      case GET_ELEMENT -> element(a, (Integer) b);
      case SET_ELEMENT -> {
        setElement(a, (Integer) b, c);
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

      case OPEN_HOME, END_SCOPE -> null;
      case RESERVE -> {
        Reserve.forHandlerApart();
        yield null;
      }
      case NEED_HOME -> a != null ? a : Unwinding.interpretedHome();
      case END_HOME -> {
        Unwinding.end((Home) a);
        yield null;
      }
      case IS_LIVE -> ((Home) a).isLive();

      case CATCH -> Unwinding.admit(takeThrown(frame), ((Op.Catch) each.op).type());
      case CATCH_ALL -> takeThrown(frame);
      case LAND -> Unwinding.land(takeThrown(frame), (Home) a);
      default -> Operators.apply(each.code, a, b);
    };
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
