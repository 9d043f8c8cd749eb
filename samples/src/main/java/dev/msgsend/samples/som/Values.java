package dev.msgsend.samples.som;

import dev.msgsend.DynArray;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Converts between SOM's values and Java's, and refuses a value of the wrong kind. */
final class Values {
  private Values() {}

  static Object shrink(BigInteger value) {
    return value.bitLength() < Long.SIZE ? value.longValue() : value;
  }

  static Object truncate(double value) {
    if (Math.abs(value) < 0x1p63) {
      return (long) value;
    } else if (!Double.isFinite(value)) {
      throw SomError.expected("a finite number", value);
    }
    return shrink(new BigDecimal(value).toBigInteger());
  }

  static double toDouble(@Nullable Object value) {
    if (value instanceof Double number) {
      return number;
    } else if (value instanceof Long number) {
      return (double) number;
    } else if (value instanceof Number number) {
      return number.doubleValue();
    }
    throw SomError.expected("a number", value);
  }

  /** An integer that must lie in a range. */
  static int within(@Nullable Object value, int least, int most, String what) {
    if (value instanceof Long number && number >= least && number <= most) {
      return (int) (long) number;
    }
    throw outside(value, least, most, what);
  }

  private static SomError outside(@Nullable Object value, int least, int most, String what) {
    return SomError.expected(what + " from " + least + " to " + most, value);
  }

  /** SOM counts from 1, and Java from 0. */
  static int slot(@Nullable Object index, int length) {
    return within(index, 1, length, "an index") - 1;
  }

  static String text(@Nullable Object value) {
    if (value instanceof String string) {
      return string;
    } else if (value instanceof Symbol symbol) {
      return symbol.text;
    }
    throw SomError.expected("a String", value);
  }

  static String symbolText(@Nullable Object value) {
    if (value instanceof Symbol symbol) {
      return symbol.text;
    }
    throw SomError.expected("a Symbol", value);
  }

  static @Nullable Object[] elements(@Nullable Object value) {
    if (value instanceof DynArray array) {
      return array.toArray();
    } else if (value instanceof Mirror[] methods) {
      return methods;
    }
    throw SomError.expected("an Array", value);
  }
}
