package dev.msgsend.layout;

import dev.msgsend.internal.Absent;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What an object holds outside itself: the slots that it has no room for, the fields that have no
 * slot, and its associations. It hangs on the object, so a value that refers back to its owner
 * leaks nothing.
 *
 * <p>Slots sit in arrays that are never copied: growing adds an array, so a write cannot land in a
 * stale one.
 */
public final class ObjectState {
  private static final int CHUNK = 8;

  /** The owner's annex, if it got this first. Set once, under this lock. */
  public @Nullable Object annex;

  private final @Nullable Object[] first;
  private volatile @Nullable Object @Nullable [][] more;
  private volatile @Nullable FieldDictionary dictionary;
  private volatile @Nullable Associations associations;

  public ObjectState(int slots) {
    this.first = emptySlots(slots);
  }

  private static @Nullable Object[] emptySlots(int count) {
    @Nullable Object[] slots = new Object[count];
    Arrays.fill(slots, Absent.VALUE);
    return slots;
  }

  public @Nullable Object load(int index) {
    return index < first.length ? first[index] : loadMore(index - first.length);
  }

  public void store(int index, @Nullable Object content) {
    if (index < first.length) {
      first[index] = content;
    } else {
      storeMore(index - first.length, content);
    }
  }

  /** One bit for each slot that is filled. */
  public long filledSlots() {
    long filled = filledIn(first);
    @Nullable Object[][] chunks = more;
    for (int i = 0; chunks != null && i < chunks.length; i++) {
      filled |= filledIn(chunks[i]) << (first.length + i * CHUNK);
    }
    return filled;
  }

  private static long filledIn(@Nullable Object[] slots) {
    long filled = 0;
    for (int i = slots.length - 1; i >= 0; i--) {
      filled += filled + (slots[i] != Absent.VALUE ? 1 : 0);
    }
    return filled;
  }

  private @Nullable Object loadMore(int index) {
    @Nullable Object[][] chunks = more;
    return chunks == null || index / CHUNK >= chunks.length
        ? Absent.VALUE
        : chunks[index / CHUNK][index % CHUNK];
  }

  private void storeMore(int index, @Nullable Object content) {
    @Nullable Object[][] chunks = more;
    if (chunks == null || index / CHUNK >= chunks.length) {
      chunks = grow(index / CHUNK + 1);
    }
    chunks[index / CHUNK][index % CHUNK] = content;
  }

  private synchronized @Nullable Object[][] grow(int count) {
    @Nullable Object[][] chunks = more;
    if (chunks == null) {
      chunks = new Object[0][];
    }
    for (int have = chunks.length; have < count; have++) {
      chunks = Arrays.copyOf(chunks, have + 1);
      chunks[have] = emptySlots(CHUNK);
    }
    more = chunks;
    return chunks;
  }

  /** The fields that have no slot. */
  public FieldDictionary dictionary() {
    FieldDictionary known = dictionary;
    return known != null ? known : newDictionary();
  }

  private synchronized FieldDictionary newDictionary() {
    FieldDictionary known = dictionary;
    if (known == null) {
      known = new FieldDictionary();
      dictionary = known;
    }
    return known;
  }

  public @Nullable Object getAssociated(Object key) {
    Associations known = associations;
    return known == null ? null : known.get(key);
  }

  public synchronized void setAssociated(Object key, @Nullable Object value) {
    Associations known = associations;
    associations = known == null ? Associations.One.of(key, value) : known.with(key, value);
  }
}
