package dev.msgsend.samples.som;

import static dev.msgsend.samples.som.Values.text;
import static dev.msgsend.samples.som.Values.within;

import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The primitives of strings, which symbols inherit. Lengths and indexes count UTF-16 units. */
public record StringPrimitives(Universe universe) {
  public static String concatenate(Object self, @Nullable Object other) {
    return text(self).concat(text(other));
  }

  public Symbol asSymbol(Object self) {
    return universe.symbol(text(self));
  }

  public static Object hashcode(Object self) {
    return (long) (text(self).hashCode() & Integer.MAX_VALUE);
  }

  public static Object length(Object self) {
    return (long) text(self).length();
  }

  public static long length(String self) {
    return self.length();
  }

  public static boolean equal(String self, String other) {
    return self.equals(other);
  }

  public static boolean equal(Symbol self, Symbol other) {
    return self == other;
  }

  public static Object equal(Object self, @Nullable Object other) {
    return (other instanceof String || other instanceof Symbol) && text(self).equals(text(other));
  }

  public static String primSubstringFromTo(
      Object self, @Nullable Object from, @Nullable Object to) {
    String text = text(self);
    int start = within(from, 1, text.length() + 1, "a start") - 1;
    return text.substring(start, within(to, start, text.length(), "an end"));
  }

  public static String primSubstringFromTo(String self, long from, long to) {
    return self.substring(Math.toIntExact(from) - 1, Math.toIntExact(to));
  }

  public static Object isWhiteSpace(Object self) {
    return consistsOf(text(self), Character::isWhitespace);
  }

  public static Object isLetters(Object self) {
    return consistsOf(text(self), Character::isLetter);
  }

  public static Object isDigits(Object self) {
    return consistsOf(text(self), Character::isDigit);
  }

  public static String asString(Object self) {
    return text(self);
  }

  private static boolean consistsOf(String text, IntPredicate kind) {
    return !text.isEmpty() && text.codePoints().allMatch(kind);
  }
}
