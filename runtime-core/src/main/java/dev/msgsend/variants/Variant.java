package dev.msgsend.variants;

import dev.msgsend.internal.Types;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One typed variant. It takes self and then the arguments. */
public final class Variant {
  public final Method method;

  /** Whether a later variant has the same parameters, and so stands behind this one. */
  public final boolean isNarrow;

  private final Class<?>[] types;
  private final Class<?>[] boxed;

  private Variant(Method method, boolean isNarrow) {
    this.method = method;
    this.isNarrow = isNarrow;
    this.types = method.getParameterTypes();
    this.boxed = new Class<?>[types.length];
    for (int i = 0; i < types.length; i++) {
      boxed[i] = Types.boxed(types[i]);
    }
  }

  /** Those of the methods that take {@code count} values. */
  public static List<Variant> taking(List<Method> methods, int count) {
    List<Variant> variants = new ArrayList<>();
    for (int i = 0; i < methods.size(); i++) {
      Method method = methods.get(i);
      if (method.getParameterCount() == count) {
        boolean isNarrow =
            i + 1 < methods.size() && Variants.takeTheSame(method, methods.get(i + 1));
        variants.add(new Variant(method, isNarrow));
      }
    }
    return variants;
  }

  public int count() {
    return types.length;
  }

  /** The type of a parameter, as it is declared. */
  public Class<?> type(int index) {
    return types[index];
  }

  /** The class that a value must be an instance of. {@code Object} takes nil too. */
  public Class<?> boxedType(int index) {
    return boxed[index];
  }

  boolean fits(@Nullable Object[] values) {
    for (int i = 0; i < boxed.length; i++) {
      if (boxed[i] != Object.class && !boxed[i].isInstance(values[i])) {
        return false;
      }
    }
    return true;
  }

  /** Calls by reflection, which has nothing to set up. */
  @Nullable
  Object call(@Nullable Object[] values) throws InvocationTargetException {
    try {
      Object result = method.invoke(null, values);
      // Reflection makes a new box of a primitive, and booleans are compared by identity.
      return method.getReturnType() == boolean.class ? Boolean.valueOf((Boolean) result) : result;
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot call the variant " + method, e);
    }
  }

  MethodHandle handle() {
    try {
      Variant.class.getModule().addReads(method.getDeclaringClass().getModule());
      return MethodHandles.lookup().unreflect(method).asFixedArity();
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot call the variant " + method, e);
    }
  }
}
