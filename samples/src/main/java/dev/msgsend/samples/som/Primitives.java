package dev.msgsend.samples.som;

import dev.msgsend.Implementation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the Java method behind a primitive. */
final class Primitives {
  private static final List<Class<?>> HOLDERS = List.of(
      ArrayPrimitives.class,
      BlockPrimitives.class,
      ClassPrimitives.class,
      DoublePrimitives.class,
      IntegerPrimitives.class,
      ObjectPrimitives.class,
      StringPrimitives.class,
      SystemPrimitives.class);

  private final Universe universe;
  private final Map<String, Method> methods = new HashMap<>();

  Primitives(Universe universe) {
    this.universe = universe;
    for (Class<?> holder : HOLDERS) {
      for (Method method : holder.getDeclaredMethods()) {
        Primitive primitive = method.getAnnotation(Primitive.class);
        if (primitive != null) {
          List.of(primitive.value()).forEach(name -> methods.put(name, method));
        }
      }
    }
  }

  Optional<Implementation> find(String holder, String selector) {
    String name = holder + ">>" + selector;
    return name.equals("Class>>new")
        ? Optional.of(Implementation.allocator())
        : Optional.ofNullable(methods.get(name)).map(this::implementation);
  }

  private Implementation implementation(Method method) {
    try {
      MethodHandle code = MethodHandles.lookup().unreflect(method);
      return Implementation.of(
          code.type().parameterType(0) == Universe.class ? code.bindTo(universe) : code);
    } catch (IllegalAccessException e) {
      throw new LinkageError("a primitive cannot be private: " + method, e);
    }
  }
}
