package dev.msgsend.samples.som;

import org.jspecify.annotations.Nullable;

/** IEEE 754 arithmetic. An integer operand is converted first. */
final class DoublePrimitives {
  private DoublePrimitives() {}

  @Primitive("Double>>+")
  static Object plus(Object self, @Nullable Object other) {
    return asDouble(self) + asDouble(other);
  }

  @Primitive("Double>>-")
  static Object minus(Object self, @Nullable Object other) {
    return asDouble(self) - asDouble(other);
  }

  @Primitive("Double>>*")
  static Object times(Object self, @Nullable Object other) {
    return asDouble(self) * asDouble(other);
  }

  @Primitive({"Double>>//", "Integer>>//"})
  static Object divide(Object self, @Nullable Object other) {
    return asDouble(self) / asDouble(other);
  }

  @Primitive("Double>>%")
  static Object remainder(Object self, @Nullable Object other) {
    return asDouble(self) % asDouble(other);
  }

  @Primitive("Double>>=")
  static Object equal(Object self, @Nullable Object other) {
    return other instanceof Number && asDouble(self) == asDouble(other);
  }

  @Primitive("Double>><")
  static Object less(Object self, @Nullable Object other) {
    return asDouble(self) < asDouble(other);
  }

  @Primitive("Double>><=")
  static Object atMost(Object self, @Nullable Object other) {
    return asDouble(self) <= asDouble(other);
  }

  @Primitive("Double>>>")
  static Object greater(Object self, @Nullable Object other) {
    return asDouble(self) > asDouble(other);
  }

  @Primitive("Double>>>=")
  static Object atLeast(Object self, @Nullable Object other) {
    return asDouble(self) >= asDouble(other);
  }

  @Primitive("Double>>sqrt")
  static Object sqrt(Object self) {
    return Math.sqrt(asDouble(self));
  }

  @Primitive("Double>>sin")
  static Object sin(Object self) {
    return Math.sin(asDouble(self));
  }

  @Primitive("Double>>cos")
  static Object cos(Object self) {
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
  static Object infinity(Object self) {
    return Double.POSITIVE_INFINITY;
  }

  @Primitive("Double class>>fromString:")
  static Object fromString(Object self, @Nullable Object text) {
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
