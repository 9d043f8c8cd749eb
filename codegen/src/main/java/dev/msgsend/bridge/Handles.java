package dev.msgsend.bridge;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Arrays;

/** Finds the methods that generated code calls, and lets exceptions through. */
final class Handles {
  private Handles() {}

  /** The method called {@code name} that has the fewest parameters. */
  static Method method(Class<?> owner, String name) {
    return Arrays.stream(owner.getDeclaredMethods())
        .filter(method -> method.getName().equals(name))
        .min((a, b) -> a.getParameterCount() - b.getParameterCount())
        .orElseThrow();
  }

  static MethodHandle find(Class<?> owner, String name) {
    try {
      return MethodHandles.lookup().unreflect(method(owner, name));
    } catch (IllegalAccessException e) {
      throw new LinkageError(name, e);
    }
  }

  /** Throws {@code thrown} as it is, checked or not. Write {@code throw rethrow(e)}. */
  static AssertionError rethrow(Throwable thrown) {
    return Handles.<RuntimeException>unchecked(thrown);
  }

  @SuppressWarnings("unchecked")
  private static <T extends Throwable> AssertionError unchecked(Throwable thrown) throws T {
    throw (T) thrown;
  }
}
