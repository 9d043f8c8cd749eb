package dev.msgsend.args;

import dev.msgsend.args.ArgumentPlan.Argument;
import dev.msgsend.args.ArgumentPlan.Constant;
import dev.msgsend.args.ArgumentPlan.KeywordRest;
import dev.msgsend.args.ArgumentPlan.Rest;
import dev.msgsend.args.ArgumentPlan.Source;
import dev.msgsend.args.Parameter.Role;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one definition of which argument goes to which parameter. It looks only at the shape of a
 * call, so it runs when the call is linked, and gives an {@link ArgumentPlan} or a {@link Misfit}.
 */
final class ArgumentMatcher {
  private final Parameters parameters;
  private final CallShape shape;
  private final int count;
  private final int positional;
  private final @Nullable Source[] sources;
  private final List<String> otherNames = new ArrayList<>(0);
  private final List<Source> otherValues = new ArrayList<>(0);

  ArgumentMatcher(Parameters parameters, CallShape shape, int count) {
    this.parameters = parameters;
    this.shape = parameters.takesAnyCall ? CallShape.PLAIN : shape;
    this.count = count;
    this.positional = count - this.shape.size();
    this.sources = new Source[parameters.all.length];
  }

  @Nullable
  Misfit match() {
    int places = parameters.required + parameters.optional;
    if (positional > places && !parameters.hasRest) {
      return new Misfit(Misfit.Kind.TOO_MANY, null);
    }
    for (int i = 0; i < Math.min(positional, places); i++) {
      sources[i] = new Argument(i);
    }
    for (int i = 0; i < shape.names.size(); i++) {
      Misfit misfit = matchName(shape.names.get(i), new Argument(positional + i));
      if (misfit != null) {
        return misfit;
      }
    }
    for (int i = 0; i < sources.length; i++) {
      Parameter parameter = parameters.all[i];
      if (sources[i] == null && parameter.required) {
        return new Misfit(Misfit.Kind.MISSING, parameter.name);
      }
    }
    return null;
  }

  private @Nullable Misfit matchName(String name, Source value) {
    int index = parameters.indexOf(name);
    if (index >= 0 ? sources[index] != null : name.equals(parameters.selfName)) {
      return new Misfit(Misfit.Kind.GIVEN_TWICE, name);
    } else if (index >= 0) {
      sources[index] = value;
    } else if (parameters.count(Role.KEYWORD_REST, false) > 0) {
      otherNames.add(name);
      otherValues.add(value);
    } else {
      return new Misfit(Misfit.Kind.UNKNOWN_NAME, name);
    }
    return null;
  }

  List<Source> sources() {
    List<Source> all = new ArrayList<>();
    for (int i = 0; i < sources.length; i++) {
      Source matched = sources[i];
      all.add(matched != null ? matched : unmatched(parameters.all[i], i));
    }
    return all;
  }

  private Source unmatched(Parameter parameter, int index) {
    if (parameter.role == Role.REST) {
      return new Rest(ArgumentPlan.arguments(index, positional));
    } else if (parameter.role == Role.KEYWORD_REST) {
      return new KeywordRest(otherNames, otherValues);
    }
    return parameter.role == Role.BLOCK && shape.block
        ? new Argument(count - 1)
        : new Constant(parameter.fallback);
  }
}
