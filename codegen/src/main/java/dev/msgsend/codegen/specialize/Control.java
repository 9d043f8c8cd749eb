package dev.msgsend.codegen.specialize;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Home;
import dev.msgsend.codegen.interpret.Cause;
import dev.msgsend.codegen.interpret.Traces;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Operator;
import dev.msgsend.codegen.ir.Site;
import dev.msgsend.codegen.support.Position;
import dev.msgsend.codegen.support.Unwinding;
import dev.msgsend.internal.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes the walk through a frame: its jumps, its handlers, and returns from it or to it. */
final class Control {
  private final Walk walk;
  private final Computations computations;
  private final Memory memory;

  private final CaseWriter sites;

  /** A handler that may be further out than the walk's frame, with its frame's registers. */
  private final class Search {
    Frame frame = walk.frame;
    Registers registers = walk.state().registers;
    int handler = walk.instruction().handler;

    /** Moves out to the first frame that has a handler, and gives that; null if none has. */
    @Nullable
    Instruction find() {
      while (handler == Instruction.NONE && frame.call != null) {
        Frame.Call call = frame.call;
        frame = call.frame();
        registers = call.registers();
        handler = frame.routine.at(call.position()).handler;
      }
      return handler == Instruction.NONE ? null : frame.routine.at(handler);
    }

    @Nullable
    Instruction next() {
      handler = frame.routine.at(handler).handler;
      return find();
    }
  }

  Control(Walk walk) {
    this.walk = walk;
    this.computations = new Computations(walk);
    this.memory = new Memory(walk);

    this.sites = new CaseWriter(walk);
  }

  /**
   * Walks every path of the frame. It always goes on at the earliest position, so that every path
   * into a junction has arrived before the junction is entered.
   */
  void walkFrame() {
    Frame frame = walk.frame;
    walkPath();
    while (!frame.waiting.isEmpty()) {
      Map.Entry<Integer, Junction> earliest = frame.waiting.pollFirstEntry();
      walk.position = earliest.getKey();
      earliest.getValue().enter(walk, frame.outline.liveness.before(walk.position));
      walkPath();
    }
  }

  private void walkPath() {
    Frame frame = walk.frame;
    while (walk.isReachable()) {
      int position = walk.position;
      Instruction each = walk.instruction();
      if (walk.specializer.budget.isExceededBy(walk)) {
        walk.follow(null);
      } else if (frame.waiting.containsKey(position)) {
        walk.goTo(frame.junction(position));
      } else if (frame.loops.containsKey(position)) {
        requireNonNull(frame.loops.get(position)).repeat();
      } else if (each.code.startsHandler()) {
        walk.markLine();
        give(caught(each));
      } else if (walk.specializer.isOutside(frame, position)) {
        walk.exits.endLoop();
      } else if (!frame.profile.hasMet(position) && walk.mayGuess()) {
        walk.exits.leave(Cause.NOT_RUN);
      } else {
        if (frame.outline.loopEnds[position] >= 0) {
          frame.loops.put(position, new Loop(walk));
          walk.guards.checkAssumptions(); // Even a loop that relies on nothing must notice a tool.
          frame.busiestLoop = Math.max(frame.busiestLoop, frame.frequency(position));
        }
        Junction.forgetDeadValues(walk);
        walk.markLine();
        walk.poll();
        if (walk.remarks != null) {
          walk.remarks.visit(walk);
        }
        step(each);
      }
    }
  }

