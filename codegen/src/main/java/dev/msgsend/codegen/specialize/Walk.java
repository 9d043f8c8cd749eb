package dev.msgsend.codegen.specialize;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Assumption;
import dev.msgsend.codegen.interpret.Kinds;
import dev.msgsend.codegen.ir.Assembler;
import dev.msgsend.codegen.ir.Casts;
import dev.msgsend.codegen.ir.Effect;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.pass.Checks;
import dev.msgsend.codegen.pass.Tracers;
import dev.msgsend.codegen.support.Position;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Types;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One attempt at the specialized routine: where the walk is, and what it has written. */
final class Walk {
  /**
   * Once this many successive versions have guessed wrong at an instruction, it gets code for any
   * case.
   */
  private static final int MAX_FAILURES = 4;

  final Specializer specializer;

  /** Null unless the runtime tracks its sites. */
  final @Nullable Remarks remarks;

  final Assembler out = new Assembler();
  final Tracers tracers = new Tracers(out);
  final Exits exits = new Exits(this);
  final TypeGuards guards = new TypeGuards(this);
  final Control control = new Control(this);
  final Inlining inlining = new Inlining(this);
  final Aggregates aggregates = new Aggregates(this);

  /** What the code relies on. */
  final Set<Assumption> assumptions = new LinkedHashSet<>();

  /** What the line numbers of the new routine stand for. */
  final List<Position> lines = new ArrayList<>();

  Frame frame;
  int position;

  /** Whether it has learnt a lesson, so that what it has written is wrong. */
  boolean mustRepeat;

  /** The sum of the {@link HelperBytes} of what it has written. */
  int helperBytes;

  private final IdentityHashMap<@Nullable Object, Known> constants = new IdentityHashMap<>();

  /** Null where no path leads. */
  private @Nullable State state;

  Walk(Specializer specializer, Frame outermost) {
    this.specializer = specializer;
    this.remarks = specializer.remarks;
    this.frame = outermost;
    this.position = outermost.start;
    this.state = new State(outermost.outline.blank);
  }

  // The path

  State state() {
    return requireNonNull(state);
  }

  boolean isReachable() {
    return state != null;
  }

  /** Goes on with another path, or with none. */
  void follow(@Nullable State other) {
    state = other;
  }

  /** Ends the path with a jump to where it meets others. */
  void goTo(Junction junction) {
    out.jump(junction.add(state()));
    state = null;
  }

  // The instruction

  Instruction instruction() {
    return frame.routine.at(position);
  }

  Known operand(int index) {
    int operand = instruction().operand(index);
    return operand >= 0
        ? state().registers.get(operand)
        : Known.constant(frame.routine.type(operand), frame.routine.constant(operand));
  }

  List<Known> operands() {
    List<Known> operands = new ArrayList<>();
    for (int i = 0; i < instruction().operandCount(); i++) {
      operands.add(operand(i));
    }
    return operands;
  }

  /** The type that the original routine has an operand as. */
  Class<?> operandType(int index) {
    return frame.routine.type(instruction().operand(index));
  }

  Class<?> resultType() {
    return frame.routine.resultType(instruction());
  }

  boolean mayGuess() {
    return frame.profile.failures[position] < MAX_FAILURES;
  }

  /** Gives what is written next the guest's position. */
  void markLine() {
    int line = instruction().line;
    if (frame.lines.putIfAbsent(line, lines.size() + 1) == null) {
      lines.add(frame.guestPosition(position));
    }
    out.line = requireNonNull(frame.lines.get(line));
  }

  /** Lets a stop land before the instruction, unless none can have come from the code before it. */
  void poll() {
    if (instruction().polls && !state().polled) {
      out.handler = control.handler();
      Checks.poll(out, requireNonNull(specializer.state.stops));
      out.handler = null;
      helperBytes += HelperBytes.CALL;
      state().polled = true;
    }
  }

  // Values

  /** One value for each object, so that what a guard learns about it holds at its other uses. */
  Known constant(@Nullable Object value) {
    constants.putIfAbsent(value, Known.constant(Object.class, value));
    return requireNonNull(constants.get(value));
  }

  boolean mayStayBare(Class<?> type) {
    return specializer.state.mayStayBare(type);
  }

  /** The constant or the bare value that can stand for a value, or else the value itself. */
  Known simplest(State in, Known value) {
    Known same = in.facts(value).same();
    if (same == null
        || !((same.isConstant() && !same.type.isPrimitive())
            || value.type.isPrimitive()
            || mayStayBare(same.type))) {
      return value;
    }
    return simplest(in, same);
  }

  Known simplest(Known value) {
    return simplest(state(), value);
  }

  Facts facts(Known value) {
    return state().facts(value);
  }

  Class<?> bareType(Known value) {
    return bareType(state(), value);
  }

  /** The primitive type that a value can be held as, or else Object. */
  Class<?> bareType(State in, Known value) {
    Known simplest = simplest(in, value);
    if (value.type.isPrimitive() || simplest.type.isPrimitive()) {
      return value.type.isPrimitive() ? value.type : simplest.type;
    }
    int kind = simplest.isConstant() ? Kinds.of(simplest.value) : Kinds.OTHER;
    return kind == Kinds.BOOLEAN
        ? boolean.class
        : specializer.unboxes ? Kinds.numberType(kind) : Object.class;
  }

