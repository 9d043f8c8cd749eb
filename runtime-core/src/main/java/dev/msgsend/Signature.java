package dev.msgsend;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The result and parameters of a method or closure, leaving out {@code self}. Required parameters
 * come first, then optional ones, which get {@link DynRuntime#ABSENT} when omitted, then an array
 * of the rest. Immutable.
 */
public final class Signature {
  private final MethodType type;
  private final int optional;
  private final boolean rest;

  private Signature(MethodType type, int optional, boolean rest) {
    this.type = type;
    this.optional = optional;
    this.rest = rest;
  }

  /** A signature with these required parameters. The result may be {@code void}. */
  public static Signature of(Class<?> result, Class<?>... parameters) {
    Limits.checkArguments(parameters.length);
    return new Signature(methodType(result, parameters), 0, false);
  }

  /** A signature with {@code count} required parameters, in which every type is {@code Object}. */
  public static Signature objects(int count) {
    return new Signature(MethodType.genericMethodType(Limits.checkArguments(count)), 0, false);
  }

  /** This signature with {@code count} more optional parameters, of type {@code Object}. */
  public Signature withOptional(int count) {
    return append(
        Collections.nCopies(Limits.checkArguments(count), Object.class), optional + count, false);
  }

  /** This signature with a last parameter, of type {@code Object[]}, for any further arguments. */
  public Signature withRest() {
    return append(List.of(Object[].class), optional, true);
  }

  private Signature append(List<Class<?>> types, int newOptional, boolean newRest) {
    if (rest) {
      throw new IllegalStateException("no parameter can follow the rest parameter of " + this);
    }
    Limits.checkArguments(type.parameterCount() + types.size());
    return new Signature(type.appendParameterTypes(types), newOptional, newRest);
  }

  /** The type of the result. */
  public Class<?> resultType() {
    return type.returnType();
  }

  /** The types of all parameters: required, optional and rest. */
  public List<Class<?>> parameterTypes() {
    return type.parameterList();
  }

  /** How many arguments a call must give. */
  public int requiredCount() {
    return type.parameterCount() - optional - (rest ? 1 : 0);
  }

  /** How many optional parameters follow the required ones. */
  public int optionalCount() {
    return optional;
  }

  /** Whether the last parameter collects further arguments. */
  public boolean hasRest() {
    return rest;
  }

  /** Whether a call may give {@code count} arguments. */
  public boolean accepts(int count) {
    return count >= requiredCount() && (rest || count <= requiredCount() + optional);
  }

  /** The type of a call with exactly these parameters: an {@code Object} receiver comes first. */
  public MethodType callType() {
    return type.insertParameterTypes(0, Object.class);
  }

  /**
   * Objective-C's type encoding, without offsets: {@code i@:d} takes a {@code double} and gives an
   * {@code int}.
   */
  public String encoding() {
    return encoding(resultType()) + "@:"
        + parameterTypes().stream().map(Signature::encoding).collect(Collectors.joining());
  }

  private static String encoding(Class<?> type) {
    if (type.isPrimitive()) {
      return String.valueOf("vBcSsiqfd".charAt("VZBCSIJFD".indexOf(type.descriptorString())));
    }
    return type == Selector.class ? ":" : type == DynClass.class ? "#" : "@";
  }

  MethodType type() {
    return type;
  }

  /** What a call with {@code count} arguments, which this accepts, sees of this signature. */
  Signature fixedTo(int count) {
    int required = requiredCount();
    if (required == type.parameterCount()) {
      return this;
    }
    MethodType fixed = type.dropParameterTypes(required, type.parameterCount());
    return new Signature(
        fixed.appendParameterTypes(Collections.nCopies(count - required, Object.class)), 0, false);
  }

  /**
   * This signature for the same code, once the caller supplies the first {@code count} required
   * parameters.
   */
  Signature dropLeading(int count) {
    return new Signature(type.dropParameterTypes(0, count), optional, rest);
  }

  /** Undoes the filling of optional parameters and the collecting of the rest. */
  @Nullable
  Object[] argumentsOf(@Nullable Object[] parameters) {
    int named = requiredCount() + optionalCount();
    List<@Nullable Object> given = new ArrayList<>(Arrays.asList(parameters).subList(0, named));
    if (hasRest()) {
      given.addAll(Arrays.asList((Object[]) requireNonNull(parameters[named])));
    }
    while (given.size() > requiredCount() && given.get(given.size() - 1) == DynRuntime.ABSENT) {
      given.remove(given.size() - 1);
    }
    return given.toArray();
  }

  boolean hasCountsOf(Signature other) {
    return requiredCount() == other.requiredCount()
        && optional == other.optional
        && rest == other.rest;
  }

  /** Such as "1 argument", "1 to 3 arguments" or "at least 2 arguments". */
  String describeCounts() {
    int required = requiredCount();
    if (optional > 0 && !rest) {
      return required + " to " + (required + optional) + " arguments";
    }
    return (rest ? "at least " : "") + required + (required == 1 ? " argument" : " arguments");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Signature that
        && type.equals(that.type)
        && optional == that.optional
        && rest == that.rest;
  }

  @Override
  public int hashCode() {
    return Objects.hash(type, optional, rest);
  }

  /** Such as {@code (int,Object?,Object...)String}. */
  @Override
  public String toString() {
    List<String> parameters = new ArrayList<>();
    type.parameterList()
        .subList(0, requiredCount())
        .forEach(parameter -> parameters.add(parameter.getSimpleName()));
    parameters.addAll(Collections.nCopies(optional, "Object?"));
    if (rest) {
      parameters.add("Object...");
    }
    return "(" + String.join(",", parameters) + ")" + resultType().getSimpleName();
  }
}
