package dev.msgsend.samples.som;

import static dev.msgsend.samples.som.Values.text;
import static dev.msgsend.samples.som.Values.toDouble;
import static dev.msgsend.samples.som.Values.truncate;

import org.jspecify.annotations.Nullable;

/** IEEE 754 arithmetic. An integer operand is converted first. */
public final class DoublePrimitives {
  private DoublePrimitives() {}

  public static Object plus(Object self, @Nullable Object other) {
    return toDouble(self) + toDouble(other);
  }

  public static double plus(double self, double other) {
    return self + other;
  }

  public static double plus(double self, long other) {
    return self + (double) other;
  }

  public static Object minus(Object self, @Nullable Object other) {
    return toDouble(self) - toDouble(other);
  }

  public static double minus(double self, double other) {
    return self - other;
  }

  public static double minus(double self, long other) {
    return self - (double) other;
  }

  public static Object times(Object self, @Nullable Object other) {
    return toDouble(self) * toDouble(other);
  }

  public static double times(double self, double other) {
    return self * other;
  }

  public static double times(double self, long other) {
    return self * (double) other;
  }

  public static Object ratio(Object self, @Nullable Object other) {
    return toDouble(self) / toDouble(other);
  }

  public static double ratio(double self, double other) {
    return self / other;
  }

  public static double ratio(double self, long other) {
    return self / (double) other;
  }

  public static Object modulo(Object self, @Nullable Object other) {
    return toDouble(self) % toDouble(other);
  }

  public static Object equal(Object self, @Nullable Object other) {
    return other instanceof Number && toDouble(self) == toDouble(other);
  }

  public static boolean equal(double self, double other) {
    return self == other;
  }

  public static Object less(Object self, @Nullable Object other) {
    return toDouble(self) < toDouble(other);
  }

  public static boolean less(double self, double other) {
    return self < other;
  }

  public static boolean less(double self, long other) {
    return self < (double) other;
  }

  public static Object atMost(Object self, @Nullable Object other) {
    return toDouble(self) <= toDouble(other);
  }

  public static boolean atMost(double self, double other) {
    return self <= other;
  }

  public static Object greater(Object self, @Nullable Object other) {
    return toDouble(self) > toDouble(other);
  }

  public static boolean greater(double self, double other) {
    return self > other;
  }

  public static Object atLeast(Object self, @Nullable Object other) {
    return toDouble(self) >= toDouble(other);
  }

  public static boolean atLeast(double self, double other) {
    return self >= other;
  }

  public static Object sqrt(Object self) {
    return Math.sqrt(toDouble(self));
  }

  public static double sqrt(double self) {
    return Math.sqrt(self);
  }

  public static Object sin(Object self) {
    return Math.sin(toDouble(self));
  }

  public static double sin(double self) {
    return Math.sin(self);
  }

  public static Object cos(Object self) {
    return Math.cos(toDouble(self));
  }

  public static double cos(double self) {
    return Math.cos(self);
  }

  public static Object round(Object self) {
    double value = toDouble(self);
    return Math.abs(value) < 0x1p63 ? Math.round(value) : truncate(value);
  }

  public static Object asInteger(Object self) {
    return truncate(toDouble(self));
  }

  public static long asInteger(double self) {
    if (Math.abs(self) < 0x1p63) {
      return (long) self;
    }
    throw new ArithmeticException();
  }

  public static String asString(Object self) {
    return Double.toString(toDouble(self));
  }

  public static Object classPositiveInfinity(Object self) {
    return Double.POSITIVE_INFINITY;
  }

  public static Object classFromString(Object self, @Nullable Object text) {
    try {
      return Double.parseDouble(text(text));
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
