package dev.msgsend.codegen.interpret;

import static java.util.Objects.requireNonNull;

import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.args.CallShape;
import dev.msgsend.cases.Action;
import dev.msgsend.cases.Case;
import dev.msgsend.cases.CaseList.Kept;
import dev.msgsend.variants.Chooser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the interpreter has made of one case, and what it has met there. */
public final class CaseProfile {
  /** The body that the action runs, or the initializer's, if it can be called directly. */
  public final @Nullable Callee callee;

  /** Null unless the action has variants. */
  public final @Nullable Chooser variants;

  /** Takes the case's values to those of a variant. */
  public final @Nullable ArgumentPlan toVariants;

  /** Whether values have come that the callee cannot take as they are. */
  public boolean hasConverted;

  CaseProfile(Case of) {
    Action.Run run = of.action instanceof Action.Run own ? own : null;
    if (run != null && !run.answer().variants().isEmpty()) {
      List<ArgumentPlan.Source> sources = new ArrayList<>();
      sources.add(new ArgumentPlan.Argument(run.operands()[0]));
      Collections.addAll(sources, run.onValues(run.answer().planOfVariants()).sources);
      variants = new Chooser(run.answer().variants());
      toVariants = new ArgumentPlan(CallShape.PLAIN, of.width, sources);
    } else {
      variants = null;
      toVariants = null;
    }
    if (of.action instanceof Action.New made
        && made.initializer() != null
        && made.initializer().answer().variants().isEmpty()) {
      run = made.initializer();
    }
    callee = run == null ? null : Callee.of(of, run);
  }

  public static CaseProfile of(Kept entry) {
    return (CaseProfile) requireNonNull(entry.reading);
  }

  /**
   * Runs a case's action, and gives its result before any conversion. If that is a call of an
   * interpreted body, it only becomes the frame's callee, so guest recursion takes little Java
   * stack.
   */
  static @Nullable Object run(Kept kept, Activation frame, @Nullable Object[] values) {
    kept.count += kept.count < Integer.MAX_VALUE ? 1 : 0;
    CaseProfile met = of(kept);
    if (met.variants != null) {
      Object result = met.variants.run(
          met.areVariantsDirect(values)
              ? values
              : requireNonNull(met.toVariants).parameters(values));
      if (result != Chooser.NONE) {
        return result;
      }
    }
    return met.runOwnCode(kept, frame, values);
  }

  /** Whether the variants take the case's values as they are. */
  boolean areVariantsDirect(@Nullable Object[] values) {
    return toVariants != null && toVariants.isDirect() && values.length == toVariants.argumentCount;
  }

  /** Runs the action for values that no variant has taken. */
  @Nullable
  Object runOwnCode(Kept kept, Activation frame, @Nullable Object[] values) {
    return callee != null
        ? call(callee, kept.of.action, frame, values)
        : runCode(kept.of.action, values);
  }

  private @Nullable Object call(
      Callee known, Action action, Activation frame, @Nullable Object[] values) {
    Object instance = null;
    if (action instanceof Action.New made) {
      instance = made.plan().maker().make();
      values[made.made()] = instance;
    }
    @Nullable Object[] inputs = known.inputsFor(values);
    if (inputs == null) {
      hasConverted = true;
      return runCode(action, values);
    }
    Entry compiled = known.body.tiering.onCallFromInterpreter();
    if (compiled != null) {
      Object answer = compiled.enter(inputs);
      return instance != null ? instance : answer;
    }
    frame.callee = new Activation(known.body, inputs);
    frame.callee.instead = instance;
    return null;
  }

  private static @Nullable Object runCode(Action action, @Nullable Object[] values) {
    return action instanceof Action.Run run
        ? run.answer().invokeCode(values[run.operands()[0]], run.arguments(values))
        : action.run(values);
  }
}
