package dev.msgsend.cases;

import static dev.msgsend.spi.Internals.MODEL;
import static java.util.Objects.requireNonNull;

import dev.msgsend.Assumption;
import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.spi.Answer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way through a site: while its assumption holds, operands that pass its steps get its action.
 */
public final class Case {
  /**
   * How one test can stand for the tests of a receiver's class in many cases.
   *
   * @param from the first of the steps that test the class
   * @param closureClass the isa, if the receivers are closures; else the test is for the answer
   * @param family what the cases that can share that test have in common, compared by identity
   */
  record Widening(
      int from,
      int to,
      int operand,
      Answer answer,
      @Nullable DynClass closureClass,
      List<Object> family) {
    Test test() {
      if (closureClass != null) {
        return new Test.ClosureIsa(operand, closureClass);
      }
      Class<?> self = answer.code().selfType();
      return new Test.Answered(
          operand,
          answer,
          MODEL.markOf(answer),
          DynObject.class.isAssignableFrom(self) ? self : DynObject.class);
    }
  }

  public final Action action;

  /** Null if it rests on nothing that can end. */
  public final @Nullable Assumption assumption;

  /** False if it is good only for the call that it was made for. */
  public final boolean isLasting;

  public final int width;

  final @Nullable Widening widening;
  private final Step[] steps;
  private final int operands;

  Case(
      List<Step> steps,
      Action action,
      @Nullable Assumption assumption,
      boolean isLasting,
      int operands,
      int width,
      @Nullable Widening widening) {
    this.steps = steps.toArray(new Step[0]);
    this.action = action;
    this.assumption = assumption;
    this.isLasting = isLasting;
    this.operands = operands;
    this.width = width;
    this.widening = widening;
  }

  public List<Step> steps() {
    return List.of(steps);
  }

  public boolean isValid() {
    return assumption == null || assumption.isValid();
  }

  /** Runs the steps. The array has the site's operands, and room for what they read. */
  public boolean matches(@Nullable Object[] values) {
    int next = operands;
    for (Step step : steps) {
      if (step instanceof Test test) {
        if (!test.passes(values[test.operand()])) {
          return false;
        }
      } else {
        Read read = (Read) step;
        Object value = read.read(read.operand() < 0 ? null : values[read.operand()]);
        if (value == DynRuntime.ABSENT && read.mayFail()) {
          return false;
        }
        values[next++] = value;
      }
    }
    return true;
  }

  /** Whether {@link #widened} can replace the other case too. */
  boolean isOfFamily(Case other) {
    return widening != null
        && other.widening != null
        && widening.family.equals(other.widening.family);
  }

  /** The case that replaces this one and the others of its family. */
  Case widened() {
    Widening known = requireNonNull(widening);
    List<Step> wider = new ArrayList<>(steps());
    wider.subList(known.from, known.to).clear();
    wider.add(known.from, known.test());
    Action general = action instanceof Action.Run run
        ? new Action.Run(
            run.answer(), run.operands(), known.closureClass == null ? null : Closure.class)
        : action;
    Widening again = new Widening(
        known.from, known.from + 1, known.operand, known.answer, known.closureClass, known.family);
    return new Case(wider, general, assumption, true, operands, width, again);
  }

  /** Whether its receivers are closures, which could share a test of their class. */
  public boolean isForClosures() {
    return widening != null && widening.closureClass != null;
  }
}
