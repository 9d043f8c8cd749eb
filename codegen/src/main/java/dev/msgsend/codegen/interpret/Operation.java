package dev.msgsend.codegen.interpret;

import dev.msgsend.codegen.ir.Casts;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.support.Values;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * One instruction, made ready for the interpreter when it first runs.
 *
 * <p>Each kind is a small class, so HotSpot compiles each on its own and quickly. One method for
 * them all would hold its compiler up for a third of a second, just when guest code needs it.
 */
abstract class Operation {
  final Profile profile;
  final Instruction instruction;
  final int position;

  /** Whether a stop lands before it. */
  final boolean polls;

  /** How many operands it has. */
  final int count;

  private final int result;

  // The first two operands, and the first two registers that nothing reads afterwards, are here and
  // not in arrays: a long body runs only as fast as its operations fit the processor's cache.
  private final int first;
  private final int second;
  private final @Nullable Object firstConstant;
  private final @Nullable Object secondConstant;
  private int deadCount;
  private final int firstDead;
  private final int secondDead;

  Operation(Profile profile, int position) {
    this.profile = profile;
    this.instruction = profile.routine.at(position);
    this.position = position;
    this.polls = instruction.polls;
    this.result = instruction.result;
    this.count = instruction.operandCount();
    this.first = count > 0 ? instruction.operand(0) : -1;
    this.second = count > 1 ? instruction.operand(1) : -1;
    this.firstConstant = count > 0 && first < 0 ? profile.routine.constant(first) : null;
    this.secondConstant = count > 1 && second < 0 ? profile.routine.constant(second) : null;
    int[] dead = profile.dead()[position];
    this.deadCount = dead.length;
    this.firstDead = deadCount > 0 ? dead[0] : -1;
    this.secondDead = deadCount > 1 ? dead[1] : firstDead;
  }

  /** The operation for the instruction that an activation is at. */
  static Operation at(Activation frame) {
    Profile profile = frame.body.profile();
    int position = frame.position;
    // Read before the watcher, so that an operation for the wrong one goes to an array that is
    // gone.
    @Nullable Operation[] all = profile.operations;
    Watcher watcher = frame.body.backend.watcher();
    Opcode code = profile.routine.at(position).code;
    Operation made = switch (code) {
      case SITE -> SiteOperation.at(frame, profile, all);
      case CALL, NEW_CLOSURE -> new Calling(profile, position);
      case GET_IVAR, SET_IVAR -> new OnIvar(profile, position);
      case JUMP, BRANCH, SWITCH -> new Jump(frame.body, profile, position);
      case RETURN -> new Return(profile, position);
      case MOVE -> new Move(profile, position);
      case OPERATOR,
          IDENTICAL,
          SAME_VALUE,
          INSTANCE_OF,
          NEW_ARRAY,
          LENGTH,
          GET_ELEMENT,
          SET_ELEMENT,
          NEW_CELL,
          GET_CELL,
          SET_CELL,
          OPEN_HOME,
          NEED_HOME,
          END_HOME,
          IS_LIVE,
          RESERVE,
          END_SCOPE,
          CATCH,
          CATCH_ALL,
          LAND,
          THROW,
          UNWIND -> new Computation(profile, position);
      case LINK, PART, ASM, YIELD, TRACE ->
        throw new IllegalStateException(code + " cannot be interpreted");
    };
    boolean isKept = made.isKept();
    int handler = made.instruction.handler;
    // A handler may first run at the very end of the stack, where nothing can be made.
    Operation first = handler == Instruction.NONE || all[handler] != null
        ? null
        : new Computation(profile, handler);
    if (watcher != null) {
      made = watcher.wrap(made);
      first = first == null ? null : watcher.wrap(first);
    }
    VarHandle.releaseFence();
    if (first != null) {
      all[handler] = first;
    }
    all[position] = isKept ? made : null;
    return made;
  }

  /** Whether it serves later runs too. */
  boolean isKept() {
    return true;
  }

  /** Gives the body's answer, or the activation if there is more to run. */
  abstract @Nullable Object run(Activation frame) throws Throwable;

  /** The first operand, or nil if there is none. */
  final @Nullable Object first(Activation frame) {
    return first >= 0 ? frame.registers[first] : firstConstant;
  }

