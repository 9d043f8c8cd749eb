package dev.msgsend.samples.som;

import org.jspecify.annotations.Nullable;

/** IEEE 754 arithmetic. An integer operand is converted first. */
final class DoublePrimitives {
  private DoublePrimitives() {}

  @Primitive("Double>>+")
  static double plus(Object self, @Nullable Object other) {
    return asDouble(self) + asDouble(other);
  }

  @Primitive("Double>>-")
  static double minus(Object self, @Nullable Object other) {
    return asDouble(self) - asDouble(other);
  }

  @Primitive("Double>>*")
  static double times(Object self, @Nullable Object other) {
    return asDouble(self) * asDouble(other);
  }

  @Primitive({"Double>>//", "Integer>>//"})
  static double divide(Object self, @Nullable Object other) {
    return asDouble(self) / asDouble(other);
  }

  @Primitive("Double>>%")
  static double remainder(Object self, @Nullable Object other) {
    return asDouble(self) % asDouble(other);
  }

  @Primitive("Double>>=")
  static boolean equal(Object self, @Nullable Object other) {
    return other instanceof Number && asDouble(self) == asDouble(other);
  }

  @Primitive("Double>><")
  static boolean less(Object self, @Nullable Object other) {
    return asDouble(self) < asDouble(other);
  }

  @Primitive("Double>><=")
  static boolean atMost(Object self, @Nullable Object other) {
    return asDouble(self) <= asDouble(other);
  }

  @Primitive("Double>>>")
  static boolean greater(Object self, @Nullable Object other) {
    return asDouble(self) > asDouble(other);
  }

  @Primitive("Double>>>=")
  static boolean atLeast(Object self, @Nullable Object other) {
    return asDouble(self) >= asDouble(other);
  }

  @Primitive("Double>>sqrt")
  static double sqrt(Object self) {
    return Math.sqrt(asDouble(self));
  }

  @Primitive("Double>>sin")
  static double sin(Object self) {
    return Math.sin(asDouble(self));
  }

  @Primitive("Double>>cos")
  static double cos(Object self) {
    return Math.cos(asDouble(self));
  }

  @Primitive("Double>>round")
  static Object round(Object self) {
    double value = asDouble(self);
    return Math.abs(value) < 0x1p63
        ? IntegerPrimitives.box(Math.round(value))
        : IntegerPrimitives.truncate(value);
  }

  @Primitive("Double>>asInteger")
  static Object asInteger(Object self) {
    return IntegerPrimitives.truncate(asDouble(self));
  }

  @Primitive("Double>>asString")
  static String asString(Object self) {
    return Double.toString(asDouble(self));
  }

  @Primitive("Double class>>PositiveInfinity")
  static double infinity(Object self) {
    return Double.POSITIVE_INFINITY;
  }

  @Primitive("Double class>>fromString:")
  static double fromString(Object self, @Nullable Object text) {
    try {
      return Double.parseDouble(StringPrimitives.text(text));
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  @Primitive("Integer>>asDouble")
  static double asDouble(@Nullable Object value) {
    if (value instanceof Double number) {
      return number;
    } else if (value instanceof Long number) {
      return (double) number;
    } else if (value instanceof Number number) {
      return number.doubleValue();
    }
    throw SomError.expected("a number", value);
  }
}
