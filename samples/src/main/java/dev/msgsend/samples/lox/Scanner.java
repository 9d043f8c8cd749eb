package dev.msgsend.samples.lox;

import dev.msgsend.samples.launch.SourceFile;
import dev.msgsend.samples.lox.Token.Kind;
import java.util.List;
import java.util.Set;

/** Cuts source into tokens, one at a time. What is no token is reported and skipped. */
final class Scanner {
  private static final Set<String> KEYWORDS = Set.of(
      "and", "class", "else", "false", "for", "fun", "if", "nil", "or", "print", "return", "super",
      "this", "true", "var", "while");

  private final String source;

  /** The source again. Until the JIT has compiled it, each {@code charAt} takes four calls. */
  private final char[] chars;

  private final List<String> mistakes;
  private int position;
  private int line = 1;

  Scanner(String source, List<String> mistakes) {
    this.source = SourceFile.normalize(source);
    this.chars = this.source.toCharArray();
    this.mistakes = mistakes;
  }

  Token next() {
    while (position < chars.length) {
      int start = position;
      char first = chars[position++];
      if (first == '\n') {
        line++;
      } else if (first == '/' && peek(0) == '/') {
        int end = source.indexOf('\n', position);
        position = end < 0 ? chars.length : end;
      } else if (isLetter(first)) {
        return word(start);
      } else if (isDigit(first)) {
        return number(start);
      } else if (first == '"') {
        return string(start);
      } else if ("(){},.;+-*/!=<>".indexOf(first) >= 0) {
        position += "!=<>".indexOf(first) >= 0 && peek(0) == '=' ? 1 : 0;
        return token(Kind.RESERVED, start);
      } else if (first != ' ' && first != '\t') {
        position = source.offsetByCodePoints(start, 1);
        // One that may be invisible, or may look like another, is named.
        boolean plain = first > ' ' && first <= '~';
        String name = plain ? null : Character.getName(source.codePointAt(start));
        mistakes.add("[line " + line + "] Error: Unexpected character"
            + (name == null ? "." : ": " + name + "."));
      }
    }
    return token(Kind.END, position);
  }

  private Token word(int start) {
    while (isLetter(peek(0)) || isDigit(peek(0))) {
      position++;
    }
    String text = source.substring(start, position);
    return new Token(KEYWORDS.contains(text) ? Kind.RESERVED : Kind.NAME, text, line);
  }

  private Token number(int start) {
    boolean whole = true;
    while (isDigit(peek(0)) || (whole && peek(0) == '.' && isDigit(peek(1)))) {
      whole &= chars[position++] != '.';
    }
    return token(Kind.NUMBER, start);
  }

  private Token string(int start) {
    while (position < chars.length) {
      char next = chars[position++];
      if (next == '"') {
        return token(Kind.STRING, start);
      }
      line += next == '\n' ? 1 : 0;
    }
    mistakes.add("[line " + line + "] Error: Unterminated string.");
    return token(Kind.END, position);
  }

  private Token token(Kind kind, int start) {
    return new Token(kind, source.substring(start, position), line);
  }

  private char peek(int ahead) {
    return position + ahead < chars.length ? chars[position + ahead] : ' ';
  }

  private static boolean isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
