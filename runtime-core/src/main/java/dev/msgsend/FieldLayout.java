package dev.msgsend;

import dev.msgsend.internal.WeakInterner;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The fields that an object has gained, in order. Objects that gained the same ones share a layout.
 * Immutable.
 */
final class FieldLayout {
  /** An object with more fields is being used as a dictionary, and keeps the others in one. */
  static final int MAX_FIELDS = 64;

  private final Map<Object, Integer> indexes;
  private final WeakInterner<Object, FieldLayout> successors = new WeakInterner<>();

  // Keeps the path from the empty layout alive, so that later objects arrive at this same layout.
  @SuppressWarnings("UnusedVariable")
  private final @Nullable FieldLayout predecessor;

  FieldLayout() {
    indexes = Map.of();
    predecessor = null;
  }

  private FieldLayout(FieldLayout predecessor, Object key) {
    this.predecessor = predecessor;
    indexes = new LinkedHashMap<>(predecessor.indexes);
    indexes.put(key, predecessor.size());
  }

  int size() {
    return indexes.size();
  }

  boolean isFull() {
    return size() == MAX_FIELDS;
  }

  int indexOf(Object key) {
    return indexes.getOrDefault(key, -1);
  }

  Set<Object> keys() {
    return indexes.keySet();
  }

  FieldLayout with(Object key) {
    return successors.intern(key, same -> new FieldLayout(this, same));
  }
}
