package dev.msgsend.codegen.interpret;

import static java.util.Objects.requireNonNull;

import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.args.CallShape;
import dev.msgsend.cases.Action;
import dev.msgsend.cases.Case;
import dev.msgsend.cases.CaseList;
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

  public static CaseProfile of(CaseList.Kept entry) {
    return (CaseProfile) requireNonNull(entry.reading);
  }
}
