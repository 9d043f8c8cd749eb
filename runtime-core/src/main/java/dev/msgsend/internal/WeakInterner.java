package dev.msgsend.internal;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One value per key, for as long as somebody else holds the value. A key must not refer to its
 * value.
 */
public final class WeakInterner<K, V> {
  /** Most interners never have a second value, and so need no map. */
  private volatile @Nullable Entry<K, V> first;

  private volatile @Nullable ConcurrentHashMap<K, Entry<K, V>> others;
  private @Nullable ReferenceQueue<V> dropped;

  private static final class Entry<K, V> extends WeakReference<V> {
    final K key;

    Entry(K key, V value, @Nullable ReferenceQueue<V> queue) {
      super(value, queue);
      this.key = key;
    }
  }

  /** The value for {@code key}, if one is alive. Takes no lock. */
  public @Nullable V get(K key) {
    ConcurrentHashMap<K, Entry<K, V>> map = others;
    Entry<K, V> entry = map == null ? null : map.get(key);
    if (entry == null) {
      entry = first;
      return entry != null && entry.key.equals(key) ? entry.get() : null;
    }
    return entry.get();
  }

  /**
   * The value for {@code key}, made by {@code factory} if none is alive. The factory runs under no
   * lock.
   */
  public V intern(K key, Function<K, V> factory) {
    V known = get(key);
    return known != null ? known : add(key, factory.apply(key));
  }

  /** Makes {@code value} the one for {@code key} unless one is alive, and gives the one that is. */
  public synchronized V add(K key, V value) {
    V winner = get(key);
    ConcurrentHashMap<K, Entry<K, V>> map = others;
    if (winner != null) {
      return winner;
    } else if (map == null && (first == null || first.refersTo(null))) {
      first = new Entry<>(key, value, null);
      return value;
    } else if (map == null || dropped == null) {
      dropped = new ReferenceQueue<>();
      map = new ConcurrentHashMap<>(2);
      others = map;
    }
    for (Reference<?> gone = dropped.poll(); gone != null; gone = dropped.poll()) {
      map.remove(((Entry<?, ?>) gone).key, gone);
    }
    map.remove(key); // A map keeps its old key when it is given an equal one.
    map.put(key, new Entry<>(key, value, dropped));
    return value;
  }

  /** The values that are alive. */
  public synchronized List<V> living() {
    List<Entry<K, V>> entries = new ArrayList<>(others == null ? List.of() : others.values());
    if (first != null) {
      entries.add(first);
    }
    List<V> values = new ArrayList<>();
    for (Entry<K, V> entry : entries) {
      V value = entry.get();
      if (value != null) {
        values.add(value);
      }
    }
    return values;
  }
}
