package dev.msgsend.bridge;

import dev.msgsend.DynMethod;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Selector;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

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

  /**
   * The object's method for a Java call with {@code count} arguments, if it has one. Where
   * selectors have no colons, a method may be meant for an overload of another length.
   */
  static @Nullable DynMethod methodFor(DynObject object, Selector selector, int count) {
    DynMethod method = object.isa().findMethod(selector).orElse(null);
    return method != null && method.signature().accepts(count) ? method : null;
  }

  private static Selector named(DynRuntime runtime, String name, int count) {
    Selector withColons = runtime.selector(name + ":".repeat(count));
    return withColons.arity().orElse(-1) == count ? withColons : runtime.selector(name);
  }
}
