package dev.msgsend.marshal;

import dev.msgsend.DynObject;
import dev.msgsend.internal.ViewsKey;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An object's views and peer. They hang on it as one association, so they are collected with it.
 * That is read with no lock: it is a lone entry, or an array that is replaced whole. An entry is a
 * stand-in, or a weak reference to a view whose interface could be unloaded.
 */
public final class StandIns {
  /** Of its own class, since a peer may itself be a {@code WeakReference}. */
  private static final class Weak extends WeakReference<Object> {
    Weak(Object view) {
      super(view);
    }
  }

  private StandIns() {}

  /** The object's stand-in of exactly this class, if it has one. */
  public static @Nullable Object find(Class<?> jvmClass, DynObject object) {
    Object held = object.getAssociated(ViewsKey.class);
    return held == null || held.getClass() == jvmClass
        ? held
        : first(object, each -> each.getClass() == jvmClass);
  }

  /** The first of the object's stand-ins that passes the test, if any does. */
  public static @Nullable Object first(DynObject object, Predicate<Object> test) {
    Object held = object.getAssociated(ViewsKey.class);
    if (!(held instanceof Object[] entries)) {
      return ifPassing(held, test);
    }
    for (Object entry : entries) {
      Object found = ifPassing(entry, test);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  /** Adds a stand-in. Callers take turns at one object. */
  public static void add(DynObject object, Object standIn, boolean weakly) {
    Object entry = weakly ? new Weak(standIn) : standIn;
    Object old = object.getAssociated(ViewsKey.class);
    if (old != null) {
      List<Object> entries =
          new ArrayList<>(old instanceof Object[] all ? List.of(all) : List.of(old));
      entries.removeIf(each -> standInOf(each) == null);
      entries.add(entry);
      entry = entries.toArray();
    }
    object.setAssociated(ViewsKey.class, entry);
  }

  /**
   * The stand-in as which a set or map holds {@code key}, or else {@code key}. A send gets such an
   * element as its object, which the collection's hashing or order may not take for the same.
   */
  static @Nullable Object asHeldBy(Object collection, @Nullable Object key) {
    Object held =
        key instanceof DynObject object ? first(object, each -> holds(collection, each)) : null;
    return held != null ? held : key;
  }

  private static boolean holds(Object collection, Object key) {
    try {
      return collection instanceof Set<?> set
          ? set.contains(key)
          : ((Map<?, ?>) collection).containsKey(key);
    } catch (ClassCastException ofAnotherType) {
      return false;
    }
  }

  private static @Nullable Object ifPassing(@Nullable Object entry, Predicate<Object> test) {
    Object standIn = standInOf(entry);
    return standIn != null && test.test(standIn) ? standIn : null;
  }

  private static @Nullable Object standInOf(@Nullable Object entry) {
    return entry instanceof Weak weak ? weak.get() : entry;
  }
}
