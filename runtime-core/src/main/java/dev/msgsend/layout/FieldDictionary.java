package dev.msgsend.layout;

import dev.msgsend.internal.Absent;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one object that have no slot, in the order they were gained.
 *
 * <p>Entries are only appended. A removed one keeps its key and notes when it was removed, until an
 * addition finds the arrays full and moves the others to new ones. So the keys of any moment can be
 * listed later with no copy, and a walk can go on from a key that has just been removed.
 */
public final class FieldDictionary {
  /**
   * Keys that collide this often were chosen to, and go to a {@link HashMap}, which withstands
   * that.
   */
  private static final int MAX_PROBES = 64;

  private static final int GOLDEN_RATIO = 0x9E3779B9;

  /**
   * The keys of one moment.
   *
   * @param moved the slots whose keys stand here in the order, and not where their layout has them
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Keys(
      Object[] all, int @Nullable [] removedAt, int removals, int first, int end, long moved) {
    /** The first entry from {@code index} on that was there; or {@link #end}. */
    int from(int index) {
      int next = index;
      while (next < end
          && removedAt != null
          && removedAt[next] != 0
          && removedAt[next] <= removals) {
        next++;
      }
      return next;
    }
  }

  private Object[] keys = new Object[4];
  private @Nullable Object[] values = new Object[4];

  /** For each entry zero, or which removal took it. Null until the first. */
  private int @Nullable [] removedAt;

  /**
   * Open-addressed and at most half full. Each bucket holds a key's latest entry plus one, or zero.
   */
  private int[] buckets = new int[8];

  private @Nullable Map<Object, Integer> colliding;
  private int removals;
  private int first;
  private int end;
  private long moved;

  /** The value, or {@code ABSENT}. */
  public synchronized @Nullable Object get(Object key) {
    int entry = find(key);
    return entry < 0 ? Absent.VALUE : values[entry];
  }

  public synchronized void put(Object key, @Nullable Object value) {
    int entry = find(key);
    if (entry >= 0 && values[entry] != Absent.VALUE) {
      values[entry] = value;
      return;
    } else if (end == keys.length) {
      compact();
    }
    append(key, value);
  }

  /** Lists a key last whose value is in a slot. */
  public synchronized void moveLast(Object key, int slot) {
    remove(key);
    put(key, null);
    moved |= 1L << slot;
  }

  public synchronized void remove(Object key) {
    int entry = find(key);
    if (entry >= 0 && values[entry] != Absent.VALUE) {
      values[entry] = Absent.VALUE;
      removedAt = removedAt == null ? new int[keys.length] : removedAt;
      removedAt[entry] = ++removals;
      while (first < end && values[first] == Absent.VALUE) {
        first++;
      }
    }
  }

  synchronized Keys keys() {
    return new Keys(keys, removedAt, removals, first, end, moved);
  }

  /** The keys that follow one, which may have been removed; null if it is not known here. */
  synchronized @Nullable Keys keysAfter(Object key) {
    int entry = find(key);
    return entry < 0
        ? null
        : new Keys(keys, removedAt, removals, Math.max(first, entry + 1), end, moved);
  }

  private int find(Object key) {
    if (colliding != null) {
      return colliding.getOrDefault(key, -1);
    }
    int bucket = bucket(key);
    return bucket < 0 ? -1 : buckets[bucket] - 1;
  }

  /** The key's bucket, or the empty one that it would get; negative if that is too far off. */
  private int bucket(Object key) {
    int mask = buckets.length - 1;
    int bucket = (key.hashCode() * GOLDEN_RATIO) >>> Integer.numberOfLeadingZeros(mask);
    for (int probes = 1; probes <= MAX_PROBES; probes++) {
      if (buckets[bucket] == 0 || key.equals(keys[buckets[bucket] - 1])) {
        return bucket;
      }
      bucket = (bucket + probes) & mask;
    }
    return -1;
  }

  private void append(Object key, @Nullable Object value) {
    int bucket = colliding == null ? bucket(key) : -1;
    if (bucket >= 0) {
      buckets[bucket] = end + 1;
    } else {
      if (colliding == null) {
        colliding = new HashMap<>();
        for (int entry = 0; entry < end; entry++) {
          colliding.put(keys[entry], entry);
        }
      }
      colliding.put(key, end);
    }
    keys[end] = key;
    values[end++] = value;
  }

  private void compact() {
    Keys old = keys();
    @Nullable Object[] oldValues = values;
    int capacity = Math.max(4, Integer.highestOneBit((end - removals) * 3 / 2) * 2);
    keys = new Object[capacity];
    values = new Object[capacity];
    buckets = new int[2 * capacity];
    removedAt = null;
    colliding = null;
    removals = first = end = 0;
    for (int entry = old.from(old.first); entry < old.end; entry = old.from(entry + 1)) {
      append(old.all[entry], oldValues[entry]);
    }
  }
}
