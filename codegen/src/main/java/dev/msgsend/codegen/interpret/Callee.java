package dev.msgsend.codegen.interpret;

import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.args.ArgumentPlan.Argument;
import dev.msgsend.args.ArgumentPlan.Constant;
import dev.msgsend.args.ArgumentPlan.Source;
import dev.msgsend.args.CallShape;
import dev.msgsend.cases.Action;
import dev.msgsend.cases.Case;
import dev.msgsend.cases.Step;
import dev.msgsend.cases.Test;
import dev.msgsend.internal.Types;
import dev.msgsend.spi.BuiltIn;
import dev.msgsend.spi.MethodCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A body that a case can call directly, and where its inputs come from among the case's values. */
public final class Callee {
  public final AdaptiveBody body;
  public final ArgumentPlan inputs;

  /** For each input, the class that it must be an instance of to need no converting, or null. */
  private final @Nullable Class<?>[] required;

  private Callee(AdaptiveBody body, List<Source> sources, @Nullable Class<?>[] required) {
    this.body = body;
    this.inputs = new ArgumentPlan(CallShape.PLAIN, -1, sources);
    this.required = required;
  }

  /** What an action of the case runs, or null if that is no body. */
  static @Nullable Callee of(Case of, Action.Run run) {
    MethodCode code = run.answer().code();
    int receiver = run.operands()[0];
    List<Source> sources = new ArrayList<>();
    Object found = code;
    if (code instanceof BuiltIn.RunsClosure runs && runs.closure() != null) {
      found = BodyClosure.codeOf(runs.closure());
      sources.add(new Constant(runs.closure()));
    } else if (code instanceof BuiltIn.RunsClosure) {
      found = testedCode(of, receiver);
    }
    if (!(found instanceof AdaptiveBody body) || !run.answer().isPlain()) {
      return null;
    }
    int self = sources.size();
    sources.add(new Argument(receiver));
    if (code.takesContext()) {
      sources.add(new Constant(run.answer().context()));
    }
    Collections.addAll(sources, run.onValues(run.answer().plan()).sources);
    if (code instanceof BuiltIn.RunsClosure runs && runs.selfIsInRest()) {
      List<Source> rest =
          new ArrayList<>(((ArgumentPlan.Rest) sources.remove(self + 1)).elements());
      rest.add(0, sources.get(self));
      sources.set(self, new ArgumentPlan.Rest(rest));
    }
    @Nullable Class<?>[] required = new Class<?>[sources.size()];
    for (int i = 0; i < required.length; i++) {
      Class<?> type = Types.boxed(i == self ? code.selfType() : body.type.parameterType(i));
      if (type != Object.class && sources.get(i) instanceof Argument) {
        required[i] = type;
      } else if (type != Object.class
          && sources.get(i) instanceof Constant constant
          && !type.isInstance(constant.value())) {
        return null;
      }
    }
    return new Callee(body, sources, required);
  }

  /** The code that the case has shown a value to have, if it has. */
  public static @Nullable Object testedCode(Case of, int operand) {
    for (Step step : of.steps()) {
      if (step instanceof Test.Code test && test.operand() == operand) {
        return test.code();
      }
    }
    return null;
  }

  /** The class that an input must be an instance of, or null if any value will do. */
  public @Nullable Class<?> required(int input) {
    return required[input];
  }

  /** The inputs for the case's values; null if one of them needs converting. */
  @Nullable
  Object @Nullable [] inputsFor(@Nullable Object[] values) {
    @Nullable Object[] all = inputs.parameters(values);
    for (int i = 0; i < all.length; i++) {
      Class<?> type = required[i];
      if (type != null && !type.isInstance(all[i])) {
        return null;
      }
    }
    return all;
  }
}