  /** The second operand, or nil if there is none. */
  final @Nullable Object second(Activation frame) {
    return second >= 0 ? frame.registers[second] : secondConstant;
  }

  /** An operand, or nil if there are not so many. */
  final @Nullable Object operand(Activation frame, int index) {
    if (index < 2) {
      return index == 0 ? first(frame) : second(frame);
    } else if (index >= count) {
      return null;
    }
    int operand = instruction.operand(index);
    return operand >= 0 ? frame.registers[operand] : profile.routine.constant(operand);
  }

  /** Lets go of what nothing reads after this, which a call must not keep alive. */
  final void clearDead(Activation frame) {
    if (deadCount > 2) {
      Values.clear(frame.registers, profile.dead()[position]);
    } else if (deadCount > 0) {
      frame.registers[firstDead] = null;
      frame.registers[secondDead] = null;
    }
  }

  /** Leaves dead variables their values, for a tool to show. */
  final void keepDead() {
    deadCount = 0;
  }

  /** An operand that other code may take as an object. Compiled code would box a primitive now. */
  final @Nullable Object asObject(Activation frame, int index) {
    Object value = operand(frame, index);
    return profile.boxesAnew
        ? Casts.boxAnew(value, profile.routine.type(instruction.operand(index)))
        : value;
  }

  /** All the operands, at the start of an array. The dead registers are cleared. */
  final @Nullable Object[] arguments(Activation frame, int room) {
    @Nullable Object[] values = new Object[room];
    for (int i = 0; i < count; i++) {
      values[i] = asObject(frame, i);
    }
    clearDead(frame);
    return values;
  }

  /** Ends an instruction that falls through. */
  final Activation give(Activation frame, @Nullable Object value) {
    if (result != Instruction.NONE) {
      frame.registers[result] = value;
      profile.kinds[position] |= Kinds.of(value);
    }
    frame.position = position + 1;
    return frame;
  }

  /** Ends an instruction that has called other code. */
  Activation finishCall(Activation frame, @Nullable Object answer) {
    if (answer instanceof Throwable) {
      Traces.made(answer);
    }
    return give(frame, answer);
  }

  private static final class Move extends Operation {
    private final Class<?> from;
    private final Class<?> to;
    private final boolean isSame;

    Move(Profile profile, int position) {
      super(profile, position);
      from = profile.routine.type(instruction.operand(0));
      to = profile.routine.type(instruction.result);
      isSame = from == to || (to == Object.class && !profile.boxesAnew);
    }

    @Override
    Object run(Activation frame) {
      Object value = first(frame);
      clearDead(frame);
      return give(frame, isSame ? value : Casts.convert(Casts.boxAnew(value, from), from, to));
    }
  }

  private static final class Return extends Operation {
    Return(Profile profile, int position) {
      super(profile, position);
    }

    @Override
    @Nullable
    Object run(Activation frame) {
      Object answer = count == 0 ? null : asObject(frame, 0);
      profile.answerKinds |= Kinds.of(answer);
      return answer;
    }
  }

  private static final class OnIvar extends Operation {
    private final IvarCache ivar;

    OnIvar(Profile profile, int position) {
      super(profile, position);
      ivar = IvarCache.at(profile, position);
    }

    @Override
    @SuppressWarnings("NullAway") // A nil here is the guest's NullPointerException.
    Object run(Activation frame) throws IllegalAccessException {
      Object holder = first(frame);
      Object value = second(frame);
      clearDead(frame);
      if (instruction.code == Opcode.GET_IVAR) {
        return give(frame, ivar.get(holder));
      }
      ivar.set(holder, value);
      return give(frame, null);
    }
  }

  /** Calls Java code, or makes a closure. */
  private static final class Calling extends Operation {
    Calling(Profile profile, int position) {
      super(profile, position);
    }

    @Override
    Object run(Activation frame) throws Throwable {
      return instruction.op instanceof Op.Call call
          ? finishCall(frame, call.callee().call(arguments(frame, count)))
          : give(frame, BodyClosure.of(frame.body.nested(position), arguments(frame, count)));
    }
  }
}
