package dev.msgsend.internal;

import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodHandles.permuteArguments;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the tests of an inline cache. Every kind of site gets its chain here. */
public final class GuardChain {
  /**
   * One way through a site.
   *
   * @param guard a test of some leading arguments of the call, or null if every call passes
   * @param target what a call that passes runs; it has the type of the site
   */
  public record Case(@Nullable MethodHandle guard, MethodHandle target) {}

  private GuardChain() {}

  /** A handle that runs the first case whose guard passes, or else {@code fallback}. */
  public static MethodHandle of(List<Case> cases, MethodHandle fallback) {
    List<Class<?>> parameters = fallback.type().parameterList();
    MethodHandle chain = fallback;
    for (int i = cases.size() - 1; i >= 0; i--) {
      MethodHandle guard = cases.get(i).guard();
      MethodHandle target = cases.get(i).target();
      if (guard == null) {
        chain = target;
      } else {
        List<Class<?>> tested = parameters.subList(0, guard.type().parameterCount());
        chain = guardWithTest(guard.asType(methodType(boolean.class, tested)), target, chain);
      }
    }
    return chain;
  }

  /** A test that is {@code first} and then {@code second}, which have one type. */
  public static MethodHandle both(MethodHandle first, MethodHandle second) {
    MethodHandle never = MethodHandles.empty(first.type());
    return guardWithTest(first, second, never);
  }

  /** A test of the Java type. It is an intrinsic, which also tells the JIT that type. */
  public static MethodHandle instanceOf(Class<?> type) {
    return Handles.find(MethodHandles.lookup(), Class.class, "isInstance").bindTo(type);
  }

  /** A test that its argument is {@code expected} itself. */
  public static MethodHandle identical(@Nullable Object expected) {
    return Handles.find(MethodHandles.lookup(), "isSame").bindTo(expected);
  }

  static boolean isSame(@Nullable Object expected, @Nullable Object value) {
    return value == expected;
  }

  /** A handle of {@code type} that gives {@code handle} its parameters at these positions. */
  public static MethodHandle on(MethodHandle handle, MethodType type, int... positions) {
    Class<?>[] taken = new Class<?>[positions.length];
    boolean isAll = positions.length == type.parameterCount();
    for (int i = 0; i < taken.length; i++) {
      taken[i] = type.parameterType(positions[i]);
      isAll &= positions[i] == i;
    }
    MethodHandle typed = handle.asType(methodType(type.returnType(), taken));
    return isAll ? typed : permuteArguments(typed, type, positions);
  }
}
