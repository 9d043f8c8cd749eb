package dev.msgsend.marshal;

import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.lang.invoke.MethodHandles.identity;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodHandles.lookup;
import static java.lang.invoke.MethodType.methodType;
import static java.util.stream.Collectors.joining;

import dev.msgsend.Closure;
import dev.msgsend.DynObject;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.host.JavaConverter;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.Types;
import dev.msgsend.java.Choice;
import dev.msgsend.java.Member;
import dev.msgsend.java.Overloads;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses a Java member by the values of a call, carries them into it, and its result back. */
public final class Marshal {
  final RuntimeOptions options;

  private final @Nullable JavaConverter converter;

  /** Without a converter, dynamic objects are passed as they are. */
  public Marshal(RuntimeOptions options, @Nullable JavaConverter converter) {
    this.options = options;
    this.converter = converter;
    Overloads.initializeEarly();
  }

  /** What a call of type {@code call} means for these values. Both start with the receiver. */
  public Choice match(List<Member> members, MethodType call, @Nullable Object[] values) {
    return Overloads.choose(members, new Values(this, call, values));
  }

  /**
   * As {@link #match}, but always with a member.
   *
   * @throws IllegalArgumentException that names {@code send}, if none fits or there is no best one
   */
  Choice choose(String send, List<Member> members, MethodType call, @Nullable Object[] values) {
    Choice choice = match(members, call, values);
    if (choice.member() != null) {
      return choice;
    }
    Values given = new Values(this, call, values);
    throw new IllegalArgumentException(
        choice.rivals().isEmpty()
            ? send + " cannot take " + given + "; there is " + list(members)
            : send + " is ambiguous for " + given + "; name one of " + list(choice.rivals())
                + " in the selector");
  }

  /** Such as {@code remove(Object), remove(int)}. */
  public static String list(List<Member> members) {
    return members.stream().map(Member::toString).sorted().collect(joining(", "));
  }

  /** The value that overloads are chosen by: a dynamic object's peer, if it has one. */
  @Nullable
  Object seenByJava(@Nullable Object value) {
    return converter == null ? value : toJava(converter, Object.class, value);
  }

  /** Whether {@code value} is a dynamic object that can be passed as a {@code type}. */
  boolean converts(@Nullable Object value, Class<?> type) {
    return value instanceof DynObject object
        && (type.isInstance(object) || (converter != null && converter.canConvert(object, type)));
  }

  /**
   * How badly an object that {@linkplain #converts converts} to an interface would serve as it, by
   * a closure's signature or another object's methods. Zero is best.
   */
  int misfit(DynObject object, Class<?> type) {
    if (object instanceof Closure closure) {
      return ClosureFit.distance(closure.signature(), type);
    }
    return converter == null || converter.implementsAll(object, type) ? 0 : 1;
  }

  /**
   * Gives a member's handle, which takes a receiver first, the type of the call. If it
   * {@code collects}, the trailing arguments make its last. Errors name {@code method}.
   */
  public MethodHandle fit(MethodHandle member, boolean collects, MethodType call, String method) {
    MethodHandle handle = member;
    if (collects) {
      int trailing = call.parameterCount() - member.type().parameterCount() + 1;
      handle = member.asCollector(member.type().lastParameterType(), trailing);
    }
    MethodType between = call;
    @Nullable MethodHandle[] filters = new MethodHandle[call.parameterCount()];
    for (int i = 1; i < filters.length; i++) {
      Class<?> from = call.parameterType(i);
      MethodHandle filter = filter(from, handle.type().parameterType(i));
      if (filter != null) {
        filters[i] = filter.asType(methodType(Object.class, from));
        between = between.changeParameterType(i, Object.class);
      }
    }
    return filterArguments(Conversions.adapt(handle, between, method), 0, filters);
  }

