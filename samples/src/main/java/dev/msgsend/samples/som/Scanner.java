package dev.msgsend.samples.som;

import dev.msgsend.samples.som.Ast.Position;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A cursor over source text that always rests on the start of a token. The parser says which token
 * it wants, because in SOM that decides where one ends: {@code ||} is an operator or two bars.
 */
final class Scanner {
  private static final String WORD = "\\p{L}[\\p{L}\\p{M}0-9_]*+";
  private static final String SIGNS = "[-~&|*/\\\\+=><,@%]++";

  static final Pattern NAME = Pattern.compile(WORD + "(?!:(?!=))");
  static final Pattern KEYWORD = Pattern.compile(WORD + ":(?!=)");
  static final Pattern SEPARATOR = Pattern.compile("-{4,}+");
  static final Pattern OPERATOR = Pattern.compile("(?!-{4})" + SIGNS);
  static final Pattern SELECTOR = Pattern.compile("(?:" + WORD + ":)++|" + WORD + "|" + SIGNS);
  static final Pattern NUMBER = Pattern.compile("[0-9]++(?:\\.[0-9]++)?");

  private static final String ESCAPES = "tbnrf0'\\";
  private static final String ESCAPED = "\t\b\n\r\f\0'\\";

  /** A place to come back to. */
  record Mark(int offset, int line, int lineStart) {}

  private final String file;
  private final String text;
  private final Matcher matcher;
  private int offset;
  private int line = 1;
  private int lineStart;

  Scanner(String file, String source) {
    this.file = file;
    this.text = source.replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n");
    this.matcher = NAME.matcher(text);
    skipBlanks();
  }

  Position position() {
    return new Position(file, line, offset - lineStart + 1);
  }

  Mark mark() {
    return new Mark(offset, line, lineStart);
  }

  void reset(Mark mark) {
    offset = mark.offset;
    line = mark.line;
    lineStart = mark.lineStart;
  }

  boolean atEnd() {
    return offset == text.length();
  }

  boolean sees(String token) {
    return text.startsWith(token, offset);
  }

  boolean sees(Pattern token) {
    return matcher.usePattern(token).region(offset, text.length()).lookingAt();
  }

  /** The text that {@link #sees(Pattern)} has just matched. */
  String peek() {
    return matcher.group();
  }

  boolean accept(String token) {
    boolean seen = sees(token);
    if (seen) {
      offset += token.length();
      skipBlanks();
    }
    return seen;
  }

  void expect(String token, String what) {
    if (!accept(token)) {
      throw expected(what);
    }
  }

  String expect(Pattern token, String what) {
    if (!sees(token)) {
      throw expected(what);
    }
    String found = peek();
    accept(found);
    return found;
  }

  /** Reads the string literal whose opening quote is next. */
  String string() {
    Position start = position();
    StringBuilder value = new StringBuilder();
    advance();
    while (!accept("'")) {
      if (atEnd()) {
        throw start.error("expected a closing ' for this string");
      }
      char c = advance();
      if (c == '\\' && !atEnd()) {
        int escape = ESCAPES.indexOf(text.charAt(offset));
        if (escape < 0) {
          throw expected("one of t b n r f 0 ' \\ after a backslash");
        }
        advance();
        c = ESCAPED.charAt(escape);
      }
      value.append(c);
    }
    return value.toString();
  }

  SomError expected(String what) {
    return position().error("expected " + what + " but found " + describeNext());
  }

  private String describeNext() {
    if (atEnd()) {
      return "the end of the file";
    } else if (sees(SELECTOR) || sees(NUMBER)) {
      return "'" + peek() + "'";
    }
    int c = text.codePointAt(offset);
    return c == '\''
        ? "a string"
        : c >= ' ' && c <= '~' ? "'" + (char) c + "'" : "U+%04X".formatted(c);
  }

  private void skipBlanks() {
    while (!atEnd()) {
      if (sees("\"")) {
        int end = text.indexOf('"', offset + 1);
        if (end < 0) {
          throw position().error("expected a closing \" for this comment");
        }
        while (offset <= end) {
          advance();
        }
      } else if (Character.isWhitespace(text.charAt(offset))) {
        advance();
      } else {
        return;
      }
    }
  }

  private char advance() {
    char c = text.charAt(offset++);
    if (c == '\n') {
      line++;
      lineStart = offset;
    }
    return c;
  }
}
