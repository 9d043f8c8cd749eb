package dev.msgsend.codegen.ir;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Types;
import org.jspecify.annotations.Nullable;

/** What {@link Opcode#MOVE} does to a value. The rules are those of Java's casts. */
public final class Casts {
  private Casts() {}

  /** Whether the conversion can fail. */
  public static boolean mayThrow(Class<?> from, Class<?> to) {
    return !from.isPrimitive() && !to.isAssignableFrom(from);
  }

  /** Whether the conversion of this value gives a result. */
  public static boolean succeeds(@Nullable Object value, Class<?> from, Class<?> to) {
    if (!mayThrow(from, to)) {
      return true;
    }
    return to.isPrimitive()
        ? Types.boxed(held(from, to)).isInstance(value)
        : value == null || to.isInstance(value);
  }

  /** The primitive type that a value of type {@code from} is read as, on its way to {@code to}. */
  public static Class<?> held(Class<?> from, Class<?> to) {
    return Types.unboxed(from).isPrimitive() ? Types.unboxed(from) : to;
  }

  /** How many JVM slots a value takes. */
  public static int slots(Class<?> type) {
    return type == long.class || type == double.class ? 2 : 1;
  }

  /** The value as compiled code would box it, if its type is primitive; otherwise the value. */
  public static @Nullable Object boxAnew(@Nullable Object value, Class<?> type) {
    return type.isPrimitive() ? convert(value, type, type) : value;
  }

  /** Converts a value, which is boxed if its type is primitive. */
  public static @Nullable Object convert(@Nullable Object value, Class<?> from, Class<?> to) {
    if (!to.isPrimitive()) {
      return to.cast(value);
    }
    // The usual cases, for the interpreter's sake.
    if (to == long.class && value instanceof Long number) {
      return Long.valueOf(number.longValue());
    } else if (to == double.class && value instanceof Double number) {
      return Double.valueOf(number.doubleValue());
    } else if (to == boolean.class && value instanceof Boolean) {
      return value;
    }
    Object checked = Types.boxed(held(from, to)).cast(requireNonNull(value, "cannot unbox nil"));
    return to == boolean.class ? checked : number(checked, to);
  }

  private static Object number(Object value, Class<?> to) {
    Number number = value instanceof Character c ? Integer.valueOf(c) : (Number) value;
    return switch (to.getName()) {
      case "byte" -> Byte.valueOf(number.byteValue());
      case "short" -> Short.valueOf(number.shortValue());
      case "char" -> Character.valueOf((char) number.intValue());
      case "int" -> Integer.valueOf(number.intValue());
      case "long" -> Long.valueOf(number.longValue());
      case "float" -> Float.valueOf(number.floatValue());
      default -> Double.valueOf(number.doubleValue());
    };
  }
}
