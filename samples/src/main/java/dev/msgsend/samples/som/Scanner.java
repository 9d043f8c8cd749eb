package dev.msgsend.samples.som;

import dev.msgsend.samples.launch.SourceFile;
import dev.msgsend.samples.som.Ast.Position;

/**
 * A cursor over source text that always rests on the start of a token. The parser says which token
 * it wants, because in SOM that decides where one ends: {@code ||} is an operator or two bars.
 */
final class Scanner {
  enum Token {
    /** A word that is no keyword. */
    NAME,
    /** A word and a colon. */
    KEYWORD,
    /** Four or more dashes. */
    SEPARATOR,
    OPERATOR,
    /** What may follow the {@code #} of a symbol: keywords, a word or signs. */
    SELECTOR,
    NUMBER
  }

  private static final String SIGNS = "-~&|*/\\+=><,@%";
  private static final String DIGITS = "0123456789";
  private static final String ESCAPES = "tbnrf0'\\";
  private static final String ESCAPED = "\t\b\n\r\f\0'\\";

  /** A place to come back to. */
  record Mark(int offset, int line, int lineStart) {}

  private final String file;
  private final String text;
  private int offset;
  private int tokenEnd;
  private int wordStart = -1;
  private int wordEnd;
  private int line = 1;
  private int lineStart;

  Scanner(String file, String source) {
    this.file = file;
    this.text = SourceFile.normalize(source);
    skipBlanks();
  }

  static boolean isName(String text) {
    return !text.isEmpty() && pastWord(text, 0) == text.length();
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

  boolean sees(Token token) {
    if (wordStart != offset) {
      wordStart = offset;
      wordEnd = pastWord(text, offset);
    }
    int word = wordEnd;
    boolean keyword = word > offset && text.startsWith(":", word) && !text.startsWith(":=", word);
    tokenEnd = switch (token) {
      case NAME -> keyword ? offset : word;
      case KEYWORD -> keyword ? word + 1 : offset;
      case SEPARATOR -> sees("----") ? past("-", offset) : offset;
      case OPERATOR -> sees("----") ? offset : past(SIGNS, offset);
      case SELECTOR -> word > offset ? Math.max(word, pastKeywords(offset)) : past(SIGNS, offset);
      case NUMBER -> pastNumber();
    };
    return tokenEnd > offset;
  }

  /** The text that {@link #sees(Token)} has just matched. */
  String peek() {
    return text.substring(offset, tokenEnd);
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

  String expect(Token token, String what) {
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
    } else if (sees(Token.SELECTOR) || sees(Token.NUMBER)) {
      return "'" + peek() + "'";
    }
    int c = text.codePointAt(offset);
    return c == '\''
        ? "a string"
        : c >= ' ' && c <= '~' ? "'" + (char) c + "'" : "U+%04X".formatted(c);
  }

  /** A word is a letter, then letters, accents, digits and underscores. */
  private static int pastWord(String text, int start) {
    int end = start;
    while (end < text.length()) {
      int c = text.codePointAt(end);
      if (!Character.isLetter(c)
          && (end == start
              || !Character.isUnicodeIdentifierPart(c)
              || Character.isIdentifierIgnorable(c))) {
        break;
      }
      end += Character.charCount(c);
    }
    return end;
  }

  private int pastKeywords(int start) {
    int end = start;
    for (int word; (word = pastWord(text, end)) > end && text.startsWith(":", word); ) {
      end = word + 1;
    }
    return end;
  }

  private int pastNumber() {
    int whole = past(DIGITS, offset);
    int fraction = whole > offset && text.startsWith(".", whole) ? past(DIGITS, whole + 1) : whole;
    return fraction > whole + 1 ? fraction : whole;
  }

  private int past(String characters, int start) {
    int end = start;
    while (end < text.length() && characters.indexOf(text.charAt(end)) >= 0) {
      end++;
    }
    return end;
  }

  private void skipBlanks() {
    while (!atEnd()) {
      if (text.charAt(offset) == '"') {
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
