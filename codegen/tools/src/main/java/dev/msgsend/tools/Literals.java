package dev.msgsend.tools;

import org.jspecify.annotations.Nullable;

/** Reads the values that a user can give a variable in any language. */
final class Literals {
  private Literals() {}

  /**
   * A whole number takes the type of the number that it replaces, and is otherwise a {@code Long}.
   */
  static @Nullable Object parse(String given, @Nullable Object old) {
    String text = given.strip();
    if (text.matches("(?s)\".*\"|'.*'")) {
      return text.substring(1, text.length() - 1);
    } else if (text.equals("nil") || text.equals("null")) {
      return null;
    } else if (text.equals("true") || text.equals("false")) {
      return Boolean.valueOf(text);
    }
    try {
      if (old instanceof Double || !text.matches("[-+]?\\d+")) {
        return Double.valueOf(text);
      }
      return old instanceof Integer ? (Object) Integer.valueOf(text) : (Object) Long.valueOf(text);
    } catch (NumberFormatException e) {
      throw new BadRequest(
          "expected a number, a string in quotes, true, false or nil, but got " + text);
    }
  }
}
