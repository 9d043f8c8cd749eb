package dev.msgsend.internal;

import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Converts between the types of a call and those of its method. A number converts when the other
 * type holds the same value, or when Java would widen it. A nil or missing result reads as zero; a
 * nil argument does not.
 */
public final class Conversions {
  private static final MethodHandle COERCE = Handles.find(MethodHandles.lookup(), "coerce");
  private static final MethodHandle CHECK = Handles.find(MethodHandles.lookup(), "check");
  private static final List<Class<?>> WIDENING =
      List.of(byte.class, short.class, int.class, long.class, float.class, double.class);

  private Conversions() {}

  /** Whether some value of type {@code from} can stand as a {@code to} without narrowing. */
  public static boolean isPossible(Class<?> from, Class<?> to) {
    if (from == to || widens(unboxed(from), unboxed(to))) {
      return true;
    }
    Class<?> source = boxed(from);
    Class<?> target = boxed(to);
    return target.isAssignableFrom(source)
        || source.isAssignableFrom(target)
        || (source.isInterface() && !Modifier.isFinal(target.getModifiers()))
        || (target.isInterface() && !Modifier.isFinal(source.getModifiers()));
  }

  /**
   * Gives {@code handle}, which takes a receiver and arguments, the type {@code type}. Errors name
   * {@code method}.
   */
  public static MethodHandle adapt(MethodHandle handle, MethodType type, String method) {
    if (handle.type().equals(type)) {
      return handle;
    }
    MethodHandle adapted = handle;
    for (int i = 0; i < type.parameterCount(); i++) {
      Class<?> from = type.parameterType(i);
      Class<?> to = handle.type().parameterType(i);
      if (!isFree(from, to)) {
        String what = (i == 0 ? "the receiver" : "argument " + (i - 1)) + " of " + method;
        adapted = filterArguments(adapted, i, converter(from, to, null, what));
      }
    }
    Class<?> from = handle.type().returnType();
    Class<?> to = type.returnType();
    if (from != void.class && to != void.class && !isFree(from, to)) {
      adapted =
          filterReturnValue(adapted, converter(from, to, zero(to), "the result of " + method));
    }
    return adapted.asType(type);
  }

  /** {@code value} as a {@code type}, boxed if that is primitive. */
  public static @Nullable Object convert(
      @Nullable Object value, Class<?> type, Supplier<String> what) {
    if (value == null ? !type.isPrimitive() : boxed(type).isInstance(value)) {
      return value;
    }
    Object number = value instanceof Number n ? renumber(n, unboxed(type)) : null;
    if (number == null) {
      throw mismatch(value, type, what.get());
    }
    return number;
  }

  /** Nil, zero or false. */
  public static @Nullable Object zero(Class<?> type) {
    return type.isPrimitive() && type != void.class
        ? Array.get(Array.newInstance(type, 1), 0)
        : null;
  }

  /** The wrapper of a primitive type; any other type as it is. */
  public static Class<?> boxed(Class<?> type) {
    return type.isPrimitive() ? methodType(type).wrap().returnType() : type;
  }

  private static Class<?> unboxed(Class<?> type) {
    return type.isPrimitive() || type.getClassLoader() != null
        ? type
        : methodType(type).unwrap().returnType();
  }

  private static boolean isFree(Class<?> from, Class<?> to) {
    return from == to || to.isAssignableFrom(boxed(from)) || widens(from, to);
  }

  private static boolean widens(Class<?> from, Class<?> to) {
    return WIDENING.contains(from) && WIDENING.indexOf(from) <= WIDENING.indexOf(to);
  }

  private static MethodHandle converter(
      Class<?> from, Class<?> to, @Nullable Object nil, String what) {
    // The check only ever throws, so the JIT keeps what it knew about the value; coercion merges
    // two values.
    MethodHandle filter = unboxed(to).isPrimitive()
        ? insertArguments(COERCE, 0, boxed(to), to, nil, what)
        : insertArguments(CHECK, 0, to, what);
    return filter.asType(methodType(boxed(to), from)).asType(methodType(to, from));
  }

  static @Nullable Object coerce(
      Class<?> boxed, Class<?> to, @Nullable Object nil, String what, @Nullable Object value) {
    return boxed.isInstance(value) ? value : convert(value == null ? nil : value, to, () -> what);
  }

  static @Nullable Object check(Class<?> type, String what, @Nullable Object value) {
    try {
      return type.cast(value);
    } catch (ClassCastException unexplained) {
      throw mismatch(value, type, what);
    }
  }

  private static @Nullable Object renumber(Number number, Class<?> to) {
    Class<?> from = unboxed(number.getClass());
    if (!WIDENING.contains(from)) {
      return null;
    }
    boolean whole = widens(from, long.class);
    long value = number.longValue();
    if (to == double.class) {
      return number.doubleValue();
    } else if (to == float.class
        && (whole || Double.compare(number.floatValue(), number.doubleValue()) == 0)) {
      return number.floatValue();
    } else if (whole && to == long.class) {
      return value;
    } else if (whole && to == int.class && value == (int) value) {
      return (int) value;
    } else if (whole && to == short.class && value == (short) value) {
      return (short) value;
    } else if (whole && to == byte.class && value == (byte) value) {
      return (byte) value;
    }
    return null;
  }

  private static ClassCastException mismatch(@Nullable Object value, Class<?> type, String what) {
    String found = value == null ? "nil" : value.getClass().getSimpleName();
    String shown = value instanceof Number ? found + " " + value : found;
    return new ClassCastException(what + " must be " + type.getSimpleName() + ", not " + shown);
  }
}
