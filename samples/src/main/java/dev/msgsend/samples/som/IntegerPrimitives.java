package dev.msgsend.samples.som;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An integer is a {@code Long} whenever it fits one. Each operation starts with that case and is
 * short, so that the JIT inlines it and can drop the boxes. Overflow is a test, because the JIT
 * drops a branch that is never taken but keeps every catch clause.
 */
final class IntegerPrimitives {
  private static final int MAX_SHIFT = 1 << 24;

  private IntegerPrimitives() {}

  @Primitive("Integer>>+")
  static Object plus(Object self, @Nullable Object other) {
    if (self instanceof Long a && other instanceof Long b) {
      long sum = a + b;
      if (((a ^ sum) & (b ^ sum)) >= 0) {
        return box(sum);
      }
    }
    return mixed(self, other, BigInteger::add, (a, b) -> a + b);
  }

  @Primitive("Integer>>-")
  static Object minus(Object self, @Nullable Object other) {
    if (self instanceof Long a && other instanceof Long b) {
      long difference = a - b;
      if (((a ^ b) & (a ^ difference)) >= 0) {
        return box(difference);
      }
    }
    return mixed(self, other, BigInteger::subtract, (a, b) -> a - b);
  }

  @Primitive("Integer>>*")
  static Object times(Object self, @Nullable Object other) {
    if (self instanceof Long a && other instanceof Long b) {
      long product = a * b;
      if (Math.multiplyHigh(a, b) == product >> 63) {
        return box(product);
      }
    }
    return mixed(self, other, BigInteger::multiply, (a, b) -> a * b);
  }

  @Primitive("Integer>>/")
  static Object quotient(Object self, @Nullable Object other) {
    if (self instanceof Long a && other instanceof Long b && b > 0) {
      return box(a / b);
    }
    Object result = mixed(self, divisor(other), BigInteger::divide, (a, b) -> a / b);
    return result instanceof Double fraction ? truncate(fraction) : result;
  }

  @Primitive("Integer>>%")
  static Object modulo(Object self, @Nullable Object other) {
    if (self instanceof Long a && other instanceof Long b && b != 0) {
      return box(Math.floorMod((long) a, (long) b));
    }
    return mixed(
        self, divisor(other), (a, b) -> a.remainder(b).add(b).remainder(b), (a, b) -> a % b);
  }

  @Primitive("Integer>>rem:")
  static Object remainder(Object self, @Nullable Object other) {
    if (self instanceof Long a && other instanceof Long b && b != 0) {
      return box(a % b);
    }
    return mixed(self, divisor(other), BigInteger::remainder, (a, b) -> a % b);
  }

  @Primitive("Integer>>&")
  static Object and(Object self, @Nullable Object other) {
    return self instanceof Long a && other instanceof Long b
        ? box(a & b)
        : shrink(big(self).and(big(other)));
  }

  @Primitive("Integer>>bitXor:")
  static Object xor(Object self, @Nullable Object other) {
    return self instanceof Long a && other instanceof Long b
        ? box(a ^ b)
        : shrink(big(self).xor(big(other)));
  }

  @Primitive("Integer>><<")
  static Object shiftLeft(Object self, @Nullable Object other) {
    int distance = distance(other);
    if (self instanceof Long a && distance < Long.SIZE && (a << distance) >> distance == a) {
      return box(a << distance);
    }
    return shrink(big(self).shiftLeft(distance));
  }

  @Primitive("Integer>>>>>")
  static Object shiftRight(Object self, @Nullable Object other) {
    int distance = distance(other);
    if (self instanceof Long a) {
      return box(distance < Long.SIZE ? a >>> distance : 0);
    }
    return shrink(big(self).shiftRight(distance));
  }

  @Primitive("Integer>>abs")
  static Object abs(Object self) {
    return self instanceof Long a && a != Long.MIN_VALUE
        ? box(Math.abs(a))
        : shrink(big(self).abs());
  }

  @Primitive("Integer>>sqrt")
  static Object sqrt(Object self) {
    BigInteger square = big(self);
    BigInteger root = square.abs().sqrt();
    return root.multiply(root).equals(square)
        ? shrink(root)
        : (Object) Math.sqrt(square.doubleValue());
  }

