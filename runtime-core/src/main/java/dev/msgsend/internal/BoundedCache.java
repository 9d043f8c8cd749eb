package dev.msgsend.internal;

import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Answers to questions that a program can make up without end, such as names. Reads take no lock.
 *
 * <p>Once it is full, each new entry evicts one, in the order of their hashes. That is as good as
 * at random, so a program that cycles through a few more keys than fit still finds most of them.
 */
public final class BoundedCache<K, V> {
  /** The most entries that a cache holds. */
  public static final int CAPACITY = 4096;

  private final Map<K, V> entries = new ConcurrentHashMap<>(2);
  private @Nullable Iterator<K> nextToEvict; // Guarded by this.

  public @Nullable V get(K key) {
    return entries.get(key);
  }

  public int size() {
    return entries.size();
  }

  /** Gives the key this value unless it has one, and answers the one it has. */
  public synchronized V keep(K key, V made) {
    V known = entries.get(key);
    if (known != null) {
      return known;
    }
    while (entries.size() >= CAPACITY) {
      if (nextToEvict == null || !nextToEvict.hasNext()) {
        nextToEvict = entries.keySet().iterator();
      }
      entries.remove(nextToEvict.next());
    }
    entries.put(key, made);
    return made;
  }
}
