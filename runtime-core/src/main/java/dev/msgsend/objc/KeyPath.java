package dev.msgsend.objc;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynObject;
import dev.msgsend.Message;
import dev.msgsend.StandIn;
import org.jspecify.annotations.Nullable;

/**
 * Keys joined by dots, as a first key and the rest. Each step is a send of {@code valueForKey:} to
 * what the last one gave, and nil ends the walk. An object on the way with a method of its own for
 * key paths is handed the rest.
 */
final class KeyPath {
  private static final int LONGEST_KEPT = 256;

  final String key;
  final @Nullable KeyPath rest;

  private final String whole;
  private final int start;

  private KeyPath(String whole, int start, int end, @Nullable KeyPath rest) {
    // By itself, the empty key is for its receiver to judge: a map may have it.
    if (start == end && !whole.isEmpty()) {
      throw new IllegalArgumentException("the key path '" + whole + "' has an empty key");
    }
    this.key = whole.substring(start, end);
    this.rest = rest;
    this.whole = whole;
    this.start = start;
  }

  /** The path for a text that a program may well give again. */
  static KeyPath of(ObjcRuntime runtime, String text) {
    KeyPath known = runtime.paths.get(text);
    if (known != null) {
      return known;
    }
    return text.length() > LONGEST_KEPT ? parse(text) : runtime.paths.keep(text, parse(text));
  }

  static KeyPath parse(String text) {
    KeyPath path = null;
    int end = text.length();
    while (end >= 0) {
      int dot = text.lastIndexOf('.', end - 1);
      path = new KeyPath(text, dot + 1, end, path);
      end = dot;
    }
    return requireNonNull(path);
  }

  /** The value at the end of this path from {@code from}, whose own method has been passed by. */
  @Nullable
  Object get(ObjcRuntime runtime, @Nullable Object from) {
    Object object = from;
    for (KeyPath path = this; path != null && object != null; path = path.rest) {
      if (path.isOperatorOn(object)) {
        return CollectionOperators.apply(runtime, object, path);
      }
      object = valueForKey(runtime, object, path.key);
      if (path.rest != null && overridesGet(runtime, object)) {
        return send(runtime, object, KeyValueCoding.GET_PATH, path.rest.toString());
      }
    }
    return object;
  }

  /** The same, as {@code valueForKeyPath:} would give it. */
  @Nullable
  Object valueFor(ObjcRuntime runtime, @Nullable Object object) {
    return rest != null && overridesGet(runtime, object)
        ? send(runtime, object, KeyValueCoding.GET_PATH, toString())
        : get(runtime, object);
  }

  /** Sets the last key of the object that the others lead to. */
  @Nullable
  Object set(ObjcRuntime runtime, @Nullable Object from, @Nullable Object value) {
    Object object = from;
    KeyPath path = this;
    while (path.rest != null && object != null) {
      if (path.isOperatorOn(object)) {
        CollectionOperators.refuseWrite(path.key);
      }
      object = valueForKey(runtime, object, path.key);
      path = path.rest;
      if (overrides(object, runtime.hooks.overridesSetPath())) {
        return send(runtime, object, KeyValueCoding.SET_PATH, value, path.toString());
      }
    }
    return setValueForKey(runtime, object, value, path.key);
  }

  boolean isOperatorOn(Object object) {
    return CollectionOperators.isOperator(key) && Elements.isCollection(object);
  }

  static @Nullable Object valueForKey(ObjcRuntime runtime, @Nullable Object object, String key) {
    return object == null ? null : runtime.hooks.valueForKey.send(object, key);
  }

  static @Nullable Object setValueForKey(
      ObjcRuntime runtime, @Nullable Object object, @Nullable Object value, String key) {
    return object == null ? null : runtime.hooks.setValueForKey.send(object, value, key);
  }

  /** Nil gives nil here, even in a language that has given it a class. */
  private static @Nullable Object send(
      ObjcRuntime runtime,
      @Nullable Object object,
      String selector,
      @Nullable Object... arguments) {
    return object == null ? null : runtime.send(object, selector, arguments);
  }

  /** Whether the object has a {@code valueForKeyPath:} other than the root's. */
  static boolean overridesGet(ObjcRuntime runtime, @Nullable Object object) {
    return overrides(object, runtime.hooks.overridesGetPath());
  }

  private static boolean overrides(@Nullable Object object, Message question) {
    return (object instanceof DynObject || object instanceof StandIn)
        && Boolean.TRUE.equals(question.send(object));
  }

  /** The keys, joined by dots. */
  @Override
  public String toString() {
    return whole.substring(start);
  }
}