  /** What Java's parameters take beyond those of a dynamic method, as {@code (Object)Object}. */
  private @Nullable MethodHandle filter(Class<?> from, Class<?> to) {
    MethodHandle filter = null;
    if (to != char.class
        && Types.isSubtype(char.class, to)
        && (from == char.class || from == Object.class)) {
      filter = Handles.find(lookup(), "widenChar");
    }
    if (Types.unboxed(to) == float.class && (from == double.class || from == Object.class)) {
      MethodHandle round = Handles.find(lookup(), "round");
      return filter == null ? round : filterReturnValue(filter, round);
    }
    return from == Object.class && isOpen(to) && converter != null
        ? insertArguments(Handles.find(lookup(), "toJava"), 0, converter, to)
        : filter;
  }

  /** A {@code (double)float} that rounds as a send does. Errors name {@code method}. */
  public static MethodHandle rounding(String method) {
    MethodHandle checked =
        Conversions.adapt(identity(float.class), methodType(float.class, Object.class), method);
    return filterReturnValue(Handles.find(lookup(), "round"), checked)
        .asType(methodType(float.class, double.class));
  }

  /** The handle, with a view or peer that it gives turned back into its object. */
  public MethodHandle unwrappingResult(MethodHandle handle) {
    MethodType type = handle.type();
    return isOpen(type.returnType())
        ? filterReturnValue(
            handle.asType(type.changeReturnType(Object.class)),
            new ResultSite(options.classLoader()).dynamicInvoker())
        : handle;
  }

  /**
   * For a method that looks its first argument up in a set or map: {@code call}, given that key in
   * the form in which the collection holds it. {@code collection} gives that for the receiver.
   */
  public static MethodHandle findingKeyAgain(
      Member member, MethodHandle call, MethodHandle collection) {
    MethodType type = call.type();
    if (type.parameterCount() < 2 || type.parameterType(1) != Object.class || !takesKey(member)) {
      return call;
    }
    MethodHandle held =
        filterArguments(Handles.find(lookup(), StandIns.class, "asHeldBy"), 0, collection);
    int[] order = IntStream.rangeClosed(-1, type.parameterCount() - 1).toArray();
    order[0] = 0; // The receiver goes to both.
    return MethodHandles.permuteArguments(
        MethodHandles.collectArguments(call, 1, held), type, order);
  }

  private static boolean takesKey(Member member) {
    return member.kind() == Member.Kind.METHOD
        && !member.isStatic()
        && !member.isVarArgs()
        && member.type().parameterType(0) == Object.class
        && !member.isOfObject()
        && !member.name().equals("containsValue")
        && member.declarations().stream()
            .anyMatch(each -> each.declarer() == Set.class || each.declarer() == Map.class);
  }

  /** A handle that throws {@link SecurityException}. */
  public static MethodHandle refusing(MethodType call, String reason) {
    return MethodHandles.foldArguments(
        MethodHandles.empty(call), Handles.find(lookup(), "refuse").bindTo(reason));
  }

  @SuppressWarnings("DoNotCallSuggester") // It is called through its handle.
  static void refuse(String reason) {
    throw new SecurityException(reason);
  }

  /** Whether a view or peer could be of this type. Primitive and array types count as final. */
  public static boolean isOpen(Class<?> type) {
    return !Modifier.isFinal(type.getModifiers());
  }

  static @Nullable Object toJava(JavaConverter converter, Class<?> type, @Nullable Object value) {
    return value instanceof DynObject object ? converter.toJava(object, type) : value;
  }

  /** Java widens a character to a number, which a send to a dynamic method does not. */
  static @Nullable Object widenChar(@Nullable Object value) {
    return value instanceof Character character ? (Object) (int) character : value;
  }

  /** The nearest {@code float}. A number that is too large for one is left to be refused. */
  static @Nullable Object round(@Nullable Object value) {
    return value instanceof Double number && Float.isFinite(number.floatValue())
        ? (Object) number.floatValue()
        : value;
  }
}
