package dev.msgsend.codegen.specialize;

import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.pass.HeapSlots;
import dev.msgsend.codegen.support.Resumption;
import dev.msgsend.codegen.support.Resumption.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Fuses a generator with the code that makes and steps it. The generator, its closure and the
 * arrays that it saves its registers in are all virtual, so they become variables of the loop.
 */
final class Fusion {
  // A virtual generator's cells.
  private static final int STEPS = 0;
  private static final int STATE = 1;
  private static final int AHEAD = 2;
  private static final int RESULT = 3;

  private final Walk walk;

  Fusion(Walk walk) {
    this.walk = walk;
  }

  /** What a call gives, if it needs no real generator; otherwise null. */
  @Nullable
  Known call(JavaCallee callee) {
    if (callee.mark instanceof Resumption.Maker maker) {
      return make(maker, callee.type.returnType());
    } else if (callee.mark instanceof Step step && walk.operand(0).form == Known.Form.GENERATOR) {
      return step(step, walk.operand(0));
    } else if (callee.owner != Resumption.class) {
      return null;
    }
    return callee.name.equals("finish")
        ? finish()
        : callee.name.equals("receive") && walk.operand(0).isNil() ? Known.nil() : null;
  }

  private @Nullable Known make(Resumption.Maker maker, Class<?> type) {
    Lessons.Allocation allocation = walk.frame.lessons.allocation(walk.position);
    Known steps = walk.operand(0);
    if (allocation.escapes || !steps.isVirtual()) {
      return null;
    }
    forgetSaved(steps);
    Known made = walk.aggregates.withCells(
        Known.Form.GENERATOR,
        type,
        allocation,
        List.of(steps, number(Resumption.NEW), Known.DEAD, Known.nil()));
    made.maker = maker;
    return made;
  }

  /**
   * The saved registers are not read before the first yield or after the last, so they need no type
   * in common with what a yield saves.
   */
  private void forgetSaved(Known steps) {
    for (Known array : steps.captures.subList(
        steps.captures.size() - HeapSlots.ARRAYS.size(), steps.captures.size())) {
      for (int i = 0;
          array.isVirtual() && array.type == Object[].class && i < array.captures.size();
          i++) {
        walk.state().contents.put(array.captures.get(i), Known.DEAD);
      }
    }
  }

  /** Null where the generator must be real. */
  private @Nullable Known step(Step step, Known generator) {
    Known state = walk.simplest(get(generator, STATE));
    if (step == Step.MUST_FETCH) {
      return state.value instanceof Integer known
          ? Known.truth(Resumption.mustFetch(known))
          : ask("mustFetch", boolean.class, state);
    } else if (step == Step.BEGIN) {
      set(generator, STATE, number(Resumption.RUNNING));
      walk.frame.stepped = generator;
      return get(generator, STEPS);
    } else if (step == Step.FETCHED) {
      fetched(generator, state, walk.operand(1));
    } else if (step == Step.END) {
      set(
          generator,
          STATE,
          state.value instanceof Integer known
              ? number(Resumption.ended(known))
              : ask("ended", int.class, state));
    } else {
      return step == Step.HAS_NEXT ? isAhead(state) : next(generator, state);
    }
    return Known.nil();
  }

  private void fetched(Known generator, Known state, Known answer) {
    Junction done = new Junction();
    if (walk.guards.isInstance(answer, Resumption.Finished.class) != Truth.NO) {
      // Code that was not inlined has answered.
      Junction yielded = new Junction();
      int held = walk.use(answer, Object.class);
      walk.guards.passIf(
          walk.guards.instanceOf(held, Resumption.Finished.class),
          yielded.add(walk.state().copy()));
      set(generator, STATE, number(Resumption.FINISHED));
      set(
          generator,
          RESULT,
          walk.call(
              JavaCallee.quietMethod(Resumption.Finished.class, "result", Object.class),
              walk.use(answer, Resumption.Finished.class)));
      walk.goTo(done);
      yielded.enter(walk, null);
    }
    set(
        generator,
        STATE,
        state.value instanceof Integer known
            ? number(Resumption.fetched(known))
            : ask("fetched", int.class, state));
    set(generator, AHEAD, answer);
    walk.goTo(done);
    done.enter(walk, null);
  }

  private Known isAhead(Known state) {
    if (state.value instanceof Integer known) {
      return Known.truth(Resumption.isAhead(known));
    }
    Known test = ask("isAhead", boolean.class, state);
    test.subject = state;
    test.ifTrue = Facts.sameAs(number(Resumption.AHEAD));
    return test;
  }

  private @Nullable Known next(Known generator, Known state) {
    Known isAhead = isAhead(state);
    if (!Boolean.TRUE.equals(isAhead.value)) {
      if (!walk.mayGuess()) {
        return null;
      }
      walk.guards.passIf(
          walk.use(isAhead, boolean.class),
          walk.exits.target("a generator that has finished", walk.position));
    }
    Known value = get(generator, AHEAD);
    set(generator, STATE, number(Resumption.SUSPENDED));
    set(generator, AHEAD, Known.DEAD);
    return value;
  }

  /**
   * Inlined code finishes its generator itself, so that its answer need not meet the values that it
   * yields.
   */
  private @Nullable Known finish() {
    Frame.Call call = walk.frame.call;
    Known generator = call == null ? null : call.frame().stepped;
    if (call == null || generator == null || !isSteps(generator, call)) {
      return null;
    }
    set(generator, STATE, number(Resumption.FINISHED));
    set(generator, RESULT, walk.operand(0));
    forgetSaved(get(generator, STEPS));
    return Known.DEAD;
  }

  private boolean isSteps(Known generator, Frame.Call call) {
    int callee = call.frame().routine.at(call.position()).operand(0);
    return callee >= 0 && call.registers().get(callee) == get(generator, STEPS);
  }

  private Known ask(String question, Class<?> result, Known state) {
    return walk.call(
        JavaCallee.quiet(Resumption.class, question, result, int.class),
        walk.use(state, int.class));
  }

  private static Known number(int state) {
    return Known.constant(int.class, state);
  }

  private Known get(Known generator, int cell) {
    return walk.state().content(generator.captures.get(cell));
  }

  private void set(Known generator, int cell, Known value) {
    walk.state().contents.put(generator.captures.get(cell), value);
  }

  /** Whether a routine makes a generator, which only inlining it can make virtual. */
  static boolean makesGenerator(Routine routine) {
    for (int position = 0; position < routine.size(); position++) {
      if (routine.at(position).op instanceof Op.Call call
          && call.callee().mark instanceof Resumption.Maker) {
        return true;
      }
    }
    return false;
  }
}
