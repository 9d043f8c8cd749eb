package dev.msgsend.bridge;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One value per Java type. For a type that the runtime's loader cannot see it is held weakly, and
 * lasts while something else uses it; a {@code ClassValue} would pin the runtime.
 */
final class TypeCache<V> {
  private final ClassLoader loader;
  private final Function<Class<?>, V> factory;
  private final Map<Class<?>, V> visible = new ConcurrentHashMap<>();
  private final Map<Class<?>, WeakReference<V>> foreign = new WeakHashMap<>();

  TypeCache(ClassLoader loader, Function<Class<?>, V> factory) {
    this.loader = loader;
    this.factory = factory;
  }

  /** Racing threads may each make a value, under no lock; all get the same one. */
  V get(Class<?> type) {
    V known = visible.get(type);
    if (known == null) {
      known = find(type);
    }
    return known != null ? known : keep(type, factory.apply(type));
  }

  private synchronized @Nullable V find(Class<?> type) {
    WeakReference<V> reference = foreign.get(type);
    return reference == null ? visible.get(type) : reference.get();
  }

  private synchronized V keep(Class<?> type, V made) {
    V winner = find(type);
    if (winner != null) {
      return winner;
    }
    ClassLoader each = loader;
    while (each != null && each != type.getClassLoader()) {
      each = each.getParent();
    }
    if (each == type.getClassLoader()) {
      visible.put(type, made);
    } else {
      foreign.put(type, new WeakReference<>(made));
    }
    return made;
  }
}
