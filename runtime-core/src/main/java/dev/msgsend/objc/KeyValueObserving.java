package dev.msgsend.objc;

import dev.msgsend.ClassDraft;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.internal.Accessors;
import dev.msgsend.internal.Conversions;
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
    new RootDraft(root, KeyValueObserving.class)
        .method(WILL_CHANGE, "willChange")
        .method(DID_CHANGE, "didChange")
        .classMethod(IS_AUTOMATIC, "automaticallyNotifies")
        .classMethod(AFFECTING, "keyPathsAffecting");
  }

  public static void willChange(@Nullable Object self, @Nullable String key) {
    ObservedKey observed = ObservedKeys.find(self, Key.present(key));
    if (observed != null && !observed.isBeingRead()) {
      Announcement.begin(observed);
    }
  }

  public static void didChange(@Nullable Object self, @Nullable String key) {
    ObservedKey observed = ObservedKeys.find(self, Key.present(key));
    Announcement begun = observed == null || observed.isBeingRead() ? null : observed.latest();
    if (begun != null) {
      begun.run();
    }
  }

  public static boolean automaticallyNotifies(DynClass self, @Nullable String key) {
    String perKey = "automaticallyNotifiesObserversOf" + Accessors.capitalize(Key.present(key));
    return !Hooks.has(self, perKey)
        || Boolean.TRUE.equals(Conversions.convertResult(self.send(perKey), boolean.class, perKey));
  }

  public static @Nullable Object keyPathsAffecting(DynClass self, @Nullable String key) {
    String perKey = "keyPathsForValuesAffecting" + Accessors.capitalize(Key.present(key));
    return Hooks.has(self, perKey) ? self.send(perKey) : Set.of();
  }

  /** Runs {@code change}, between the two announcing messages if the key's observers need that. */
  static @Nullable Object change(DynObject object, String key, Supplier<@Nullable Object> change) {
    return change(object, key, change, false);
  }

  /** The same for a change that may announce itself, and is then not told a second time. */
  static @Nullable Object changeOnce(
      DynObject object, String key, Supplier<@Nullable Object> change) {
    return change(object, key, change, true);
  }

  private static @Nullable Object change(
      DynObject object, String key, Supplier<@Nullable Object> change, boolean yields) {
    ObservedKey observed = ObservedKeys.find(object, key);
    if (observed == null || !observed.wantsAnnouncement()) {
      return change.get();
    }
    // A class with a root of its own may lack the two methods.
    boolean sends = Hooks.has(object, WILL_CHANGE) && Hooks.has(object, DID_CHANGE);
    Announcement outer = observed.latest();
    if (sends) {
      object.send(WILL_CHANGE, key);
    } else {
      willChange(object, key);
    }
    // An override may have kept the message from the root.
    Announcement begun = observed.latest();
    begun = begun == outer ? null : begun;
    if (begun != null) {
      begun.yields = yields;
    }
    try {
      Object result = change.get();
      if (sends) {
        object.send(DID_CHANGE, key);
      } else {
        didChange(object, key);
      }
      return result;
    } catch (Throwable e) {
      if (begun != null && observed.latest() == begun) {
        begun.abandon(e);
      }
      throw e;
    }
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
