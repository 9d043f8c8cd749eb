package dev.msgsend.codegen.pass;

import static java.util.Objects.requireNonNull;

import dev.msgsend.codegen.ir.Assembler;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.Effect;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.support.Stops;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Writes out what the interpreter does around an instruction, for a routine that is compiled as it
 * is: the polls for a stop, and the {@link Tracers}. The specializer writes its own.
 */
public final class Checks {
  /** A long body is cut into parts, so a tracer should not be far from what it covers. */
  private static final int MAX_UNWRITTEN = 24;

  private Checks() {}

  /** The routine with its checks. {@code stops} is null only if no instruction polls. */
  public static Routine apply(Routine routine, @Nullable Stops stops) {
    Assembler out = Assembler.like(routine);
    Mark[] marks = Assembler.marksFor(routine);
    Tracers tracers = new Tracers(out);
    BitSet unpolled = startsOfLoopsAndHandlers(routine);
    unpolled.set(0);
    for (int position = 0; position < routine.size(); position++) {
      Instruction each = routine.at(position);
      if (tracers.unwritten() >= MAX_UNWRITTEN && !each.code.startsHandler()) {
        out.jump(marks[position]);
        tracers.write();
      }
      out.place(marks[position]);
      out.follow(each, marks);
      out.polls = false;
      if (each.polls && unpolled.get(position)) {
        poll(out, requireNonNull(stops));
      }
      if (routine.mayThrow(each) && each.op.has(Effect.FAULTS)) {
        tracers.cover();
      }
      boolean mayBeStopped =
          (unpolled.get(position) && !each.polls) || each.op.has(Effect.RUNS_CODE);
      Mark[] targets = new Mark[each.targetCount()];
      for (int i = 0; i < targets.length; i++) {
        targets[i] = marks[each.target(i)];
        unpolled.set(each.target(i), mayBeStopped || unpolled.get(each.target(i)));
      }
      if (mayBeStopped && each.code.fallsThrough()) {
        unpolled.set(position + 1);
      }
      out.add(each.op, each.result, each.operands(), targets);
    }
    tracers.write();
    return out.build(routine.header);
  }

  /** Writes a poll. */
  public static void poll(Assembler out, Stops stops) {
    out.call(
        JavaCallee.quietMethod(Stops.class, "poll", void.class), out.constant(Stops.class, stops));
  }

  private static BitSet startsOfLoopsAndHandlers(Routine routine) {
    BitSet starts = new BitSet();
    for (int position = 0; position < routine.size(); position++) {
      Instruction each = routine.at(position);
      starts.set(position, each.code.startsHandler());
      for (int i = 0; i < each.targetCount(); i++) {
        if (each.target(i) <= position) {
          starts.set(each.target(i));
        }
      }
    }
    return starts;
  }
}
