package dev.msgsend.codegen.specialize;

import dev.msgsend.codegen.interpret.Activation;
import dev.msgsend.codegen.interpret.AdaptiveBody;
import dev.msgsend.codegen.interpret.IvarCache;
import dev.msgsend.codegen.interpret.Probation;
import dev.msgsend.codegen.ir.Assembler;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.load.CompilerState;
import dev.msgsend.layout.BareIvar;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * Prepares an adaptive body's routine for the emitter with no guess made, so that the code is good
 * for ever. Its sites stay inline caches, as in eager mode. What changes is only what it must have
 * in common with the interpreter: how it is entered, and how closures and numbers are held.
 */
final class Generalization {
  private final CompilerState state;
  private final AdaptiveBody body;
  private final Routine routine;
  private final Assembler out = new Assembler();
  private final Mark[] marks;

  /** The new routine's parameters come first, and then the old one's registers. */
  private final int shift;

  private Generalization(CompilerState state, AdaptiveBody body, int shift) {
    this.state = state;
    this.body = body;
    this.routine = body.profile().routine;
    this.marks = Assembler.marksFor(routine);
    this.shift = shift;
  }

  /** The routine for a call, or for an {@link Activation} that is at the start of {@code loop}. */
  static Routine apply(
      CompilerState state, AdaptiveBody body, int loop, @Nullable Probation probation) {
    boolean isCall = loop == Instruction.NONE;
    MethodType type = isCall ? body.type.erase() : MethodType.genericMethodType(1);
    return new Generalization(state, body, type.parameterCount()).write(type, loop, probation);
  }

  private Routine write(MethodType type, int loop, @Nullable Probation probation) {
    for (Class<?> parameter : type.parameterList()) {
      out.register(parameter);
    }
    for (int register = 0; register < routine.registers(); register++) {
      out.register(routine.type(register), routine.name(register));
    }
    int start = Math.max(loop, 0);
    int registers = loop == Instruction.NONE ? Instruction.NONE : SharedState.registers(out, 0);
    out.line = routine.header.position().line();
    for (int register : body.profile().liveness().before(start)) {
      if (loop != Instruction.NONE) {
        out.assign(
            register + shift,
            Opcode.MOVE,
            out.compute(Object.class, Opcode.GET_ELEMENT, registers, out.constant(register)));
      } else if (register < routine.header.inputs()) {
        out.assign(
            register + shift,
            Opcode.MOVE,
            register < shift ? register : SharedState.capture(out, 0, register - shift));
      }
    }
    if (loop != Instruction.NONE) {
      SharedState.handOver(out, 0);
    }
    out.jump(marks[start]);
    for (int position = 0; position < routine.size(); position++) {
      out.place(marks[position]);
      if (probation != null && (position == 0 || body.profile().loopEnds()[position] >= 0)) {
        tick(probation, position == loop ? registers : Instruction.NONE, position);
      }
      out.follow(routine.at(position), marks);
      copy(routine.at(position), position, type.returnType());
    }
    return out.build(routine.header.derived(type.returnType(), shift));
  }

  /**
   * Once its time is up, a compiled loop puts its registers back and lets the interpreter go on.
   */
  private void tick(Probation probation, int registers, int position) {
    out.handler = null;
    out.polls = false;
    JavaCallee tick = JavaCallee.quietMethod(Probation.class, "tick", boolean.class);
    int isOver = out.call(tick, out.constant(Probation.class, probation));
    if (registers != Instruction.NONE) {
      Mark leave = new Mark();
      Mark stay = new Mark();
      out.branch(isOver, leave, stay);
      out.place(leave);
      for (int register : body.profile().liveness().before(position)) {
        out.run(
            Opcode.SET_ELEMENT,
            registers,
            out.constant(register),
            out.convert(register + shift, Object.class));
      }
      out.call(
          JavaCallee.quietMethod(Activation.class, "takeBack", void.class),
          out.convert(0, Activation.class));
      out.run(Opcode.RETURN, 0);
      out.place(stay);
    }
  }

  private void copy(Instruction each, int position, Class<?> answer) {
    int[] operands = each.operands();
    for (int i = 0; i < operands.length; i++) {
      int operand = operands[i];
      operands[i] = operand >= 0
          ? operand + shift
          : out.constant(routine.type(operand), routine.constant(operand));
    }
    Mark[] targets = new Mark[each.targetCount()];
    for (int i = 0; i < targets.length; i++) {
      targets[i] = marks[each.target(i)];
    }
    int result = each.result == Instruction.NONE ? Instruction.NONE : each.result + shift;
    BareIvar tag = each.code == Opcode.GET_IVAR ? IvarCache.at(body.profile(), position).tag : null;
    if (each.code == Opcode.NEW_CLOSURE && state.runtime.options().adaptiveCompilation()) {
      out.assign(
          result, Opcode.MOVE, SharedState.closure(out, body.nested(position), null, operands));
    } else if (tag != null) {
      int held = out.compute(Object.class, each.op, operands);
      out.assign(result, Opcode.MOVE, SharedState.ivarValue(out, tag, held, operands[0]));
    } else if (each.code == Opcode.GET_CELL
        && state.unboxes()
        && out.type(result) == Object.class) {
      out.assign(
          result,
          Opcode.MOVE,
          SharedState.unwrapped(out, out.compute(Object.class, each.op, operands)));
    } else if (each.code == Opcode.RETURN && operands.length == 0 && answer != void.class) {
      out.run(Opcode.RETURN, out.constant(Object.class, null));
    } else {
      out.add(each.op, result, operands, targets);
    }
  }
}
