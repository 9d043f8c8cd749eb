package dev.msgsend.samples.som;

import static dev.msgsend.samples.som.Values.shrink;
import static dev.msgsend.samples.som.Values.text;
import static dev.msgsend.samples.som.Values.toDouble;
import static dev.msgsend.samples.som.Values.truncate;
import static dev.msgsend.samples.som.Values.within;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * An integer is a {@code Long} whenever it fits one. A typed overload declines by throwing, as it
 * does on overflow or division by zero, and the general one then runs instead.
 */
public final class IntegerPrimitives {
  private static final int MAX_SHIFT = 1 << 24;

  private IntegerPrimitives() {}

  public static long plus(long self, long other) {
    return Math.addExact(self, other);
  }

  public static Object plus(Object self, @Nullable Object other) {
    return other instanceof Double b ? toDouble(self) + b : shrink(big(self).add(big(other)));
  }

  public static long minus(long self, long other) {
    return Math.subtractExact(self, other);
  }

  public static Object minus(Object self, @Nullable Object other) {
    return other instanceof Double b ? toDouble(self) - b : shrink(big(self).subtract(big(other)));
  }

  /** Products often overflow, so this is narrow: a site where one has stops paying for a throw. */
  public static long times$long(long self, long other) {
    return Math.multiplyExact(self, other);
  }

  public static Object times(long self, long other) {
    boolean fits = Math.multiplyHigh(self, other) == (self * other) >> 63;
    return fits ? self * other : big(self).multiply(big(other));
  }

  public static double times(long self, double other) {
    return (double) self * other;
  }

  public static Object times(Object self, @Nullable Object other) {
    return other instanceof Double b ? toDouble(self) * b : shrink(big(self).multiply(big(other)));
  }

  public static long divide(long self, long other) {
    return other == -1 ? Math.negateExact(self) : self / other;
  }

  public static Object divide(Object self, @Nullable Object other) {
    return divisor(other) instanceof Double b
        ? truncate(toDouble(self) / b)
        : shrink(big(self).divide(big(other)));
  }

  public static Object ratio(Object self, @Nullable Object other) {
    return toDouble(self) / toDouble(other);
  }

  public static long modulo(long self, long other) {
    return Math.floorMod(self, other);
  }

  public static Object modulo(Object self, @Nullable Object other) {
    return rem(other instanceof Double ? self : plus(rem(self, other), other), other);
  }

  public static long rem(long self, long other) {
    return self % other;
  }

  public static Object rem(Object self, @Nullable Object other) {
    return divisor(other) instanceof Double b
        ? toDouble(self) % b
        : shrink(big(self).remainder(big(other)));
  }

  public static long and(long self, long other) {
    return self & other;
  }

  public static Object and(Object self, @Nullable Object other) {
    return shrink(big(self).and(big(other)));
  }

  public static long bitXor(long self, long other) {
    return self ^ other;
  }

  public static Object bitXor(Object self, @Nullable Object other) {
    return shrink(big(self).xor(big(other)));
  }

  public static long shiftLeft$long(long self, long other) {
    return Math.multiplyExact(self, 1L << Objects.checkIndex(other, Long.SIZE - 1));
  }

  public static Object shiftLeft(long self, long other) {
    boolean fits = distance(other) < Long.SIZE && (self << other) >> other == self;
    return fits ? self << other : shiftLeft((Object) self, other);
  }

  public static Object shiftLeft(Object self, @Nullable Object other) {
    return shrink(big(self).shiftLeft(distance(other)));
  }

  public static long shiftRight(long self, long other) {
    return Objects.checkIndex(other, MAX_SHIFT + 1) < Long.SIZE ? self >>> other : 0;
  }

  public static Object shiftRight(Object self, @Nullable Object other) {
    return shrink(big(self).shiftRight(distance(other)));
  }

  public static long abs(long self) {
    return Math.absExact(self);
  }

  public static Object abs(Object self) {
    return shrink(big(self).abs());
  }

  public static Object sqrt(Object self) {
    BigInteger square = big(self);
    BigInteger root = square.abs().sqrt();
    return root.multiply(root).equals(square)
        ? shrink(root)
        : (Object) Math.sqrt(square.doubleValue());
  }

  public static Object atRandom(Object self) {
    BigDecimal fraction = BigDecimal.valueOf(ThreadLocalRandom.current().nextDouble());
    return shrink(new BigDecimal(big(self)).multiply(fraction).toBigInteger());
  }

  public static boolean equal(long self, long other) {
    return self == other;
  }

  public static Object equal(Object self, @Nullable Object other) {
    return other instanceof Number && compare(self, other) == 0;
  }

  public static boolean less(long self, long other) {
    return self < other;
  }

  public static Object less(Object self, @Nullable Object other) {
    return compare(self, other) < 0;
  }

  public static boolean atMost(long self, long other) {
    return self <= other;
  }

  public static Object atMost(Object self, @Nullable Object other) {
    return compare(self, other) <= 0;
  }

  public static boolean greater(long self, long other) {
    return self > other;
  }

  public static Object greater(Object self, @Nullable Object other) {
    return compare(self, other) > 0;
  }

  public static boolean atLeast(long self, long other) {
    return self >= other;
  }

  public static Object atLeast(Object self, @Nullable Object other) {
    return compare(self, other) >= 0;
  }

  public static Object asDouble(Object self) {
    return toDouble(self);
  }

  public static String asString(Object self) {
    return self instanceof Long ? self.toString() : big(self).toString();
  }

  public static Object as32BitSignedValue(Number self) {
    return (long) self.intValue();
  }

  public static Object as32BitUnsignedValue(Number self) {
    return Integer.toUnsignedLong(self.intValue());
  }

  public static Object classFromString(Object self, @Nullable Object text) {
    try {
      return shrink(new BigInteger(text(text)));
    } catch (NumberFormatException e) {
      throw SomError.expected("the digits of an integer", text);
    }
  }

  private static int distance(@Nullable Object value) {
    return within(value, 0, MAX_SHIFT, "a shift");
  }

  private static @Nullable Object divisor(@Nullable Object value) {
    if (toDouble(value) == 0) {
      throw new SomError("division by zero");
    }
    return value;
  }

  /** The sign of the difference, or NaN, which fails every comparison. */
  private static double compare(Object self, @Nullable Object other) {
    return other instanceof Double b ? toDouble(self) - b : big(self).compareTo(big(other));
  }

  private static BigInteger big(@Nullable Object value) {
    if (value instanceof Long small) {
      return BigInteger.valueOf(small);
    } else if (value instanceof BigInteger big) {
      return big;
    }
    throw SomError.expected("an Integer", value);
  }
}
