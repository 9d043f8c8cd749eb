package dev.msgsend.codegen.record;

import static java.util.Objects.requireNonNull;

import dev.msgsend.codegen.ir.Assembler;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.Casts;
import dev.msgsend.codegen.ir.Header;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.ir.SelfType;
import dev.msgsend.codegen.ir.Site;
import dev.msgsend.codegen.pass.Generators;
import dev.msgsend.codegen.pass.HeapSlots;
import dev.msgsend.codegen.support.Cell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes a draft that {@link Usage} has analyzed as a routine. Conversions become moves, and shared
 * variables get cells: a {@link Cell} for a reference, and an array of one for a primitive.
 */
final class Lowering {
  /** What the routines of one body have in common. */
  record Settings(
      boolean namedVariables,
      boolean sharesNumbers,
      boolean isStoppable,
      Map<Object, Object> literals) {}

  final Assembler out = new Assembler();
  private final Draft draft;
  private final Settings settings;
  private final Map<Local, Integer> captures = new HashMap<>();
  private final HeapSlots generatorSlots = new HeapSlots();
  private final ExitRoutes routes = new ExitRoutes(this);

  Lowering(Draft draft, Settings settings) {
    this.draft = draft;
    this.settings = settings;
  }

  Routine lower() {
    Header header = declareInputs();
    skipTemporaries();
    for (Step step : draft.steps) {
      out.startsLine = step.startsLine || (out.startsLine && out.line == step.line);
      out.line = step.line;
      if (step.needed) {
        out.handler = ExitRoutes.handlerOf(step.region());
        lower(step);
      }
      if (step.kind == Step.Kind.DECLARE) {
        out.enterScope(register(step.result()));
      } else if (step.op == Opcode.END_SCOPE) {
        out.leaveScope(register(step.operands.get(0).local()));
      }
    }
    Routine routine = out.build(header);
    return draft.isGenerator ? Generators.apply(routine, generatorSlots) : routine;
  }

  private Header declareInputs() {
    List<Local> parameters = new ArrayList<>();
    if (draft.isClosure) {
      parameters.add(draft.thisClosure);
    }
    Receiver own = draft.ownReceiver();
    if (own != null) {
      parameters.add(own.self);
      if (own.context.uses > 0) {
        parameters.add(own.context);
      }
    }
    parameters.addAll(draft.arguments);
    nameArguments();
    for (Local parameter : parameters) {
      parameter.register = out.register(parameter.type, parameter.name);
    }
    int slots = 0;
    for (Local captured : draft.captures) {
      captures.put(captured, newRegister(captured));
      slots += Casts.slots(storageType(captured));
    }
    List<Class<?>> arrays = draft.isGenerator ? HeapSlots.ARRAYS : List.of();
    for (Class<?> type : arrays) {
      out.register(type);
    }
    if (slots + arrays.size() > Recorder.MAX_SLOTS) {
      throw draft.origin.error(
          draft.position.line(), "a closure captures more than " + Recorder.MAX_SLOTS + " values");
    }
    Receiver receiver = draft.receiver;
    boolean hasSelf = receiver != null && (own != null || captures.containsKey(receiver.self));
    return new Header(
        draft.origin,
        draft.name,
        draft.position,
        draft.signature,
        draft.isClosure,
        own != null,
        parameters.size(),
        captures.size() + arrays.size(),
        receiver != null && hasSelf ? register(receiver.self) : Instruction.NONE,
        receiver != null && hasSelf ? receiver.selfType() : SelfType.ANY);
  }

  /** A variable that only gives an argument a name can live where the argument does. */
  private void nameArguments() {
    for (Step step : draft.steps) {
      if (step.kind == Step.Kind.DECLARE && !step.operands.isEmpty()) {
        Local variable = step.result();
        Local initial = step.operands.get(0).local();
        if (variable.scope == draft.scope
            && initial.uses == 1
            && initial.type == variable.type
            && !variable.needsCell()
            && draft.arguments.contains(initial)) {
          initial.name = variable.name;
          variable.source = initial;
          step.needed = false;
        }
      }
    }
  }

