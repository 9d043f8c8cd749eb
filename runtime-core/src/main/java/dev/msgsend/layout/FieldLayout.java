package dev.msgsend.layout;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.WeakInterner;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which slot holds each field of an object, and the order of the fields. Layouts are immutable, and
 * form one tree per runtime: objects that gained the same fields share one, whatever their class.
 *
 * <p>Two rules let a field be added by one plain store, and still lose no write to a race:
 *
 * <ul>
 *   <li>A key keeps its slot in every later layout of the object. So a thread that acts on a layout
 *       which another has just replaced still reaches the right slot.
 *   <li>An empty slot is a missing field. So an object can be born with the layout that its class
 *       expects it to end with.
 * </ul>
 *
 * <p>Filling an empty slot must make its field the last in order. A write learns whether it would
 * from one other slot, its {@linkplain #witnessFor witness}. If that is empty, the object first
 * moves to a layout that lists the key last.
 */
public final class FieldLayout implements Function<Object, FieldLayout> {
  /** An object with more fields is being used as a dictionary. */
  public static final int MAX_SLOTS = 64;

  /** Removing and adding again lengthens the path without taking slots, so that is limited too. */
  private static final int MAX_DEPTH = 2 * MAX_SLOTS;

  /** The number of slots. */
  public final int size;
  /** The slot of the field that is last in order. */
  public final int lastSlot;

  private final boolean orderly;
  private final boolean hasMap;
  private final SlotIndex index;
  private final int depth;
  private final @Nullable Object lastKey;
  private final @Nullable FieldLayout parent;

  // Successors are weak, since classes come and go, and most layouts have only one.
  private volatile @Nullable WeakReference<FieldLayout> firstSuccessor;
  private volatile @Nullable WeakInterner<Object, FieldLayout> otherSuccessors;
  private @Nullable FieldLayout loose;
  private @Nullable FieldLayout dictionary;

  /** The root of a tree. */
  public FieldLayout() {
    size = 0;
    lastSlot = -1;
    orderly = true;
    hasMap = false;
    index = new SlotIndex(8);
    depth = 0;
    lastKey = null;
    parent = null;
  }

  private FieldLayout(FieldLayout parent, boolean orderly, boolean hasMap, @Nullable Object key) {
    int known = key == null ? -1 : parent.slotOf(key);
    boolean isNew = key != null && known < 0;
    this.size = isNew ? parent.size + 1 : parent.size;
    this.lastSlot = isNew ? parent.size : known;
    this.orderly = orderly;
    this.hasMap = hasMap;
    this.index = key != null && isNew ? parent.index.with(key, parent.size) : parent.index;
    this.depth = parent.depth + 1;
    this.lastKey = key;
    this.parent = parent;
  }

  /**
   * Whether the order is that of the slots, and the filled slots come before the empty ones.
   * Otherwise any slot may be empty, and the order is that of the path from the root.
   */
  public boolean isOrderly() {
    return orderly;
  }

  /** Whether further keys go to a map in the object, and not to a successor. */
  public boolean isDictionary() {
    return hasMap;
  }

  public boolean isFull() {
    return size == MAX_SLOTS || depth >= MAX_DEPTH;
  }

  public boolean hasSuccessors() {
    return firstSuccessor != null;
  }

  /** Negative if the key has no slot. */
  public int slotOf(Object key) {
    return index.slotOf(key, size);
  }

  /**
   * The slot that must be filled for a write to {@code slot} to keep the order right; negative if
   * there is no such need. The slot of a new key is {@link #size}.
   */
  public int witnessFor(int slot) {
    return isOrderly() ? slot - 1 : slot == lastSlot || slot == size ? -1 : slot;
  }

  /** The keys that have slots, in order. */
  public List<Object> keys() {
    List<Object> keys = new ArrayList<>();
    for (FieldLayout each = this; each != null; each = each.parent) {
      if (each.lastKey != null && !keys.contains(each.lastKey)) {
        keys.add(each.lastKey);
      }
    }
    Collections.reverse(keys);
    return keys;
  }

  /** The layout of the first {@code count} fields of this orderly one. */
  public FieldLayout prefix(int count) {
    return count == size ? this : requireNonNull(parent).prefix(count);
  }

  /** The layout that lists {@code key} last, if there is one already. */
  public @Nullable FieldLayout knownSuccessor(Object key) {
    WeakReference<FieldLayout> reference = firstSuccessor;
    FieldLayout first = reference == null ? null : reference.get();
    if (first != null && key.equals(first.lastKey)) {
      return first;
    }
    WeakInterner<Object, FieldLayout> others = otherSuccessors;
    return others == null ? null : others.get(key);
  }

  /** The layout that lists {@code key} last. For an orderly layout the key must be a new one. */
  public synchronized FieldLayout successor(Object key) {
    FieldLayout next = knownSuccessor(key);
    if (next != null) {
      return next;
    } else if (firstSuccessor == null) {
      next = apply(key);
      firstSuccessor = new WeakReference<>(next);
      return next;
    }
    WeakInterner<Object, FieldLayout> others = otherSuccessors;
    if (others == null) {
      others = new WeakInterner<>();
      otherSuccessors = others;
    }
    return others.intern(key, this);
  }

  /** Makes a successor, for the interner. */
  @Override
  public FieldLayout apply(Object key) {
    return new FieldLayout(this, orderly, false, key);
  }

  /** The same slots, of which any may be empty. */
  public FieldLayout loosened() {
    if (!isOrderly()) {
      return this;
    }
    // Racing threads may make one each, which costs a site one more guard.
    FieldLayout known = loose;
    if (known == null) {
      known = new FieldLayout(this, /* orderly= */ false, /* hasMap= */ false, lastKey);
      loose = known;
    }
    return known;
  }

  /** The same slots, with a map for all other keys. */
  public FieldLayout asDictionary() {
    FieldLayout known = dictionary;
    if (known == null) {
      known = new FieldLayout(this, /* orderly= */ false, /* hasMap= */ true, null);
      dictionary = known;
    }
    return known;
  }
}