  @Primitive("Integer>>atRandom")
  static Object atRandom(Object self) {
    BigDecimal fraction = BigDecimal.valueOf(ThreadLocalRandom.current().nextDouble());
    return shrink(new BigDecimal(big(self)).multiply(fraction).toBigInteger());
  }

  @Primitive({"Integer>>=", "Integer>>=="})
  static Object equal(Object self, @Nullable Object other) {
    if (self instanceof Long a && other instanceof Long b) {
      return (long) a == b;
    }
    return other instanceof Number && compare(self, other) == 0;
  }

  @Primitive("Integer>><")
  static Object less(Object self, @Nullable Object other) {
    return self instanceof Long a && other instanceof Long b ? a < b : compare(self, other) < 0;
  }

  @Primitive("Integer>><=")
  static Object atMost(Object self, @Nullable Object other) {
    return self instanceof Long a && other instanceof Long b ? a <= b : compare(self, other) <= 0;
  }

  @Primitive("Integer>>>")
  static Object greater(Object self, @Nullable Object other) {
    return self instanceof Long a && other instanceof Long b ? a > b : compare(self, other) > 0;
  }

  @Primitive("Integer>>>=")
  static Object atLeast(Object self, @Nullable Object other) {
    return self instanceof Long a && other instanceof Long b ? a >= b : compare(self, other) >= 0;
  }

  @Primitive("Integer>>asString")
  static String asString(Object self) {
    return self instanceof Long ? self.toString() : big(self).toString();
  }

  @Primitive("Integer>>as32BitSignedValue")
  static Object asSigned(Number self) {
    return box(self.intValue());
  }

  @Primitive("Integer>>as32BitUnsignedValue")
  static Object asUnsigned(Number self) {
    return box(Integer.toUnsignedLong(self.intValue()));
  }

  @Primitive("Integer class>>fromString:")
  static Object fromString(Object self, @Nullable Object text) {
    try {
      return shrink(new BigInteger(StringPrimitives.text(text)));
    } catch (NumberFormatException e) {
      throw SomError.expected("the digits of an integer", text);
    }
  }

  /**
   * Not {@code Long.valueOf}: that gives a cached box or a new one, and where two objects meet the
   * JIT can remove neither.
   */
  @SuppressWarnings({"removal", "BoxedPrimitiveConstructor"})
  static Object box(long value) {
    return new Long(value);
  }

  static Object shrink(BigInteger value) {
    return value.bitLength() < Long.SIZE ? box(value.longValue()) : value;
  }

  static Object truncate(double value) {
    if (Math.abs(value) < 0x1p63) {
      return box((long) value);
    } else if (!Double.isFinite(value)) {
      throw SomError.expected("a finite number", value);
    }
    return shrink(new BigDecimal(value).toBigInteger());
  }

  /** An integer that must lie in a range, such as an index. */
  static int within(@Nullable Object value, int least, int most, String what) {
    if (value instanceof Long number && number >= least && number <= most) {
      return (int) (long) number;
    }
    throw outside(value, least, most, what);
  }

  private static SomError outside(@Nullable Object value, int least, int most, String what) {
    return SomError.expected(what + " from " + least + " to " + most, value);
  }

  private static int distance(@Nullable Object value) {
    return within(value, 0, MAX_SHIFT, "a shift");
  }

  private static @Nullable Object divisor(@Nullable Object value) {
    if (DoublePrimitives.asDouble(value) == 0) {
      throw new SomError("division by zero");
    }
    return value;
  }

  /** The sign of the difference, or NaN, which fails every comparison. */
  private static double compare(Object self, @Nullable Object other) {
    return other instanceof Double b
        ? DoublePrimitives.asDouble(self) - b
        : big(self).compareTo(big(other));
  }

  private static Object mixed(
      Object self,
      @Nullable Object other,
      BinaryOperator<BigInteger> whole,
      DoubleBinaryOperator fractional) {
    if (other instanceof Double b) {
      return fractional.applyAsDouble(DoublePrimitives.asDouble(self), b);
    }
    return shrink(whole.apply(big(self), big(other)));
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
