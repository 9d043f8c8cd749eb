package dev.msgsend.objc;

import dev.msgsend.ClassDraft;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.internal.Conversions;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The messages of observing: the two that announce a change, and the two questions to a class about
 * its keys. Observing as a whole is explained at {@link Subscriptions}.
 */
final class KeyValueObserving {
  static final String WILL_CHANGE = "willChangeValueForKey:";
  static final String DID_CHANGE = "didChangeValueForKey:";
  private static final String IS_AUTOMATIC = "automaticallyNotifiesObserversForKey:";
  private static final String AFFECTING = "keyPathsForValuesAffectingValueForKey:";

  private KeyValueObserving() {}

  static void declare(ClassDraft root) {
    root.method(WILL_CHANGE, code("willChange"))
        .method(DID_CHANGE, code("didChange"))
        .classMethod(IS_AUTOMATIC, code("automaticallyNotifies"))
        .classMethod(AFFECTING, code("keyPathsAffecting"));
  }

  private static Implementation code(String name) {
    return RootMethods.code(MethodHandles.lookup(), name);
  }

  static void willChange(@Nullable Object self, @Nullable String key) {
    ObservedObject observed = self instanceof DynObject object ? ObservedObject.of(object) : null;
    if (observed != null) {
      observed.willChange(Key.present(key));
    }
  }

  static void didChange(@Nullable Object self, @Nullable String key) {
    ObservedObject observed = self instanceof DynObject object ? ObservedObject.of(object) : null;
    if (observed != null) {
      observed.didChange(Key.present(key));
    }
  }

  static boolean automaticallyNotifies(DynClass self, @Nullable String key) {
    String perKey = "automaticallyNotifiesObserversOf" + Key.capitalize(Key.present(key));
    return !Hooks.has(self, perKey)
        || Boolean.TRUE.equals(Conversions.convertResult(self.send(perKey), boolean.class, perKey));
  }

  static @Nullable Object keyPathsAffecting(DynClass self, @Nullable String key) {
    String perKey = "keyPathsForValuesAffecting" + Key.capitalize(Key.present(key));
    return Hooks.has(self, perKey) ? self.send(perKey) : Set.of();
  }

  /** Runs {@code change}, between the two announcing messages if the key's observers need that. */
  static @Nullable Object change(DynObject object, String key, Supplier<@Nullable Object> change) {
    ObservedObject observed = ObservedObject.of(object);
    if (observed == null || !observed.isAutomatic(key)) {
      return change.get();
    }
    object.send(WILL_CHANGE, key);
    Object result;
    try {
      result = change.get();
    } catch (Throwable e) {
      observed.abandonChange(key, e);
      throw e;
    }
    object.send(DID_CHANGE, key);
    return result;
  }

  /** Whether the object's class wants its setter to announce changes of the key. */
  static boolean isAutomatic(DynObject object, String key) {
    DynClass dynClass = object.dynClass();
    return Hooks.has(dynClass, IS_AUTOMATIC)
        ? Boolean.TRUE.equals(dynClass.send(IS_AUTOMATIC, key))
        : automaticallyNotifies(dynClass, key);
  }

  /** The key paths that the object's class says the key depends on. */
  static List<String> affecting(DynObject object, String key) {
    DynClass dynClass = object.dynClass();
    Object answer = Hooks.has(dynClass, AFFECTING)
        ? dynClass.send(AFFECTING, key)
        : keyPathsAffecting(dynClass, key);
    List<String> paths = new ArrayList<>();
    if (answer == null) {
      return paths;
    }
    Object items = answer instanceof Object[] array ? Arrays.asList(array) : answer;
    if (!(items instanceof Iterable<?> iterable)) {
      throw notKeyPaths(dynClass, key, answer);
    }
    for (Object item : iterable) {
      if (!(item instanceof String path)) {
        throw notKeyPaths(dynClass, key, answer);
      }
      paths.add(path);
    }
    return paths;
  }

  private static ClassCastException notKeyPaths(DynClass dynClass, String key, Object answer) {
    return new ClassCastException("the key paths that affect " + key + " in " + dynClass
        + " must be a collection of strings, not " + answer);
  }
}
