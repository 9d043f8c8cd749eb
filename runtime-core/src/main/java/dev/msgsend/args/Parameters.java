package dev.msgsend.args;

import dev.msgsend.args.ArgumentPlan.Constant;
import dev.msgsend.args.ArgumentPlan.Source;
import dev.msgsend.args.Parameter.Role;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parameters of some code, without their types, and the calls that they can take. */
public final class Parameters {
  public final Parameter[] all;

  /** Whether the one rest parameter takes any call as it stands, names and block included. */
  public final boolean takesAnyCall;

  /** How many are required, not counting keywords. */
  public final int required;

  public final int optional;
  public final boolean hasRest;
  /** The name of the parameter that self has gone to, which no argument may have too. */
  final @Nullable String selfName;

  private final boolean needsKeyword;

  /** A racy cache. */
  private @Nullable ArgumentPlan lastPlan;

  public Parameters(Parameter[] all, boolean takesAnyCall, @Nullable String selfName) {
    this.all = all;
    this.selfName = selfName;
    this.takesAnyCall = takesAnyCall;
    this.required = count(Role.REQUIRED, true);
    this.optional = count(Role.OPTIONAL, false);
    this.hasRest = count(Role.REST, false) > 0;
    this.needsKeyword = count(Role.KEYWORD, true) > 0;
  }

  int count(Role role, boolean isRequired) {
    int count = 0;
    for (Parameter parameter : all) {
      count += parameter.role == role && parameter.required == isRequired ? 1 : 0;
    }
    return count;
  }

  /** The place of the parameter with this name, or -1. */
  public int indexOf(String name) {
    for (int i = 0; i < all.length; i++) {
      if (name.equals(all[i].name)) {
        return i;
      }
    }
    return -1;
  }

  /** Whether there is a keyword, a keyword rest or a block. */
  public boolean hasMoreThanPositional() {
    return all.length > required + optional + (hasRest ? 1 : 0);
  }

  /** Whether there is anything to match a named argument or a block with. */
  public boolean knowsNames() {
    for (Parameter parameter : all) {
      if (parameter.name != null) {
        return true;
      }
    }
    return hasMoreThanPositional();
  }

  public boolean isLike(Parameters other) {
    return takesAnyCall == other.takesAnyCall && Arrays.equals(all, other.all);
  }

  /** Whether a call may give {@code count} arguments, all by position. */
  public boolean accepts(int count) {
    return count >= required && (hasRest || count <= required + optional) && !needsKeyword;
  }

  /** Whether they are {@code count} required ones, and no others. */
  public boolean areExactly(int count) {
    return required == count && all.length == count;
  }

  /** What is wrong with a call of {@code count} arguments in all, or null. */
  public @Nullable Misfit misfit(CallShape shape, int count) {
    return shape == CallShape.PLAIN && accepts(count)
        ? null
        : new ArgumentMatcher(this, shape, count).match();
  }

  /** The plan for a call, or null if it does not fit. */
  public @Nullable ArgumentPlan plan(CallShape shape, int count) {
    ArgumentPlan plan = lastPlan;
    if (shape == CallShape.PLAIN && areExactly(count)) {
      return ArgumentPlan.direct(count);
    }
    if (plan == null || plan.shape != shape || plan.argumentCount != count) {
      ArgumentMatcher matcher = new ArgumentMatcher(this, shape, count);
      if (matcher.match() != null) {
        return null;
      }
      plan = new ArgumentPlan(shape, count, matcher.sources());
      lastPlan = plan;
    }
    return plan;
  }

  /**
   * The arguments of a call that fits, made from those of one that does not: spare positional ones
   * are dropped, and missing ones are {@code filler}. Null if a name is at fault.
   */
  public @Nullable ArgumentPlan padding(CallShape shape, int count, @Nullable Object filler) {
    int positional = count - shape.size();
    List<Source> given =
        ArgumentPlan.arguments(0, hasRest ? positional : Math.min(positional, required + optional));
    while (given.size() < required && !isNamedBy(shape, all[given.size()])) {
      given.add(new Constant(filler));
    }
    given.addAll(ArgumentPlan.arguments(positional, count));
    return misfit(shape, given.size()) == null ? new ArgumentPlan(shape, count, given) : null;
  }

  private static boolean isNamedBy(CallShape shape, Parameter parameter) {
    return parameter.name != null && shape.names.contains(parameter.name);
  }

  /** What to say about a call that does not fit, after the name of the method. */
  public String describe(CallShape shape, int count) {
    Misfit misfit = misfit(shape, count);
    if (misfit == null || misfit.name() == null) {
      return "takes " + describeCounts() + " but got " + (count - shape.size());
    } else if (misfit.kind() == Misfit.Kind.MISSING) {
      return "is missing the argument " + misfit.name();
    }
    return misfit.kind() == Misfit.Kind.UNKNOWN_NAME
        ? "has no parameter called " + misfit.name()
        : "got the argument " + misfit.name() + " twice";
  }

  /** Such as "1 argument", "1 to 3 arguments" or "at least 2 arguments". */
  public String describeCounts() {
    if (optional > 0 && !hasRest) {
      return required + " to " + (required + optional) + " arguments";
    }
    return (hasRest ? "at least " : "") + required + (required == 1 ? " argument" : " arguments");
  }
}