  /** An operation whose result is only assigned, and at once, can write the variable itself. */
  private void skipTemporaries() {
    for (int i = 1; i < draft.steps.size(); i++) {
      Step maker = draft.steps.get(i - 1);
      Step step = draft.steps.get(i);
      Local value = maker.result;
      if (step.kind == Step.Kind.WRITE
          && maker.op instanceof Site
          && value != null
          && value == step.operands.get(0).local()
          && value.uses == 1
          && value.type == step.result().type
          && !step.result().needsCell()
          && step.region == maker.region
          && step.line == maker.line
          && !step.startsLine) {
        maker.result = step.result;
        step.needed = false;
      }
    }
  }

  private void lower(Step step) {
    switch (step.kind) {
      case OP -> operation(step);
      case PLACE -> out.place(step.marks.get(0));
      case DECLARE -> declare(step);
      case READ -> read(step.result());
      case WRITE -> write(step.result(), step.operands.get(0).local());
      case RESULT -> move(register(step.result()), step.operands.get(0).local());
      case CLOSURE -> closure(requireNonNull(step.nested), step.result());
      case OPEN -> routes.open(step.target());
      case CLOSE -> routes.close(step.target());
      case CLEANED -> routes.cleaned(step.target());
      case EXIT -> routes.exit(step.region(), step.target(), operands(step));
      case REPEAT -> routes.repeat(step.region(), step.target());
    }
  }

  private void operation(Step step) {
    int result = step.result == null ? Instruction.NONE : register(step.result);
    if (step.op == Opcode.MOVE) {
      move(result, step.operands.get(0).local());
    } else if (step.op == Opcode.YIELD) {
      routes.suspend(step.region(), result, operands(step));
    } else if (step.op instanceof Op.Switch table) {
      out.switchOn(operands(step)[0], table.keys(), step.marks);
    } else if (!step.marks.isEmpty()) {
      out.add(step.op, result, operands(step), step.marks.toArray(new Mark[0]));
    } else if (step.op != Opcode.END_SCOPE) {
      int[] operands = operands(step);
      if (isCall(step.op) && !step.region().isInCleanup()) {
        poll();
      }
      out.assign(result, step.op, operands);
    } else if (settings.namedVariables) {
      int[] variables = new int[step.operands.size()];
      for (int i = 0; i < variables.length; i++) {
        variables[i] = register(step.operands.get(i).local());
      }
      out.run(step.op, variables);
    }
  }

  /** Whether it is a send, a call or a non-local return, which a stopped guest must not begin. */
  private static boolean isCall(Op op) {
    if (op instanceof Site site) {
      return switch (site.kind()) {
        case GET_IVAR,
            SET_IVAR,
            GET_FIELD,
            SET_FIELD,
            GET_NAMED_FIELD,
            SET_NAMED_FIELD,
            GET_GLOBAL,
            SET_GLOBAL -> false;
        default -> true;
      };
    }
    return op instanceof Op.Call call
        ? !call.callee().isQuiet
        : op instanceof Op.Asm || op == Opcode.UNWIND;
  }

  /** Lets a stop land before the next instruction, if the runtime allows that. */
  void poll() {
    out.polls = settings.isStoppable;
  }

  /** Lets a stop land here, under the present handler. */
  void pollNow() {
    if (settings.isStoppable) {
      Mark next = new Mark();
      poll();
      out.jump(next);
      out.place(next);
    }
  }

