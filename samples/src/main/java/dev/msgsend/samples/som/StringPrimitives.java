package dev.msgsend.samples.som;

import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The primitives of strings, which symbols inherit. Lengths and indexes count UTF-16 units. */
final class StringPrimitives {
  private StringPrimitives() {}

  @Primitive("String>>concatenate:")
  static String concatenate(Object self, @Nullable Object other) {
    return text(self).concat(text(other));
  }

  @Primitive("String>>asSymbol")
  static Symbol asSymbol(Universe universe, Object self) {
    return universe.symbol(text(self));
  }

  @Primitive("String>>hashcode")
  static Object hashcode(Object self) {
    return IntegerPrimitives.box(text(self).hashCode() & Integer.MAX_VALUE);
  }

  @Primitive("String>>length")
  static Object length(Object self) {
    return IntegerPrimitives.box(text(self).length());
  }

  @Primitive("String>>=")
  static Object equal(Object self, @Nullable Object other) {
    return (other instanceof String || other instanceof Symbol) && text(self).equals(text(other));
  }

  @Primitive("String>>primSubstringFrom:to:")
  static String substring(Object self, @Nullable Object from, @Nullable Object to) {
    String text = text(self);
    int start = IntegerPrimitives.within(from, 1, text.length() + 1, "a start") - 1;
    return text.substring(start, IntegerPrimitives.within(to, start, text.length(), "an end"));
  }

  @Primitive("String>>isWhiteSpace")
  static Object isWhiteSpace(Object self) {
    return consistsOf(text(self), Character::isWhitespace);
  }

  @Primitive("String>>isLetters")
  static Object isLetters(Object self) {
    return consistsOf(text(self), Character::isLetter);
  }

  @Primitive("String>>isDigits")
  static Object isDigits(Object self) {
    return consistsOf(text(self), Character::isDigit);
  }

  @Primitive("Symbol>>asString")
  static String text(@Nullable Object value) {
    if (value instanceof String string) {
      return string;
    } else if (value instanceof Symbol symbol) {
      return symbol.text;
    }
    throw SomError.expected("a String", value);
  }

  private static boolean consistsOf(String text, IntPredicate kind) {
    return !text.isEmpty() && text.codePoints().allMatch(kind);
  }
}
