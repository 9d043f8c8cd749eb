package dev.msgsend.internal;

import static dev.msgsend.internal.Types.boxed;
import static dev.msgsend.internal.Types.unboxed;
import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Converts between the types of a call and those of its method. A number converts when the other
 * type holds the same value, or when Java would widen it. A nil or missing result reads as zero; a
 * nil argument does not.
 */
public final class Conversions {
  private Conversions() {}

  /** Whether some value of type {@code from} can stand as a {@code to} without narrowing. */
  public static boolean isPossible(Class<?> from, Class<?> to) {
    if (from == to || widens(unboxed(from), unboxed(to))) {
      return true;
    }
    return Types.mayOverlap(boxed(from), boxed(to));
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
        adapted = filterArguments(adapted, i, converter(from, to, null, argument(i - 1, method)));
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
    Object converted = attempt(value, type);
    if (converted == null && !isA(value, type)) {
      throw mismatch(value, type, what.get());
    }
    return converted;
  }

  /** The same for an argument of {@code method}, or for its receiver if the index is negative. */
  public static @Nullable Object convertArgument(
      @Nullable Object value, Class<?> type, int index, String method) {
    Object converted = type == Object.class ? value : attempt(value, type);
    if (converted == null && !isA(value, type)) {
      throw mismatch(value, type, argument(index, method));
    }
    return converted;
  }

  /** The same for the result of {@code method}, which may be nil for any type. */
  public static @Nullable Object convertResult(
      @Nullable Object value, Class<?> type, String method) {
    if (type == Object.class) {
      return value;
    } else if (value == null || type == void.class) {
      return zero(type);
    }
    Object converted = attempt(value, type);
    if (converted == null) {
      throw mismatch(value, type, "the result of " + method);
    }
    return converted;
  }

  private static boolean isA(@Nullable Object value, Class<?> type) {
    return value == null ? !type.isPrimitive() : boxed(type).isInstance(value);
  }

  /** {@code value} as a {@code type}; null for nil, and for a value that does not convert. */
  public static @Nullable Object attempt(@Nullable Object value, Class<?> type) {
    if (isA(value, type)) {
      return value;
    }
    return value instanceof Number number ? renumber(number, unboxed(type)) : null;
  }

  private static String argument(int index, String method) {
    return (index < 0 ? "the receiver" : "argument " + index) + " of " + method;
  }

  /** Nil, zero or false. */
  public static @Nullable Object zero(Class<?> type) {
    return type.isPrimitive() && type != void.class
        ? Array.get(Array.newInstance(type, 1), 0)
        : null;
  }

  private static boolean isFree(Class<?> from, Class<?> to) {
    return from == to || to.isAssignableFrom(boxed(from)) || widens(from, to);
  }

  private static boolean widens(Class<?> from, Class<?> to) {
    return Types.rank(from) >= 0 && Types.rank(from) <= Types.rank(to);
  }

  private static MethodHandle converter(
      Class<?> from, Class<?> to, @Nullable Object nil, String what) {
    // The check only ever throws, so the JIT keeps what it knew about the value; coercion merges
    // two values.
    MethodHandle filter = unboxed(to).isPrimitive()
        ? insertArguments(
            Handles.find(MethodHandles.lookup(), "coerce"), 0, boxed(to), to, nil, what)
        : insertArguments(Handles.find(MethodHandles.lookup(), "check"), 0, to, what);
    return filter.asType(methodType(boxed(to), from)).asType(methodType(to, from));
  }

  static @Nullable Object coerce(
      Class<?> boxed, Class<?> to, @Nullable Object nil, String what, @Nullable Object value) {
    if (boxed.isInstance(value)) {
      return value;
    }
    Object given = value == null ? nil : value;
    Object converted = attempt(given, to);
    if (converted == null && !isA(given, to)) {
      throw mismatch(given, to, what);
    }
    return converted;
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
    if (Types.rank(from) < 0) {
      return null;
    }
    long value = number.longValue();
    boolean whole = Types.isWhole(from) || isWhole(number.doubleValue());
    if (to == double.class) {
      return number.doubleValue();
    } else if (to == float.class
        && (Types.isWhole(from)
            || Double.compare(number.floatValue(), number.doubleValue()) == 0)) {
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

  /** Whether a {@code long} holds the value. The cast gives 2^63 - 1 for anything from 2^63 up. */
  private static boolean isWhole(double value) {
    return value == (double) (long) value && value < 0x1p63;
  }

  private static ClassCastException mismatch(@Nullable Object value, Class<?> type, String what) {
    String found = value == null ? "nil" : Types.classOf(value).getSimpleName();
    String shown = value instanceof Number ? found + " " + value : found;
    return new ClassCastException(what + " must be " + type.getSimpleName() + ", not " + shown);
  }
}
