package dev.msgsend.layout;

import dev.msgsend.internal.Absent;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  /** Null for an {@code InlineObject}, which holds its own. Read plainly, as that is. */
  public @Nullable FieldLayout layout;

  private final @Nullable Object[] first;
  private volatile @Nullable Object @Nullable [][] more;
  private @Nullable Map<Object, @Nullable Object> dictionary;
  private volatile @Nullable Associations associations;

  public ObjectState(@Nullable FieldLayout layout, int slots) {
    this.layout = layout;
    this.first = new Object[slots];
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

  private @Nullable Object loadMore(int index) {
    @Nullable Object[][] chunks = more;
    return chunks == null || index / CHUNK >= chunks.length
        ? null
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
      chunks[have] = new Object[CHUNK];
    }
    more = chunks;
    return chunks;
  }

  public synchronized @Nullable Object getEntry(Object key) {
    return dictionary == null ? Absent.VALUE : dictionary.getOrDefault(key, Absent.VALUE);
  }

  public synchronized void putEntry(Object key, @Nullable Object value) {
    if (dictionary == null) {
      dictionary = new LinkedHashMap<>();
    }
    dictionary.put(key, value);
  }

  public synchronized void removeEntry(Object key) {
    if (dictionary != null) {
      dictionary.remove(key);
    }
  }

  public synchronized List<Object> entryKeys() {
    return dictionary == null ? List.of() : List.copyOf(dictionary.keySet());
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
