package dev.msgsend.samples.som;

import org.jspecify.annotations.Nullable;

/** A string that is one object per text. Unlike a selector it may be empty, or of any length. */
final class Symbol {
  final String text;

  /** For {@link Universe#symbol} alone. */
  Symbol(String text) {
    this.text = text;
  }

  static String textOf(@Nullable Object value) {
    if (value instanceof Symbol symbol) {
      return symbol.text;
    }
    throw SomError.expected("a Symbol", value);
  }

  @Override
  public String toString() {
    return "#" + text;
  }
}
