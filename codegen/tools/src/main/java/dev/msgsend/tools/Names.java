package dev.msgsend.tools;

import dev.msgsend.codegen.GuestFrame;

/** How the tools write a guest's names. */
final class Names {
  private Names() {}

  /** Such as {@code closure in Account withdraw:}. */
  static String of(GuestFrame frame) {
    return (frame.isClosure() ? "closure in " : "")
        + frame.className().map(name -> name + " ").orElse("")
        + frame.name();
  }

  /**
   * The text with an escape for each character that could end a line, or is one of the separators.
   */
  static String escape(String text, String separators) {
    StringBuilder safe = new StringBuilder();
    text.codePoints().forEach(each -> {
      int type = Character.getType(each);
      if (type == Character.CONTROL
          || type == Character.SURROGATE
          || type == Character.LINE_SEPARATOR
          || type == Character.PARAGRAPH_SEPARATOR
          || separators.indexOf(each) >= 0) {
        safe.append(String.format("\\u%04x", each));
      } else {
        safe.appendCodePoint(each);
      }
    });
    return safe.toString();
  }
}
