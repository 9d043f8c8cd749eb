package dev.msgsend.codegen;

import java.util.HashMap;
import java.util.Map;

/** Gives guest names JVM names that are legal, unique in one namespace, and still readable. */
final class JvmNames {
  private static final int MAX_LENGTH = 200;

  private final Map<String, Integer> lastSuffix = new HashMap<>();

  /** Returns the name, or if that is taken the first free one of name$2, name$3 and so on. */
  String unique(String name) {
    String base = legal(name);
    String candidate = base;
    while (lastSuffix.putIfAbsent(candidate, 1) != null) {
      candidate = base + "$" + lastSuffix.merge(base, 1, Integer::sum);
    }
    return candidate;
  }

  static String legal(String name) {
    StringBuilder legal = new StringBuilder();
    for (int c : name.codePoints().limit(MAX_LENGTH).toArray()) {
      legal.append(
          switch (c) {
            case '.' -> "$dot";
            case ';' -> "$semicolon";
            case '[' -> "$bracket";
            case '/' -> "$slash";
            case '<' -> "$less";
            case '>' -> "$greater";
            // These are legal, but would confuse whatever reads a descriptor or a stack trace.
            case '(' -> "$open";
            case ')' -> "$close";
            default -> isPrintable(c) ? Character.toString(c) : "$u" + Integer.toHexString(c);
          });
    }
    return legal.isEmpty() ? "$" : legal.toString();
  }

  private static boolean isPrintable(int c) {
    return !Character.isISOControl(c) && Character.getType(c) != Character.SURROGATE;
  }
}
