package dev.msgsend;

import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.args.Parameter;
import dev.msgsend.args.Parameter.Role;
import dev.msgsend.args.Parameters;
import dev.msgsend.internal.Limits;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result and parameters of a method or closure, leaving out {@code self}. Immutable. The
 * parameters stand in this order, and the code gets one value for each:
 *
 * <ol>
 *   <li>required ones, then optional ones; a call may give those that have a name by that name;
 *   <li>an array of the remaining positional arguments;
 *   <li>keywords, which a call gives only by name, and then a map of the remaining named arguments;
 *   <li>a block.
 * </ol>
 *
 * <p>An omitted one gets its default, or else {@link DynRuntime#ABSENT}.
 */
public final class Signature {
  /** The answers of {@link #objects}, by count. A racy cache. */
  private static final @Nullable Signature[] OBJECTS = new Signature[Limits.ARGUMENTS + 1];

  final Parameters parameters;

  private final MethodType type;

  /** A racy cache. */
  private @Nullable MethodType callType;

  private Signature(MethodType type, Parameter[] parameters, boolean takesAnyCall) {
    this(type, new Parameters(parameters, takesAnyCall, null));
  }

  private Signature(MethodType type, Parameters parameters) {
    this.type = type;
    this.parameters = parameters;
  }

  /** A signature with these required parameters. The result may be {@code void}. */
  public static Signature of(Class<?> result, Class<?>... parameters) {
    Limits.checkArguments(parameters.length);
    return of(methodType(result, parameters));
  }

  /** A signature with {@code count} required parameters, in which every type is {@code Object}. */
  public static Signature objects(int count) {
    Signature known = OBJECTS[Limits.checkArguments(count)];
    if (known == null) {
      known = of(MethodType.genericMethodType(count));
      OBJECTS[count] = known;
    }
    return known;
  }

  private static Signature of(MethodType type) {
    Parameter[] parameters = new Parameter[type.parameterCount()];
    Arrays.fill(parameters, Parameter.REQUIRED);
    return new Signature(type, parameters, false);
  }

  static Signature anyCall() {
    return new Signature(
        MethodType.genericMethodType(0, true),
        new Parameter[] {Parameter.unnamed(Role.REST)},
        true);
  }

  /** This signature with {@code count} more optional parameters, of type {@code Object}. */
  public Signature withOptional(int count) {
    return append(Limits.checkArguments(count), Parameter.unnamed(Role.OPTIONAL), Object.class);
  }

  /** This signature with one more optional parameter, which has a name and a default. */
  public Signature withOptional(String name, @Nullable Object defaultValue) {
    return append(1, Parameter.optional(Role.OPTIONAL, unused(name), defaultValue), Object.class);
  }

  /** This signature with a parameter of type {@code Object[]} for further positional arguments. */
  public Signature withRest() {
    return append(1, Parameter.unnamed(Role.REST), Object[].class);
  }

  /** This signature with a parameter that every call must give, and only by name. */
  public Signature withKeyword(String name) {
    return append(1, Parameter.required(Role.KEYWORD, unused(name)), Object.class);
  }

  /** This signature with a parameter that a call may give, and only by name. */
  public Signature withKeyword(String name, @Nullable Object defaultValue) {
    return append(1, Parameter.optional(Role.KEYWORD, unused(name), defaultValue), Object.class);
  }

  /**
   * This signature with a parameter for the named arguments that no other takes. It gets a new
   * {@code Map<String, Object>}, in the order of the call.
   */
  public Signature withKeywordRest() {
    return append(1, Parameter.unnamed(Role.KEYWORD_REST), Map.class);
  }

  /** This signature with a last parameter for the block. Code without one ignores a block. */
  public Signature withBlock() {
    return append(1, Parameter.unnamed(Role.BLOCK), Object.class);
  }

  /** This signature with names for its last required and optional parameters. */
  public Signature named(String... names) {
    int first = parameters.required + parameters.optional - names.length;
    if (first < 0) {
      throw new IllegalArgumentException(
          this + " has too few parameters for the names " + String.join(", ", names));
    }
    Parameter[] renamed = parameters.all.clone();
    for (int i = 0; i < names.length; i++) {
      renamed[first + i] = renamed[first + i].named(Limits.checkName("parameter", names[i]));
    }
    Signature made = new Signature(type, renamed, false);
    for (int i = 0; i < renamed.length; i++) {
      String name = renamed[i].name;
      if (name != null && made.parameters.indexOf(name) != i) {
        throw new IllegalArgumentException("two parameters cannot both be called " + name);
      }
    }
    return made;
  }

  /**
   * This signature with required parameters in front, such as {@code self} for a closure that is to
   * {@linkplain Implementation#of(Closure) serve as a method}.
   */
  public Signature withLeading(Class<?>... types) {
    // Self and a context come on top of the limit.
    Limits.checkArguments(parameters.all.length + Math.max(0, types.length - 2));
    Parameter[] more = new Parameter[types.length + parameters.all.length];
    Arrays.fill(more, Parameter.REQUIRED);
    System.arraycopy(parameters.all, 0, more, types.length, parameters.all.length);
    return new Signature(type.insertParameterTypes(0, types), more, false);
  }

  private String unused(String name) {
    if (parameters.indexOf(Limits.checkName("parameter", name)) >= 0) {
      throw new IllegalArgumentException("two parameters cannot both be called " + name);
    }
    return name;
  }

  private Signature append(int count, Parameter added, Class<?> addedType) {
    if (parameters.all.length > 0) {
      parameters.all[parameters.all.length - 1].checkMayPrecede(added, this);
    }
    Parameter[] more =
        Arrays.copyOf(parameters.all, Limits.checkArguments(parameters.all.length + count));
    Arrays.fill(more, parameters.all.length, more.length, added);
    return new Signature(
        type.appendParameterTypes(Collections.nCopies(count, addedType)), more, false);
  }

  /** The type of the result. */
  public Class<?> resultType() {
    return type.returnType();
  }

  /** The types of all parameters, in order. */
  public List<Class<?>> parameterTypes() {
    return type.parameterList();
  }

  /** How many parameters are required, not counting keywords. */
  public int requiredCount() {
    return parameters.required;
  }

  /** How many optional parameters follow the required ones. */
  public int optionalCount() {
    return parameters.optional;
  }

  /** Whether a parameter collects further positional arguments. */
  public boolean hasRest() {
    return parameters.hasRest;
  }

  /** Whether a call may give {@code count} arguments, all by position. */
  public boolean accepts(int count) {
    return parameters.accepts(count);
  }

  /** The type of a call with exactly these parameters: an {@code Object} receiver comes first. */
  public MethodType callType() {
    MethodType known = callType;
    if (known == null) {
      known = type.insertParameterTypes(0, Object.class);
      callType = known;
    }
    return known;
  }

  /**
   * Objective-C's type encoding, without offsets: {@code i@:d} takes a {@code double} and gives an
   * {@code int}.
   */
  public String encoding() {
    StringBuilder encoding = new StringBuilder(encoding(resultType())).append("@:");
    for (Class<?> parameter : type.parameterArray()) {
      encoding.append(encoding(parameter));
    }
    return encoding.toString();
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

  /** Whether the result and every required parameter is an {@code Object}. */
  boolean isUntyped() {
    for (int i = 0; i < parameters.required; i++) {
      if (type.parameterType(i) != Object.class) {
        return false;
      }
    }
    return type.returnType() == Object.class;
  }

  /** What a call with {@code count} arguments, which this accepts, sees of this signature. */
  Signature fixedTo(int count) {
    if (parameters.required == parameters.all.length) {
      return this;
    }
    Parameter[] fixed = Arrays.copyOf(parameters.all, count);
    Arrays.fill(fixed, parameters.required, count, Parameter.REQUIRED);
    MethodType fixedType = type.dropParameterTypes(parameters.required, parameters.all.length)
        .appendParameterTypes(Collections.nCopies(count - parameters.required, Object.class));
    return new Signature(fixedType, fixed, false);
  }

  /**
   * This signature for the same code, once the caller supplies the first {@code count} required
   * parameters. The first of those is self.
   */
  Signature dropLeading(int count) {
    Parameter[] others = Arrays.copyOfRange(parameters.all, count, parameters.all.length);
    return new Signature(
        type.dropParameterTypes(0, count),
        new Parameters(others, false, count == 0 ? null : parameters.all[0].name));
  }

  /** Whether types, names and defaults are the same. Defaults compare by identity. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Signature that
        && type.equals(that.type)
        && Arrays.equals(parameters.all, that.parameters.all);
  }

  @Override
  public int hashCode() {
    return type.hashCode() * 31 + Arrays.hashCode(parameters.all);
  }

  /** Such as {@code (int,Object?,Object...)String} or {@code (int x,key:,other:?,**,&)void}. */
  @Override
  public String toString() {
    List<String> parts = new ArrayList<>();
    for (int i = 0; i < parameters.all.length; i++) {
      parts.add(parameters.all[i].describe(type.parameterType(i)));
    }
    return "(" + String.join(",", parts) + ")" + resultType().getSimpleName();
  }

  /** This signature with {@code Object} for the result and for every required parameter. */
  Signature untyped() {
    MethodType erased = type.changeReturnType(Object.class);
    for (int i = 0; i < parameters.required; i++) {
      erased = erased.changeParameterType(i, Object.class);
    }
    return erased == type ? this : new Signature(erased, parameters.all, parameters.takesAnyCall);
  }
}
