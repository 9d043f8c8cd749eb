package dev.msgsend.internal;

/** How a property's name stands in those of its accessors. */
public final class Accessors {
  private Accessors() {}

  /** Such as {@code Color}, as in {@code setColor}, for {@code color}. */
  public static String capitalize(String name) {
    return name.isEmpty() ? name : withFirst(name, Character.toUpperCase(name.codePointAt(0)));
  }

  /** The usual name of a stem, such as {@code color} for {@code Color}. */
  public static String decapitalize(String stem) {
    return stem.isEmpty() ? stem : withFirst(stem, Character.toLowerCase(stem.codePointAt(0)));
  }

  private static String withFirst(String text, int first) {
    return Character.toString(first) + text.substring(text.offsetByCodePoints(0, 1));
  }
}
