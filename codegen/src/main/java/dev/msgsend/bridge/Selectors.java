package dev.msgsend.bridge;

import dev.msgsend.DynRuntime;
import dev.msgsend.Selector;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.Collectors;

/** The selectors that stand for a Java method. */
final class Selectors {
  private Selectors() {}

  /** The annotated selector, or the one that the method shares with its overloads. */
  static Selector of(DynRuntime runtime, Method method) {
    Sends annotation = method.getAnnotation(Sends.class);
    int count = method.getParameterCount();
    if (annotation == null) {
      return named(runtime, method.getName(), count);
    }
    Selector selector = runtime.selector(annotation.value());
    if (selector.arity().orElse(count) != count) {
      throw new IllegalArgumentException(method.getDeclaringClass().getName() + "."
          + method.getName() + " has " + count + " parameter(s), but its selector " + selector
          + " takes " + selector.arity().orElseThrow());
    }
    return selector;
  }

  /** The selector for this overload alone, such as {@code write(int):}. */
  static Selector ofOverload(DynRuntime runtime, Method method) {
    String parameters = Arrays.stream(method.getParameterTypes())
        .map(Class::getSimpleName)
        .collect(Collectors.joining(",", "(", ")"));
    return named(runtime, method.getName() + parameters, method.getParameterCount());
  }

  private static Selector named(DynRuntime runtime, String name, int count) {
    Selector withColons = runtime.selector(name + ":".repeat(count));
    return withColons.arity().orElse(-1) == count ? withColons : runtime.selector(name);
  }
}