  private void declare(Step step) {
    Local variable = step.result();
    Local initial = step.operands.isEmpty() ? null : step.operands.get(0).local();
    if (variable.needsCell() && !variable.type.isPrimitive()) {
      out.assign(
          register(variable),
          Opcode.NEW_CELL,
          operand(initial == null ? Local.nil() : initial, variable.type));
      return;
    } else if (variable.needsCell()) {
      out.assign(register(variable), Opcode.NEW_ARRAY, out.constant(1));
    }
    if (initial != null) {
      write(variable, initial);
    }
  }

  private void read(Local value) {
    Local variable = requireNonNull(value.source);
    if (value.isAlias()) {
      return;
    } else if (!variable.needsCell()) {
      out.assign(register(value), Opcode.MOVE, register(variable));
    } else if (variable.type.isPrimitive()) {
      out.assign(register(value), Opcode.GET_ELEMENT, register(variable), out.constant(0));
    } else if (variable.type == Object.class) {
      out.assign(register(value), Opcode.GET_CELL, register(variable));
    } else {
      out.assign(
          register(value),
          Opcode.MOVE,
          out.compute(Object.class, Opcode.GET_CELL, register(variable)));
    }
  }

  private void write(Local variable, Local value) {
    if (!variable.needsCell()) {
      move(register(variable), value);
    } else if (variable.type.isPrimitive()) {
      out.run(
          Opcode.SET_ELEMENT, register(variable), out.constant(0), operand(value, variable.type));
    } else {
      out.run(Opcode.SET_CELL, register(variable), operand(value, variable.type));
    }
  }

  private void closure(Draft nested, Local result) {
    Lowering inner = new Lowering(nested, settings);
    Routine routine = inner.lower();
    int[] operands = new int[routine.header.captures()];
    int count = 0;
    for (Local captured : nested.captures) {
      operands[count] = register(captured);
      if (routes.isOpenHome(captured)) {
        out.assign(operands[count], Opcode.NEED_HOME, operands[count]);
      }
      count++;
    }
    if (nested.isGenerator) {
      System.arraycopy(
          inner.generatorSlots.allocate(out), 0, operands, count, operands.length - count);
    }
    out.assign(register(result), new Op.NewClosure(routine), operands);
  }

  private void move(int register, Local value) {
    out.assign(
        register,
        Opcode.MOVE,
        value.isConstant() ? constant(value, out.type(register)) : register(value));
  }

  private int[] operands(Step step) {
    int[] operands = new int[step.operands.size()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = operand(step.operands.get(i).local(), step.operands.get(i).as());
    }
    return operands;
  }

  private int operand(Local local, Class<?> type) {
    return local.isConstant() ? constant(local, type) : out.convert(register(local), type);
  }

  private int constant(Local local, Class<?> type) {
    Object value = local.value;
    if (value == null) {
      return out.constant(type, null);
    } else if (type.isPrimitive()) {
      return out.constant(type, Casts.convert(value, local.type, type));
    }
    // Equal literals share one box, and so one constant of the class, wherever the guest has no
    // claim to a box of its own.
    boolean shared = local.type.isPrimitive()
        || (settings.sharesNumbers && (value instanceof Long || value instanceof Double));
    Object first = shared ? settings.literals.putIfAbsent(value, value) : null;
    return out.constant(type, first == null ? value : first);
  }

  /** The register that holds a value, or a variable, or the cell of a variable that has one. */
  int register(Local local) {
    if (requireNonNull(local.scope).draft != draft) {
      return requireNonNull(captures.get(local));
    } else if (local.register == Instruction.NONE) {
      boolean borrows = local.source != null && (local.name != null || local.isAlias());
      local.register = borrows ? register(requireNonNull(local.source)) : newRegister(local);
    }
    return local.register;
  }

  private int newRegister(Local local) {
    int register = out.register(storageType(local), local.name);
    if (local.needsCell()) {
      out.share(register, local.type);
    }
    return register;
  }

  private static Class<?> storageType(Local local) {
    if (!local.needsCell()) {
      return local.type;
    }
    return local.type.isPrimitive() ? local.type.arrayType() : Cell.class;
  }
}