  private void step(Instruction each) {
    switch (each.code) {
      case MOVE -> give(computations.move());
      case OPERATOR -> give(computations.operator((Operator) each.op));
      case IDENTICAL, SAME_VALUE -> give(computations.identical(walk.operand(0), walk.operand(1)));
      case INSTANCE_OF ->
        give(computations.instanceOf(walk.operand(0), ((Op.InstanceOf) each.op).type()));
      case NEW_ARRAY -> give(walk.aggregates.newArray());
      case LENGTH -> give(walk.aggregates.length());
      case GET_ELEMENT -> giveAndGuess(walk.aggregates.element());
      case SET_ELEMENT -> give(walk.aggregates.setElement());
      case NEW_CELL -> give(memory.newCell());
      case GET_CELL -> give(memory.getCell());
      case SET_CELL -> give(memory.setCell());
      case GET_IVAR -> giveAndGuess(Ivars.access(walk, (Op.Ivar) each.op));
      case SET_IVAR -> give(Ivars.access(walk, (Op.Ivar) each.op));
      case NEW_CLOSURE -> give(memory.closure());
      case OPEN_HOME -> give(memory.openHome());
      case NEED_HOME -> give(walk.operand(0).isVirtual() ? walk.operand(0) : walk.copy());
      case END_HOME -> give(memory.end(walk.operand(0)));
      case IS_LIVE ->
        give(walk.operand(0).isVirtual() ? walk.state().content(walk.operand(0)) : walk.copy());
      case RESERVE -> give(computations.reserve());
      case SITE -> giveAndGuess(sites.site((Site) each.op));
      case CALL -> giveAndGuess(computations.call(((Op.Call) each.op).callee()));
      case END_SCOPE -> give(Known.nil());
      case JUMP -> jump(each.target(0));
      case BRANCH -> branch(each);
      case SWITCH -> select(each);
      case RETURN -> answer(each.operandCount() == 0 ? Known.nil() : walk.operand(0));
      case THROW -> raise(walk.use(walk.operand(0), Throwable.class));
      case UNWIND -> unwind();
      case CATCH, CATCH_ALL, LAND, TRACE, LINK, PART, ASM, YIELD ->
        throw new IllegalStateException(each + " cannot be walked");
    }
  }

  /** Ends an instruction that falls through. */
  private void give(Known result) {
    if (walk.isReachable()) {
      int register = walk.instruction().result;
      if (register != Instruction.NONE) {
        walk.state().set(register, walk.as(walk.resultType(), result));
      }
      walk.state().result = null;
      walk.position++;
    }
  }

  /**
   * As {@link #give}, and unboxes a result that has always been one kind of number. Where paths
   * meet later, the value can then stay unboxed.
   */
  private void giveAndGuess(Known result) {
    int position = walk.position;
    boolean guesses = walk.mayGuess() && walk.resultType() == Object.class;
    if (walk.remarks != null && walk.isReachable()) {
      walk.remarks.gave(walk, result);
    }
    give(result);
    if (guesses && walk.isReachable()) {
      walk.guards.expectKinds(result, walk.frame.profile.kinds[position], position);
    }
  }

  // Jumps

  private void jump(int target) {
    Loop loop = walk.frame.loops.get(target);
    if (loop != null) {
      loop.repeat();
    } else {
      walk.goTo(walk.frame.junction(target));
    }
  }

  private void branch(Instruction each) {
    Known condition = walk.simplest(walk.operand(0));
    if (condition.value instanceof Boolean known) {
      jump(each.target(known ? 0 : 1));
      return;
    }
    int test = walk.use(condition, boolean.class);
    Mark[] targets = new Mark[2];
    for (int i = 0; i < targets.length; i++) {
      State taken = walk.state().copy();
      assume(taken, condition, i == 0);
      targets[i] = walk.frame.junction(each.target(i)).add(taken);
    }
    walk.out.branch(test, targets[0], targets[1]);
    walk.follow(null);
  }

  private static void assume(State state, Known condition, boolean truth) {
    state.learn(condition, Facts.sameAs(Known.truth(truth)));
    Facts shown = truth ? condition.ifTrue : condition.ifFalse;
    if (condition.subject != null && shown != null) {
      state.learn(condition.subject, shown);
    }
  }

  private void select(Instruction each) {
    if (walk.operand(0).value instanceof Integer key) {
      jump(each.target(((Op.Switch) each.op).targetOf(key)));
      return;
    }
    int[] number = {walk.use(walk.operand(0), int.class)};
    Map<Integer, Mark> marks = new HashMap<>();
    Mark[] targets = new Mark[each.targetCount()];
    for (int i = 0; i < targets.length; i++) {
      if (!marks.containsKey(each.target(i))) {
        marks.put(
            each.target(i), walk.frame.junction(each.target(i)).add(walk.state().copy()));
      }
      targets[i] = requireNonNull(marks.get(each.target(i)));
    }
    walk.out.add(each.op, Instruction.NONE, number, targets);
    walk.follow(null);
  }

  private void answer(Known value) {
    Frame.Call call = walk.frame.call;
    if (call != null) {
      walk.state().registers = call.registers();
      walk.state().result = call.instead() != null ? call.instead() : value;
      walk.goTo(walk.frame.returns);
      return;
    }
    Class<?> type = walk.specializer.type.returnType();
    if (walk.specializer.returnsBare()) {
      if (!walk.guards.requireInstance(value, Types.boxed(type), null)) {
        return;
      }
    }
    walk.out.run(
        Opcode.RETURN, type == void.class ? new int[0] : new int[] {walk.use(value, type)});
    walk.follow(null);
  }