  /** The value for a register of the original routine, which has the type {@code declared}. */
  Known as(Class<?> declared, Known value) {
    if (!value.type.isPrimitive() || declared.isPrimitive() || mayStayBare(value.type)) {
      return value;
    } else if (value.isConstant() && hasOneBox(value)) {
      return Known.constant(declared, Casts.boxAnew(value.value, value.type));
    }
    if (remarks != null) {
      remarks.boxed(this, value.type, /* joins= */ false);
    }
    int bare = value.isConstant()
        ? out.compute(value.type, Opcode.MOVE, use(value, value.type))
        : value.register;
    Known box = compute(Types.boxed(value.type), Opcode.MOVE, bare);
    state().learn(box, Facts.sameAs(value));
    return box;
  }

  /** Whether the JDK gives the same box for the constant each time, as it does for small ones. */
  private static boolean hasOneBox(Known constant) {
    Object first = Casts.boxAnew(constant.value, constant.type);
    return first == Casts.boxAnew(constant.value, constant.type);
  }

  /** An operand of the new routine that has the value as the type, which it is known to fit. */
  int use(Known value, Class<?> type) {
    return use(state(), value, type, /* joins= */ false);
  }

  /** As {@link #use(Known, Class)}, for the register that one path sets where it meets others. */
  int use(State in, Known value, Class<?> type) {
    return use(in, value, type, /* joins= */ true);
  }

  private int use(State in, Known value, Class<?> type, boolean joins) {
    Known same = type.isPrimitive() ? in.facts(value).same() : null;
    Known source = same != null ? simplest(in, same) : value;
    if (source.isVirtual()) {
      if (remarks != null) {
        remarks.escapes(this, in, source, joins);
      }
      escape(in, source);
      return type.isPrimitive() ? out.register(type) : out.constant(type, null);
    } else if (source.isConstant()) {
      return out.constant(type, source == Known.DEAD ? Conversions.zero(type) : source.value);
    }
    if (source.type.isPrimitive() && !type.isPrimitive()) {
      helperBytes += HelperBytes.BOXING;
      if (remarks != null) {
        remarks.boxed(this, source.type, joins);
      }
    }
    return out.convert(source.register, type);
  }

  /** Learns that a virtual object has to be made, and so does all that it holds. */
  void escape(State in, Known value) {
    if (value.allocation != null && !value.allocation.escapes) {
      value.allocation.escapes = true;
      mustRepeat = true;
      for (Known captured : value.captures) {
        escape(in, captured);
      }
      escape(in, in.content(value));
    }
  }

  /** Writes an instruction that cannot throw. One that gives nothing gives nil. */
  Known compute(Class<?> type, Op op, int... operands) {
    int result = out.compute(type, op, operands);
    return type == void.class ? Known.nil() : Known.register(type, result);
  }

  /** Writes an instruction whose exception is the guest's. */
  Known computeOrThrow(Class<?> type, Op op, int... operands) {
    out.handler = control.handler();
    if (op.has(Effect.FAULTS)) {
      tracers.cover();
    }
    Known result = compute(type, op, operands);
    out.handler = null;
    return result;
  }

  /** Writes an instruction that may run any code. */
  Known callUnknown(Class<?> type, Op op, int... operands) {
    Known result = computeOrThrow(type, op, operands);
    state().unknownCode();
    helperBytes += HelperBytes.SITE;
    return result;
  }

  Known callUnknown(JavaCallee callee, int... operands) {
    return callUnknown(callee.type.returnType(), new Op.Call(callee), operands);
  }

  /** Writes a call of one of the library's small methods. */
  Known call(JavaCallee callee, int... operands) {
    helperBytes += HelperBytes.CALL;
    return compute(callee.type.returnType(), new Op.Call(callee), operands);
  }

  /** Writes the instruction as it is, with the operands that it has now. */
  Known copy() {
    int[] operands = new int[instruction().operandCount()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = use(operand(i), operandType(i));
    }
    // What these two do depends on the type of their first operand, so a narrower one will not do.
    Opcode code = instruction().code;
    if ((code == Opcode.MOVE || code == Opcode.SET_ELEMENT)
        && out.type(operands[0]) != operandType(0)) {
      operands[0] = out.compute(operandType(0), Opcode.MOVE, operands[0]);
    }
    Op op = instruction().op;
    Known result = frame.routine.mayThrow(instruction())
        ? computeOrThrow(resultType(), op, operands)
        : compute(resultType(), op, operands);
    if (op.has(Effect.RUNS_CODE)) {
      state().unknownCode();
    } else if (op.has(Effect.WRITES)) {
      state().effect();
    }
    return result;
  }

  void relyOn(@Nullable Assumption assumption) {
    if (assumption != null) {
      guards.checkAssumptions();
      assumptions.add(assumption);
    }
  }
}
