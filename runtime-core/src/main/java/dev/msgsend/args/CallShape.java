package dev.msgsend.args;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a call passes its arguments: first by position, then by name, and last a block. A selector
 * carries its shape, and spells it with characters that Unicode keeps out of text:
 *
 * <pre>
 *   U+FDD0 name { U+FDD0 argument-name } [ U+FDD1 ]
 * </pre>
 */
public final class CallShape {
  public static final CallShape PLAIN = new CallShape(List.of(), false);

  private static final char NAME = '\uFDD0';
  private static final char BLOCK = '\uFDD1';

  public final List<String> names;
  public final boolean block;

  private CallShape(List<String> names, boolean block) {
    this.names = names;
    this.block = block;
  }

  public static CallShape of(List<String> names, boolean block) {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(checkSpellable(requireNonNull(name, "the name of an argument is null")))) {
        throw new IllegalArgumentException("a call cannot name the argument " + name + " twice");
      }
    }
    return names.isEmpty() && !block ? PLAIN : new CallShape(List.copyOf(names), block);
  }

  /** Whether {@code name} starts as the spelling of a shape does. */
  public static boolean isSpelling(String name) {
    return !name.isEmpty() && name.charAt(0) == NAME;
  }

  /** A selector's name, and the shape of its calls. */
  public record Spelled(String name, CallShape shape) {}

  /** What {@code spelling} stands for, or null if it is a plain name. */
  public static @Nullable Spelled parse(String spelling) {
    if (!isSpelling(spelling)) {
      return null;
    }
    boolean block = spelling.charAt(spelling.length() - 1) == BLOCK;
    String names = spelling.substring(1, spelling.length() - (block ? 1 : 0));
    List<String> parts = Arrays.asList(names.split(String.valueOf(NAME), -1));
    CallShape shape = of(parts.subList(1, parts.size()), block);
    return shape == PLAIN ? null : new Spelled(parts.get(0), shape);
  }

  public String spell(String name) {
    if (this == PLAIN) {
      return name;
    }
    StringBuilder spelling = new StringBuilder().append(NAME).append(checkSpellable(name));
    for (String each : names) {
      spelling.append(NAME).append(each);
    }
    return (block ? spelling.append(BLOCK) : spelling).toString();
  }

  private static String checkSpellable(String name) {
    if (name.indexOf(NAME) >= 0 || name.indexOf(BLOCK) >= 0) {
      throw new IllegalArgumentException("in a call with names or a block, " + name
          + " cannot contain the noncharacter U+FDD0 or U+FDD1");
    }
    return name;
  }

  /** How many of a call's last arguments are not positional. */
  public int size() {
    return names.size() + (block ? 1 : 0);
  }

  /** Such as {@code (dx:, dy:, &)}; empty for a plain call. */
  @Override
  public String toString() {
    List<String> parts = new ArrayList<>();
    for (String name : names) {
      parts.add(name + ":");
    }
    if (block) {
      parts.add("&");
    }
    return parts.isEmpty() ? "" : "(" + String.join(", ", parts) + ")";
  }
}
