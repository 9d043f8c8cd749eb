package dev.msgsend.objc;

import static dev.msgsend.objc.RootMethods.runtime;

import dev.msgsend.ClassDraft;
import dev.msgsend.DynObject;
import dev.msgsend.MethodContext;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The root's methods that read and write by name. A map's keys are its entries and a collection's
 * are those of its elements, whatever methods it has. For any other object, {@link KeyReading} and
 * {@link KeyWriting} have the rules.
 */
final class KeyValueCoding {
  static final String GET = "valueForKey:";
  static final String SET = "setValue:forKey:";
  static final String GET_PATH = "valueForKeyPath:";
  static final String SET_PATH = "setValue:forKeyPath:";
  static final String GET_UNDEFINED = "valueForUndefinedKey:";
  static final String SET_UNDEFINED = "setValue:forUndefinedKey:";
  static final String SET_NIL = "setNilValueForKey:";
  static final String OPENS_IVARS = "accessInstanceVariablesDirectly";

  private KeyValueCoding() {}

  static void declare(ClassDraft root) {
    new RootDraft(root, KeyValueCoding.class)
        .method(GET, "get")
        .method(SET, "set")
        .method(GET_PATH, "getPath")
        .method(SET_PATH, "setPath")
        .method(GET_UNDEFINED, "getUndefined")
        .method(SET_UNDEFINED, "setUndefined")
        .method(SET_NIL, "setNil")
        .classMethod(OPENS_IVARS, "accessIvarsDirectly");
  }

  static boolean declares(String selector) {
    return List.of(GET, SET, GET_PATH, SET_PATH, GET_UNDEFINED, SET_UNDEFINED, SET_NIL)
        .contains(selector);
  }

  public static @Nullable Object get(
      @Nullable Object self, MethodContext context, @Nullable String key) {
    ObjcRuntime runtime = runtime(context);
    if (JavaObjects.isJava(self) && self instanceof Map<?, ?> map) {
      return JavaKeys.entry(runtime, map, Key.present(key));
    } else if (self != null && Elements.isPlainCollection(self)) {
      return Elements.valuesForKey(runtime, self, Key.present(key));
    }
    return Key.of(runtime, Key.present(key)).read(self);
  }

  public static void set(
      @Nullable Object self, MethodContext context, @Nullable Object value, @Nullable String key) {
    ObjcRuntime runtime = runtime(context);
    if (JavaObjects.isJava(self) && self instanceof Map<?, ?> map) {
      JavaKeys.setEntry(runtime, map, Key.present(key), value);
    } else if (self != null && Elements.isPlainCollection(self)) {
      Elements.setValuesForKey(runtime, self, value, Key.present(key));
    } else {
      Key.of(runtime, Key.present(key)).writer().send(self, value);
    }
  }

  public static @Nullable Object getPath(
      @Nullable Object self, MethodContext context, @Nullable String path) {
    ObjcRuntime runtime = runtime(context);
    return KeyPath.of(runtime, Key.present(path)).get(runtime, self);
  }

  public static void setPath(
      @Nullable Object self, MethodContext context, @Nullable Object value, @Nullable String path) {
    ObjcRuntime runtime = runtime(context);
    KeyPath.of(runtime, Key.present(path)).set(runtime, self, value);
  }

  public static @Nullable Object getUndefined(
      @Nullable Object self, MethodContext context, @Nullable String key) {
    ObjcRuntime runtime = runtime(context);
    if (self != null && Elements.isGuestCollection(self)) {
      return Elements.valuesForKey(runtime, self, Key.present(key));
    }
    throw new UndefinedKeyException(self, runtime.classOf(self), Key.present(key));
  }

  public static void setUndefined(
      @Nullable Object self, MethodContext context, @Nullable Object value, @Nullable String key) {
    ObjcRuntime runtime = runtime(context);
    if (self == null || !Elements.isGuestCollection(self)) {
      throw new UndefinedKeyException(self, runtime.classOf(self), Key.present(key));
    }
    Elements.setValuesForKey(runtime, self, value, Key.present(key));
  }

  @SuppressWarnings("DoNotCallSuggester") // Only a send calls it.
  public static void setNil(@Nullable Object self, MethodContext context, @Nullable String key) {
    throw new ClassCastException("cannot set the key " + key + " of "
        + runtime(context).classOf(self) + " to nil: its type is primitive, and no " + SET_NIL
        + " says what nil means");
  }

  public static boolean accessIvarsDirectly(@Nullable Object self) {
    return true;
  }

  /** Asks the object's class whether keys may reach its ivars. */
  static boolean opensIvars(@Nullable Object self) {
    return self instanceof DynObject object
        && Boolean.TRUE.equals(object.dynClass().send(OPENS_IVARS));
  }
}
