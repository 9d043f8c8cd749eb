package dev.msgsend.codegen.record;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Home;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.support.Resumption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records exits, repeats, raises and yields, and follows definite assignment along them. */
public final class Jumps {
  private final Recorder recorder;

  Jumps(Recorder recorder) {
    this.recorder = recorder;
  }

  /** Returns from the draft, which must be the innermost one. */
  public void answer(Draft draft, @Nullable Local value) {
    recorder.checkOpen();
    if (draft != recorder.draft()) {
      throw recorder.error("answer is called on a body other than that of the innermost closure;"
          + " for a non-local return, use home().exit");
    }
    exit(draft.label, value);
  }

  /** Leaves a label of this draft or of one around it. */
  public void exit(Region label, @Nullable Local value) {
    checkOpen(label);
    List<Operand> answer = label.isRoutine() ? checkAnswer(label.result.type, value) : List.of();
    Local result = value == null ? Local.nil() : value;
    if (label.scope.draft != recorder.draft()) {
      if (!answer.isEmpty()) {
        result = Arithmetic.cast(recorder, result, label.result.type);
      }
      label.exitedByClosure |= recorder.flow.reachable;
      recorder.add(
          Opcode.UNWIND,
          void.class,
          List.of(new Operand(label.home, Home.class), new Operand(result, Object.class)));
    } else {
      if (!label.isRoutine()) {
        giveResult(label.result, result);
        noteExit(label, recorder.flow);
      }
      recorder.add(Step.on(Step.Kind.EXIT, label, answer));
    }
    label.results.add(result);
    recorder.flow = Assignments.UNREACHABLE;
  }

  private List<Operand> checkAnswer(Class<?> type, @Nullable Local value) {
    if (type == void.class && value != null) {
      throw recorder.error("the result type is void, so the answer takes no value");
    }
    if (type != void.class && value == null) {
      throw recorder.error("the answer needs a value of type " + type.getSimpleName());
    }
    return value == null ? List.of() : List.of(recorder.operand(value, type, "the answer"));
  }

  /**
   * Notes which variables are assigned at an exit. The note goes to the first clean-up that the
   * exit runs, which may assign more, or else to the label itself.
   */
  void noteExit(Region label, Assignments flow) {
    Region next = recorder.region;
    while (next != label && next.kind != Region.Kind.FINALLY) {
      next = requireNonNull(next.outer);
    }
    next.exits.put(label, flow.merge(next.exits.get(label)));
  }

  /** Goes back to the start of a label. */
  public void repeat(Region label) {
    checkOpen(label);
    if (label.isRoutine()) {
      throw recorder.error("a home cannot be repeated; put the body in a loop");
    }
    if (label.scope.draft != recorder.draft()) {
      throw recorder.error("a closure can exit an enclosing loop but cannot repeat it");
    }
    label.repeats |= recorder.flow.reachable;
    recorder.add(Step.on(Step.Kind.REPEAT, label, List.of()));
    recorder.flow = Assignments.UNREACHABLE;
  }

  /** Whether the label can still be exited. */
  public Local isLive(Region label) {
    checkOpen(label);
    return label.scope.draft == recorder.draft()
        ? Local.truth(true)
        : recorder.add(Opcode.IS_LIVE, boolean.class, List.of(new Operand(label.home, Home.class)));
  }

  public void raise(Local exception) {
    recorder.add(
        Opcode.THROW, void.class, List.of(recorder.operand(exception, Throwable.class, "raise")));
    recorder.flow = Assignments.UNREACHABLE;
  }

  /** Suspends the innermost draft, and gives what it is resumed with. */
  public Local suspend(Local value) {
    if (!recorder.draft().isGenerator) {
      throw recorder.error("yieldValue needs a generator, and cannot be in a closure inside one");
    }
    Local signal =
        recorder.add(Opcode.YIELD, Object.class, List.of(new Operand(value, Object.class)));
    JavaCallee receive = JavaCallee.quiet(Resumption.class, "receive", Object.class, Object.class);
    return JavaCalls.invoke(recorder, receive, List.of(signal));
  }

  private void checkOpen(Region label) {
    recorder.checkOpen();
    if (!label.scope.open) {
      throw recorder.error("a label is used after the end of its block");
    }
  }

  void giveResult(Local result, Local value) {
    Step step = new Step(Step.Kind.RESULT, List.of(new Operand(value, value.type)));
    step.result = result;
    recorder.add(step);
  }

  void add(Op jump, List<Operand> operands, List<Mark> targets) {
    Step step = new Step(Step.Kind.OP, operands);
    step.op = jump;
    step.marks = targets;
    recorder.add(step);
  }

  void place(Mark mark) {
    Step step = new Step(Step.Kind.PLACE, List.of());
    step.marks = List.of(mark);
    recorder.addAlways(step);
  }
}
