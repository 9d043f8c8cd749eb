package dev.msgsend.objc;

import dev.msgsend.Selector;
import java.util.List;

/**
 * The names that one key stands for, each list in the order of search. It holds no result of a
 * search, so it cannot go stale.
 */
final class Key {
  final String name;
  final List<Selector> getters;
  final List<Selector> setters;
  final List<String> ivars;

  private Key(ObjcRuntime runtime, String name) {
    String stem = capitalize(name);
    this.name = name;
    this.getters = List.of(
        runtime.selector("get" + stem),
        runtime.selector(name),
        runtime.selector("is" + stem),
        runtime.selector("_" + name));
    this.setters =
        List.of(runtime.selector("set" + stem + ":"), runtime.selector("_set" + stem + ":"));
    this.ivars = List.of("_" + name, "_is" + stem, name, "is" + stem);
  }

  static Key of(ObjcRuntime runtime, String name) {
    Key key = runtime.keys.get(name);
    return key != null ? key : runtime.keys.keep(name, new Key(runtime, name));
  }

  /** The key as it stands inside a selector, such as {@code Color} in {@code setColor:}. */
  static String capitalize(String key) {
    if (key.isEmpty()) {
      throw new IllegalArgumentException("a key cannot be empty");
    }
    return withFirst(key, Character.toUpperCase(key.codePointAt(0)));
  }

  /** The usual key of a stem, such as {@code color} for {@code Color}. */
  static String decapitalize(String stem) {
    return withFirst(stem, Character.toLowerCase(stem.codePointAt(0)));
  }

  private static String withFirst(String text, int first) {
    return Character.toString(first) + text.substring(text.offsetByCodePoints(0, 1));
  }
}
