package dev.msgsend.layout;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.WeakInterner;
import java.lang.ref.WeakReference;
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
 * from one other slot, its {@linkplain #predecessorOf predecessor}. If that is empty, the object
 * first moves to a layout that lists the key last.
 *
 * <p>A slot is set apart for numbers, or not, when it is added, and that never changes either. So
 * one test of the layout tells code for good that a slot holds nothing but plain values.
 */
public final class FieldLayout {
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

  // One bit for each slot that is set apart for numbers, and for those among them that are for
  // doubles.
  private final long numbers;
  private final long doubles;

  private final int depth;
  private final @Nullable Object lastKey;
  private final @Nullable FieldLayout parent;

  // Successors are weak, since classes come and go, and most layouts have only one.
  private volatile @Nullable WeakReference<FieldLayout> firstSuccessor;
  private volatile @Nullable WeakInterner<Object, FieldLayout> otherSuccessors;
  private @Nullable FieldLayout loose;
  private @Nullable FieldLayout dictionary;

  /**
   * A ring of the layouts that differ only in the type of their last slot. Guarded by the parent.
   */
  private FieldLayout sibling = this;

  /** A racy cache. */
  private volatile int @Nullable [] order;

  /** The root of a tree. */
  public FieldLayout() {
    size = 0;
    lastSlot = -1;
    orderly = true;
    hasMap = false;
    index = new SlotIndex(8);
    numbers = 0;
    doubles = 0;
    depth = 0;
    lastKey = null;
    parent = null;
  }

  private FieldLayout(
      FieldLayout parent, boolean orderly, boolean hasMap, @Nullable Object key, Class<?> type) {
    int known = key == null ? -1 : parent.slotOf(key);
    boolean isNew = key != null && known < 0;
    this.size = isNew ? parent.size + 1 : parent.size;
    this.lastSlot = isNew ? parent.size : known;
    this.orderly = orderly;
    this.hasMap = hasMap;
    this.index = key != null && isNew ? parent.index.with(key, parent.size) : parent.index;
    this.numbers = parent.numbers | (isNew && type != Object.class ? 1L << parent.size : 0);
    this.doubles = parent.doubles | (isNew && type == double.class ? 1L << parent.size : 0);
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
  public int predecessorOf(int slot) {
    return isOrderly() ? slot - 1 : slot == lastSlot || slot == size ? -1 : slot;
  }

  /** The type that a slot is set apart for if this is its first value. */
  public static Class<?> typeOf(@Nullable Object value) {
    return value instanceof Long
        ? long.class
        : value instanceof Double ? double.class : Object.class;
  }

  /** The type of number that a slot is set apart for, or else Object. */
  public Class<?> numberType(int slot) {
    return (numbers >>> slot & 1) == 0
        ? Object.class
        : (doubles >>> slot & 1) == 0 ? long.class : double.class;
  }

  /** The place of a slot among those for numbers; negative if it is not one. */
  public int numberIndex(int slot) {
    return (numbers >>> slot & 1) == 0 ? -1 : Long.bitCount(numbers & ((1L << slot) - 1));
  }

  /** How many of the first slots are for numbers. */
  public int numbersAmong(int slots) {
    return Long.bitCount(numbers & ((1L << slots) - 1));
  }

  Object keyOf(int slot) {
    return index.keyOf(slot);
  }

  /** The slots, in the order of their fields. Do not change the array. */
  int[] order() {
    int[] known = order;
    if (known == null) {
      known = new int[size];
      long seen = 0;
      int next = size;
      for (FieldLayout each = this; each != null; each = each.parent) {
        if (each.lastSlot >= 0 && (seen >>> each.lastSlot & 1) == 0) {
          seen |= 1L << each.lastSlot;
          known[--next] = each.lastSlot;
        }
      }
      order = known;
    }
    return known;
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

  /**
   * The layout that lists {@code key} last. For an orderly layout the key must be a new one, and a
   * new one's slot is for values of the type.
   */
  public synchronized FieldLayout successor(Object key, Class<?> type) {
    FieldLayout first = knownSuccessor(key);
    if (first == null) {
      return register(key, new FieldLayout(this, orderly, false, key, type));
    } else if (first.size == size) {
      return first;
    }
    FieldLayout each = first;
    while (each.numberType(size) != type) {
      if (each.sibling == first) {
        each.sibling = new FieldLayout(this, orderly, false, key, type);
        each.sibling.sibling = first;
      }
      each = each.sibling;
    }
    return each;
  }

  private FieldLayout register(Object key, FieldLayout next) {
    if (firstSuccessor == null) {
      firstSuccessor = new WeakReference<>(next);
      return next;
    }
    WeakInterner<Object, FieldLayout> others = otherSuccessors;
    if (others == null) {
      others = new WeakInterner<>();
      otherSuccessors = others;
    }
    return others.add(key, next);
  }

  /** The same slots, of which any may be empty. */
  public FieldLayout loosened() {
    if (!isOrderly()) {
      return this;
    }
    // Racing threads may make one each, which costs a site one more guard.
    FieldLayout known = loose;
    if (known == null) {
      known =
          new FieldLayout(this, /* orderly= */ false, /* hasMap= */ false, lastKey, Object.class);
      loose = known;
    }
    return known;
  }

  /** The same slots, with a map for all other keys. */
  public FieldLayout asDictionary() {
    FieldLayout known = dictionary;
    if (known == null) {
      known = new FieldLayout(this, /* orderly= */ false, /* hasMap= */ true, null, Object.class);
      dictionary = known;
    }
    return known;
  }
}
