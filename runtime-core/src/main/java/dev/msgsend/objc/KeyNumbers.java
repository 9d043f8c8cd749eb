package dev.msgsend.objc;

import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Numbers as keys see them: of any type, with the booleans as 0 and 1. They are converted for a
 * setter, and added and compared for the {@link CollectionOperators}.
 */
final class KeyNumbers {
  private KeyNumbers() {}

  static boolean isNumber(Object value) {
    return value instanceof Boolean || (value instanceof Number && JavaObjects.isValue(value));
  }

  private static Number number(Object value) {
    return value instanceof Boolean truth ? (Number) (truth ? 1 : 0) : (Number) value;
  }

  /**
   * The value for a key of {@code type}. A number is converted as C does it, unless it lies outside
   * the type's range. Then, like any other value, it is left for the setter to refuse.
   */
  static @Nullable Object convert(@Nullable Object value, Class<?> type) {
    if (value == null || Types.boxed(type).isInstance(value) || !isNumber(value)) {
      return value;
    }
    Number number = number(value);
    Class<?> wanted = Types.unboxed(type);
    Object converted = null;
    if (wanted == boolean.class) {
      converted = !isFinite(number) || exactly(number).signum() != 0;
    } else if (wanted == Number.class) {
      converted = number;
    } else if (wanted == double.class || wanted == float.class) {
      Number near =
          wanted == float.class ? (Number) number.floatValue() : (Number) number.doubleValue();
      converted = isFinite(near) == isFinite(number) ? near : null;
    } else if (wanted == BigDecimal.class && isFinite(number)) {
      converted = isFloating(number) ? new BigDecimal(number.toString()) : exactly(number);
    } else if (wanted == BigInteger.class && isFinite(number)) {
      converted = exactly(number).toBigInteger();
    } else if (wanted.isPrimitive() && Math.abs(number.doubleValue()) <= 0x1p63) {
      converted = toWhole(number, wanted);
    }
    return converted != null ? converted : value;
  }

  private static @Nullable Object toWhole(Number number, Class<?> type) {
    long whole = number.longValue();
    if (!(number instanceof Long)
        && Math.abs(number.doubleValue()) == 0x1p63
        && exactly(number).toBigInteger().bitLength() >= Long.SIZE) {
      return null;
    }
    return type != char.class
        ? Conversions.attempt(whole, type)
        : whole == (char) whole ? (Object) (char) whole : null;
  }

  /**
   * A {@code Double} if any term is floating, else a {@code BigDecimal} if any term is one, else a
   * {@code Long}, or a {@code BigInteger} if that is too small.
   */
  static Number sum(List<Object> terms, KeyPath path) {
    BigDecimal exact = BigDecimal.ZERO;
    double floating = 0;
    boolean anyFloating = false;
    boolean anyDecimal = false;
    for (Object term : terms) {
      if (!isNumber(term)) {
        throw new ClassCastException(
            path + " needs numbers, not " + term.getClass().getSimpleName());
      }
      Number number = number(term);
      if (isFloating(number)) {
        floating += number.doubleValue();
        anyFloating = true;
      } else {
        exact = exact.add(exactly(number));
        anyDecimal |= number instanceof BigDecimal;
      }
    }
    if (anyFloating) {
      return floating + exact.doubleValue();
    } else if (anyDecimal) {
      return exact;
    }
    BigInteger whole = exact.toBigInteger();
    return whole.bitLength() < Long.SIZE ? (Number) whole.longValue() : whole;
  }

  static int compare(Object first, Object second) {
    Number one = number(first);
    Number other = number(second);
    return isFinite(one) && isFinite(other)
        ? exactly(one).compareTo(exactly(other))
        : Double.compare(one.doubleValue(), other.doubleValue());
  }

  private static boolean isFloating(Number number) {
    return number instanceof Double || number instanceof Float;
  }

  private static boolean isFinite(Number number) {
    return !isFloating(number) || Double.isFinite(number.doubleValue());
  }

  private static BigDecimal exactly(Number number) {
    if (number instanceof BigDecimal decimal) {
      return decimal;
    } else if (number instanceof BigInteger whole) {
      return new BigDecimal(whole);
    }
    return isFloating(number)
        ? new BigDecimal(number.doubleValue())
        : BigDecimal.valueOf(number.longValue());
  }
}