  // Exceptions

  /**
   * Where an exception goes from the instruction that is written next; null if out of the routine.
   */
  @Nullable
  Mark handler() {
    Search search = new Search();
    List<Known> ended = new ArrayList<>();
    for (Instruction found = search.find(); found != null; found = search.next()) {
      Known home = found.code == Opcode.LAND ? search.registers.get(found.operand(0)) : null;
      if (home == null || !(home.isVirtual() || home.isNil())) {
        State thrown = walk.state().copy();
        thrown.registers = search.registers;
        thrown.unknownCode();
        for (Known passed : ended) {
          thrown.contents.replace(passed, Known.truth(false));
        }
        return search.frame.junction(search.handler).addThrown(walk.out, thrown);
      }
      // This handler only takes returns to a home that was never made, so it is skipped.
      ended.add(home);
    }
    return null;
  }

  private Known caught(Instruction each) {
    Known thrown = requireNonNull(walk.state().result);
    if (each.code == Opcode.CATCH_ALL) {
      return thrown;
    }
    int exception = walk.use(thrown, Throwable.class);
    if (each.op instanceof Op.Catch clause) {
      JavaCallee admit =
          JavaCallee.quiet(Unwinding.class, "admit", Throwable.class, Throwable.class, Class.class);
      Known admitted = walk.computeOrThrow(
          Throwable.class,
          new Op.Call(admit),
          exception,
          walk.out.constant(Class.class, clause.type()));
      // A stack overflow in a call of a body has met no tracer.
      walk.out.call(
          JavaCallee.quiet(Traces.class, "made", void.class, Object.class), admitted.register);
      return admitted;
    }
    JavaCallee land =
        JavaCallee.quiet(Unwinding.class, "land", Object.class, Throwable.class, Home.class);
    return walk.computeOrThrow(
        Object.class, new Op.Call(land), exception, walk.use(walk.operand(0), Home.class));
  }

  /** An exception that takes its trace late needs none if the nearest handler here catches it. */
  private void raise(int exception) {
    Search search = new Search();
    Instruction found = search.find();
    while (found != null && found.code != Opcode.CATCH) {
      found = search.next();
    }
    if (found != null) {
      List<Position> frames = new ArrayList<>(List.of(walk.frame.guestPosition(walk.position)));
      for (Frame each = walk.frame;
          each != search.frame;
          each = requireNonNull(each.call).frame()) {
        frames.add(requireNonNull(frames.get(frames.size() - 1).caller()));
      }
      Known isNear = walk.call(
          JavaCallee.quiet(
              Traces.class, "isCaughtNearby", boolean.class, Object.class, Class.class, List.class),
          exception,
          walk.out.constant(Class.class, ((Op.Catch) found.op).type()),
          walk.out.constant(List.class, frames));
      Mark traced = new Mark();
      walk.guards.passIf(isNear.register, traced);
      walk.out.handler = handler();
      walk.out.run(Opcode.THROW, exception);
      walk.out.handler = null;
      walk.out.place(traced);
    }
    raise(Opcode.THROW, exception);
  }

  private void raise(Opcode how, int... operands) {
    walk.computeOrThrow(void.class, how, operands);
    walk.follow(null);
  }

  /** A return to a virtual home is a jump, unless it has to run a clean-up on its way. */
  private void unwind() {
    Known home = walk.operand(0);
    State state = walk.state();
    Search search = new Search();
    boolean isLive =
        home.isVirtual() && Boolean.TRUE.equals(walk.simplest(state, state.content(home)).value);
    List<Known> passed = new ArrayList<>();
    for (Instruction found = search.find();
        isLive && found != null && found.code != Opcode.CATCH_ALL;
        found = search.next()) {
      Known other =
          found.code == Opcode.LAND ? search.registers.get(found.operand(0)) : Known.nil();
      if (other == home) {
        for (Known each : passed) {
          memory.end(each);
        }
        Known value = walk.operand(1);
        state.registers = search.registers;
        state.set(found.result, value);
        walk.goTo(search.frame.junction(search.handler + 1));
        return;
      }
      passed.add(other);
    }
    raise(Opcode.UNWIND, walk.use(home, Home.class), walk.use(walk.operand(1), Object.class));
  }
}
