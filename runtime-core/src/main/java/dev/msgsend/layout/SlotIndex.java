package dev.msgsend.layout;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the slot of a field's key. It only ever grows, so a {@link FieldLayout} shares it with its
 * first successor, and each of them ignores the slots past its own size.
 *
 * <p>Reads take no lock. A reader may see a later key half added, but that key has a slot past the
 * reader's size, and no earlier key probes past a later one.
 */
final class SlotIndex {
  private final @Nullable Object[] keys;
  /** Open-addressed and at most half full. Each bucket holds a slot plus one, or zero. */
  private final byte[] buckets;

  private int count;

  /** The capacity is a power of two. */
  SlotIndex(int capacity) {
    keys = new Object[capacity];
    buckets = new byte[capacity * 2];
  }

  /** The slot of {@code key} if it is among the first {@code size}, or else a negative number. */
  int slotOf(Object key, int size) {
    for (int i = key.hashCode(); ; i++) {
      int slot = buckets[i & (buckets.length - 1)] - 1;
      if (slot < 0 || slot >= size) {
        return -1;
      } else if (key == keys[slot] || key.equals(keys[slot])) {
        return slot;
      }
    }
  }

  Object keyOf(int slot) {
    return requireNonNull(keys[slot]);
  }

  /** An index of the first {@code size} keys and then {@code key}: this one, if it can be. */
  synchronized SlotIndex with(Object key, int size) {
    SlotIndex index = this;
    if (size != count || size == keys.length) {
      index = new SlotIndex(Math.max(8, Integer.highestOneBit(size) * 2));
      for (Object each : Arrays.copyOf(keys, size)) {
        index.append(requireNonNull(each));
      }
    }
    index.append(key);
    return index;
  }

  private void append(Object key) {
    int i = key.hashCode();
    while (buckets[i & (buckets.length - 1)] != 0) {
      i++;
    }
    keys[count++] = key;
    buckets[i & (buckets.length - 1)] = (byte) count;
  }
}
