package dev.msgsend.samples.lox;

import java.util.List;

/** The mistakes that keep a program from running, one on each line of the message. */
final class SyntaxError extends RuntimeException {
  private static final long serialVersionUID = 1;

  SyntaxError(List<String> mistakes) {
    super(String.join(System.lineSeparator(), mistakes));
  }

  /** The line of the first mistake. Each starts with its own, as in {@code [line 3]}. */
  int firstLine() {
    String text = String.valueOf(getMessage());
    return Integer.parseInt(text, "[line ".length(), text.indexOf(']'), 10);
  }
}
