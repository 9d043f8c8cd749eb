package dev.msgsend.args;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where each parameter of some code gets its value in one kind of call. It is data, so the same
 * plan is followed by a boxed call, built into a handle by {@link Fitting}, or read by a compiler.
 * No argument is used twice; some may not be used at all.
 */
public final class ArgumentPlan {
  public sealed interface Source {}

  /** An argument of the call; the first is 0. */
  public record Argument(int index) implements Source {}

  public record Constant(@Nullable Object value) implements Source {}

  /** A new {@code Object[]}. */
  public record Rest(List<Source> elements) implements Source {}

  /** A new map. */
  public record KeywordRest(List<String> names, List<Source> values) implements Source {}

  /** A racy cache of the commonest plans. */
  private static final @Nullable ArgumentPlan[] DIRECT = new ArgumentPlan[8];

  public final CallShape shape;
  public final int argumentCount;

  /** One for each parameter. */
  public final Source[] sources;

  private final boolean direct;

  public ArgumentPlan(CallShape shape, int argumentCount, List<Source> sources) {
    this.shape = shape;
    this.argumentCount = argumentCount;
    this.sources = sources.toArray(new Source[0]);
    boolean same = sources.size() == argumentCount;
    for (int i = 0; same && i < argumentCount; i++) {
      same = sources.get(i) instanceof Argument argument && argument.index == i;
    }
    this.direct = same;
  }

  /** The arguments from {@code first} up to, but not including, {@code end}. */
  public static List<Source> arguments(int first, int end) {
    List<Source> range = new ArrayList<>();
    for (int i = first; i < end; i++) {
      range.add(new Argument(i));
    }
    return range;
  }

  /** Whether the parameters are the arguments as they stand. */
  public boolean isDirect() {
    return direct;
  }

  /** This plan for another call, from which {@code earlier} makes the arguments of this one. */
  public ArgumentPlan after(ArgumentPlan earlier) {
    return new ArgumentPlan(
        earlier.shape, earlier.argumentCount, substitute(Arrays.asList(sources), earlier.sources));
  }

  private static List<Source> substitute(List<Source> sources, Source[] arguments) {
    List<Source> changed = new ArrayList<>();
    for (Source source : sources) {
      if (source instanceof Argument argument) {
        changed.add(arguments[argument.index]);
      } else if (source instanceof Rest rest) {
        changed.add(new Rest(substitute(rest.elements, arguments)));
      } else if (source instanceof KeywordRest rest) {
        changed.add(new KeywordRest(rest.names, substitute(rest.values, arguments)));
      } else {
        changed.add(source);
      }
    }
    return changed;
  }

  /** The parameters for these arguments, in a new array. */
  public @Nullable Object[] parameters(@Nullable Object[] arguments) {
    @Nullable Object[] parameters = new Object[sources.length];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = direct ? arguments[i] : value(sources[i], arguments);
    }
    return parameters;
  }

  /** The value of one source. */
  public static @Nullable Object value(Source source, @Nullable Object[] arguments) {
    if (source instanceof Argument argument) {
      return arguments[argument.index];
    } else if (source instanceof Constant constant) {
      return constant.value;
    } else if (source instanceof KeywordRest rest) {
      return newMap(rest.names, values(rest.values, arguments));
    }
    return values(((Rest) source).elements, arguments);
  }

  private static @Nullable Object[] values(List<Source> sources, @Nullable Object[] arguments) {
    @Nullable Object[] values = new Object[sources.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = value(sources.get(i), arguments);
    }
    return values;
  }

  public static Map<String, @Nullable Object> newMap(
      List<String> names, @Nullable Object[] values) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < values.length; i++) {
      map.put(names.get(i), values[i]);
    }
    return map;
  }

  /** The plan that passes {@code count} arguments on as they stand. */
  public static ArgumentPlan direct(int count) {
    ArgumentPlan plan = count < DIRECT.length ? DIRECT[count] : null;
    if (plan == null) {
      plan = new ArgumentPlan(CallShape.PLAIN, count, arguments(0, count));
      if (count < DIRECT.length) {
        DIRECT[count] = plan;
      }
    }
    return plan;
  }

  /** Whether each parameter gets an argument or a constant. */
  public boolean collectsNothing() {
    for (Source source : sources) {
      if (source instanceof Rest || source instanceof KeywordRest) {
        return false;
      }
    }
    return true;
  }
}
