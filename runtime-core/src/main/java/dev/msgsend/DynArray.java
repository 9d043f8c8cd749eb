package dev.msgsend;

import static dev.msgsend.layout.ArrayStorage.BOOLEAN_HOLE;
import static dev.msgsend.layout.ArrayStorage.FALSE;
import static dev.msgsend.layout.ArrayStorage.LONG_HOLE;
import static dev.msgsend.layout.ArrayStorage.TRUE;
import static dev.msgsend.layout.ArrayStorage.element;
import static dev.msgsend.layout.ArrayStorage.isHole;
import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Handles;
import dev.msgsend.layout.ArrayStorage;
import dev.msgsend.layout.ArrayStorage.Mixed;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Comparator;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A list of any values, for a language's own arrays and lists. If the first value stored is a
 * {@code Long}, a {@code Double} or a {@code Boolean}, values of that kind are held without a box,
 * so they lose their identity. The typed methods are for the overloads of {@link Primitives}.
 *
 * <p>A range includes {@code from} and leaves out {@code to}. An index or a range that is out of
 * bounds is an {@link IndexOutOfBoundsException}, and changes nothing.
 *
 * <p>Threads may race to get, set and replace elements, and read only values that were stored. As
 * with an {@code ArrayList}, any other change must not race with a store. Only a store that changes
 * how numbers or booleans are held takes a lock.
 */
public final class DynArray {
  /** The least room that an array gains when it grows. */
  private static final int SPARE = 4;

  private static final VarHandle STORAGE =
      Handles.field(MethodHandles.lookup(), DynArray.class, "storage");

  private int length;

  /** Null until a value is stored, and then an {@link ArrayStorage} with nils past the length. */
  private @Nullable Object storage;

  // Short cuts to the array that takes stores, which spare an access the test of its class. One for
  // doubles would make every instance 8 bytes larger.
  private @Nullable Object @Nullable [] objects;
  private long @Nullable [] longs;
  private byte @Nullable [] booleans;

  /** An array of so many nils. */
  public DynArray(int length) {
    this.length = checkLength(length);
    VarHandle.storeStoreFence();
  }

  private static int checkLength(int length) {
    if (length < 0) {
      throw new NegativeArraySizeException("an array cannot have the length " + length);
    }
    return length;
  }

  /** An array of these elements. */
  public static DynArray of(@Nullable Object... elements) {
    DynArray array = new DynArray(elements.length);
    array.setAll(elements);
    VarHandle.storeStoreFence();
    return array;
  }

  /** How many elements it has. */
  public int length() {
    return length;
  }

  /** An element. */
  public @Nullable Object get(int index) {
    @Nullable Object[] held = objects;
    Object value = held == null ? null : held[index];
    if (value != null) {
      return value;
    }
    Objects.checkIndex(index, length);
    return storage == held ? null : element(storage, index);
  }

  /**
   * An element of an array that holds none without a box. Any other array may throw
   * {@link ClassCastException}.
   */
  public @Nullable Object getObject(int index) {
    @Nullable Object[] held = objects;
    Object value = held == null ? null : held[index];
    if (value != null) {
      return value;
    }
    Objects.checkIndex(index, length);
    return storage == held ? null : getWithNoShortCut(index);
  }

  /** The array may be one of objects all the same, whose first store another thread is making. */
  private @Nullable Object getWithNoShortCut(int index) {
    if (storage instanceof Object[] plain) {
      return plain[index];
    }
    throw otherForm(index);
  }

  /** An element that is a {@code Long}; any other is a {@link ClassCastException}. */
  public long getLong(int index) {
    long[] held = longs;
    long value = held == null ? LONG_HOLE : held[index];
    return value != LONG_HOLE ? value : expect(Long.class, index);
  }

  /** An element that is a {@code Double}; any other is a {@link ClassCastException}. */
  public double getDouble(int index) {
    double value = storage instanceof double[] held ? held[index] : Double.NaN;
    return !Double.isNaN(value) ? value : expect(Double.class, index);
  }

  /** An element that is a {@code Boolean}; any other is a {@link ClassCastException}. */
  public boolean getBoolean(int index) {
    byte[] held = booleans;
    byte value = held == null ? BOOLEAN_HOLE : held[index];
    // The JIT makes no comparison of the mask.
    return value != BOOLEAN_HOLE ? (value & TRUE) != 0 : expect(Boolean.class, index);
  }

  private <T> T expect(Class<T> type, int index) {
    Object value = get(index);
    if (value == null || value.getClass() != type) {
      throw new ClassCastException("element " + index + " is not a " + type.getSimpleName());
    }
    return type.cast(value);
  }

  private ClassCastException otherForm(int index) {
    Objects.checkIndex(index, length);
    return new ClassCastException("the array does not hold its elements in that form");
  }

  /**
   * Stores an element if the array already holds its elements as objects. Otherwise it throws
   * {@link ClassCastException} and changes nothing.
   */
  public void replace(int index, @Nullable Object value) {
    Objects.checkIndex(index, length);
    @Nullable Object[] held = objects;
    if (held == null || (value == null && storage != held)) {
      throw otherForm(index);
    }
    held[index] = value;
  }

  /** Replaces a {@code Long} that is held without a box; see {@link #replace(int, Object)}. */
  public void replace(int index, long value) {
    long[] held = longs;
    if (held == null || held[index] == LONG_HOLE || value == LONG_HOLE) {
      throw otherForm(index);
    }
    held[index] = value;
  }

  /** Replaces a {@code Double} that is held without a box; see {@link #replace(int, Object)}. */
  public void replace(int index, double value) {
    if (!(storage instanceof double[] held) || Double.isNaN(held[index]) || Double.isNaN(value)) {
      throw otherForm(index);
    }
    held[index] = value;
  }

  /** Replaces a {@code Boolean} that is held without a box; see {@link #replace(int, Object)}. */
  public void replace(int index, boolean value) {
    byte[] held = booleans;
    if (held == null || held[index] == BOOLEAN_HOLE) {
      throw otherForm(index);
    }
    held[index] = value ? TRUE : FALSE;
  }

  /** Stores an element. */
  public void set(int index, @Nullable Object value) {
    Objects.checkIndex(index, length);
    @Nullable Object[] held = objects;
    if (held != null && value != null) {
      held[index] = value;
    } else {
      setAny(index, value);
    }
  }

  /** Stores an element. */
  public void set(int index, long value) {
    Objects.checkIndex(index, length);
    long[] held = longs;
    if (held != null && value != LONG_HOLE) {
      held[index] = value;
    } else {
      setAny(index, value);
    }
  }

  /** Stores an element. */
  public void set(int index, double value) {
    Objects.checkIndex(index, length);
    if (storage instanceof double[] held && !isHole(value)) {
      held[index] = value;
    } else {
      setAny(index, value);
    }
  }

  /** Stores an element. */
  public void set(int index, boolean value) {
    Objects.checkIndex(index, length);
    byte[] held = booleans;
    if (held != null) {
      held[index] = value ? TRUE : FALSE;
    } else {
      setAny(index, value);
    }
  }

  /**
   * Every first store comes here, so HotSpot would inline it at each store of hot code, and have no
   * room left for what matters. It is one method so as to be too long for that.
   */
  private void setAny(int index, @Nullable Object value) {
    if (storage == null) {
      if (value == null) {
        return;
      } else if (value instanceof Long || value instanceof Double || value instanceof Boolean) {
        startBare(ArrayStorage.suiting(value, length));
      } else {
        Object[] made = new Object[length];
        made[index] = value;
        if (STORAGE.compareAndSet(this, (Object) null, (Object) made)) {
          objects = made;
          return;
        }
      }
    }
    Object held = requireNonNull(storage);
    if (held instanceof Object[] plain) {
      plain[index] = value;
      objects = plain;
    } else if (held instanceof long[] bare && value instanceof Long number && number != LONG_HOLE) {
      bare[index] = number;
    } else if (held instanceof double[] bare && value instanceof Double number && !isHole(number)) {
      bare[index] = number;
    } else if (held instanceof byte[] bare && value instanceof Boolean truth) {
      bare[index] = truth ? TRUE : FALSE;
    } else if (value != null) {
      (held instanceof Mixed mixed ? mixed : mix()).objects()[index] = value;
    } else if (held instanceof Mixed mixed) {
      ArrayStorage.clear(mixed.bare(), index, index + 1);
      VarHandle.storeStoreFence();
      mixed.objects()[index] = null;
    } else {
      ArrayStorage.clear(held, index, index + 1);
    }
  }

  /** The lock keeps a short cut from being set after {@link #mix} has cleared it. */
  private synchronized void startBare(Object made) {
    if (STORAGE.compareAndSet(this, (Object) null, made)) {
      hold(made);
    }
  }

  private synchronized Mixed mix() {
    Object held = requireNonNull(storage);
    if (held instanceof Mixed mixed) {
      return mixed;
    }
    Mixed mixed = new Mixed(held, new Object[ArrayStorage.room(held)]);
    hold(mixed);
    return mixed;
  }

  /** Whoever sees the new storage, or its objects, must find no short cut to the old. */
  private void hold(@Nullable Object held) {
    VarHandle.storeStoreFence();
    longs = held instanceof long[] bare ? bare : null;
    booleans = held instanceof byte[] bare ? bare : null;
    VarHandle.storeStoreFence();
    storage = held;
    VarHandle.storeStoreFence();
    objects = held instanceof Mixed mixed
        ? mixed.objects()
        : held instanceof Object[] plain ? plain : null;
  }

  /** Appends an element. */
  public void add(@Nullable Object value) {
    int index = length;
    @Nullable Object[] held = objects;
    if (held != null && index < held.length) {
      held[index] = value;
      length = index + 1;
    } else if (value instanceof Long number && longs != null) {
      addLong(number);
    } else if (value instanceof Double number && storage instanceof double[]) {
      addDouble(number);
    } else {
      append(value);
    }
  }

  /** Appends an element. */
  public void addLong(long value) {
    int index = length;
    long[] held = longs;
    if (held != null && index < held.length && value != LONG_HOLE) {
      held[index] = value;
      length = index + 1;
    } else {
      append(value);
    }
  }

  /** Appends an element. */
  public void addDouble(double value) {
    int index = length;
    if (storage instanceof double[] held && index < held.length && !isHole(value)) {
      held[index] = value;
      length = index + 1;
    } else {
      append(value);
    }
  }

  private void append(@Nullable Object value) {
    if (storage == null && value != null) {
      hold(ArrayStorage.suiting(value, Math.max(length, length + SPARE)));
    }
    grow(1);
    set(length - 1, value);
  }

  /** Appends so many nils. */
  private void grow(int count) {
    int needed = Math.addExact(length, count);
    Object held = storage;
    if (held != null && ArrayStorage.room(held) < needed) {
      hold(ArrayStorage.copy(held, 0, length, Math.max(needed, length + (length >> 1) + SPARE)));
    }
    VarHandle.releaseFence();
    length = needed;
  }

  /** Puts an element before the one at an index, which may be the length. */
  public void insert(int index, @Nullable Object value) {
    resize(index, index, 1);
    set(index, value);
  }

  /** Takes an element out, and gives it. */
  public @Nullable Object remove(int index) {
    Object value = get(index);
    int last = length - 1;
    long[] bare = longs;
    @Nullable Object[] plain = objects;
    if (index == last && bare != null) {
      bare[last] = LONG_HOLE;
    } else if (index == last && plain != null && plain == storage) {
      plain[last] = null;
    } else {
      resize(index, index + 1, 0);
    }
    length = last;
    return value;
  }

  /** Takes a range out. */
  public void removeRange(int from, int to) {
    resize(from, to, 0);
  }

  /** Puts all the elements of an array, which may be this one, in the place of a range. */
  public void replaceRange(int from, int to, DynArray elements) {
    DynArray source = elements == this ? copy() : elements;
    resize(from, to, source.length);
    copyRange(source, 0, source.length, from);
  }

  /** Appends all the elements of an array, which may be this one. */
  public void addAll(DynArray elements) {
    replaceRange(length, length, elements);
  }

  /** Gives a range another length, by moving what follows it. The caller fills it anew. */
  private void resize(int from, int to, int count) {
    int before = length;
    Objects.checkFromToIndex(from, to, before);
    int gain = count - (to - from);
    if (gain > 0) {
      grow(gain);
    }
    Object held = storage;
    if (held != null && to < before) {
      ArrayStorage.move(held, to, held, to + gain, before - to);
    }
    if (held != null && gain < 0) {
      ArrayStorage.clear(held, before + gain, before);
    }
    length = before + gain;
  }

  /**
   * Drops the elements past a length, or appends nils up to it. Memory that it no longer needs is
   * freed, and at 0 the next value decides anew how elements are held.
   */
  public void setLength(int newLength) {
    int kept = Math.min(checkLength(newLength), length);
    Object held = storage;
    if (held != null && (newLength == 0 || newLength < ArrayStorage.room(held) / 4)) {
      length = kept;
      hold(newLength == 0 ? null : ArrayStorage.copy(held, 0, kept, newLength));
    }
    resize(kept, length, newLength - kept);
  }

  /** Stores one value throughout a range. */
  public void fill(int from, int to, @Nullable Object value) {
    Objects.checkFromToIndex(from, to, length);
    if (from < to) {
      set(from, value);
      Object held = storage;
      if (held != null) {
        ArrayStorage.repeat(held, from, to);
      }
    }
  }

  /**
   * Overwrites the elements from index {@code at} on with a range of {@code source}, which may be
   * an overlapping range of this array.
   */
  public void copyRange(DynArray source, int from, int to, int at) {
    Objects.checkFromToIndex(from, to, source.length);
    Objects.checkFromIndexSize(at, to - from, length);
    for (int i = from; i < to; i++) {
      Object theirs = source.storage;
      Object mine = storage;
      // An array that held nothing takes its form from the first value, so the test is repeated.
      if (theirs != null && mine != null && ArrayStorage.haveOneForm(theirs, mine)) {
        ArrayStorage.move(theirs, i, mine, at + i - from, to - i);
        return;
      }
      set(at + i - from, source.get(i));
    }
  }

  /** A new array with the elements of a range. */
  public DynArray slice(int from, int to) {
    Objects.checkFromToIndex(from, to, length);
    DynArray slice = new DynArray(to - from);
    Object held = storage;
    if (held != null && from < to) {
      slice.hold(ArrayStorage.copy(held, from, to, to - from));
    }
    VarHandle.storeStoreFence();
    return slice;
  }

  /** A new array with the same elements. */
  public DynArray copy() {
    return slice(0, length);
  }

  /** Reverses the order of the elements. */
  public void reverse() {
    Object held = storage;
    if (held != null) {
      ArrayStorage.reverse(held, length);
    }
  }

  /**
   * Sorts the elements, keeping equal ones in their order. The comparator may run guest code: if it
   * throws, the array is as it was, and if it changes the length, that is a
   * {@link ConcurrentModificationException}.
   *
   * @param order null for Java's natural order, in which bare numbers are sorted with no boxes
   */
  public void sort(@Nullable Comparator<? super @Nullable Object> order) {
    if (order != null || !ArrayStorage.sortNumbers(storage, length)) {
      @Nullable Object[] sorted = toArray();
      Arrays.sort(sorted, order);
      if (sorted.length != length) {
        throw new ConcurrentModificationException("the array changed its length during a sort");
      }
      setAll(sorted);
    }
  }

  private void setAll(@Nullable Object[] elements) {
    for (int i = 0; i < elements.length; i++) {
      Object value = elements[i];
      if (storage == null && value != null) {
        hold(ArrayStorage.suiting(value, length));
      }
      if (storage instanceof Object[] plain) {
        System.arraycopy(elements, i, plain, i, elements.length - i);
        return;
      } else if (value instanceof Long number) {
        set(i, number.longValue());
      } else {
        set(i, value);
      }
    }
  }

  /** The elements, in a new Java array. */
  public @Nullable Object[] toArray() {
    Object held = storage;
    if (held instanceof Object[] plain) {
      return Arrays.copyOf(plain, length);
    }
    @Nullable Object[] elements = new Object[length];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = element(held, i);
    }
    return elements;
  }

  /** A view that reads and changes this array. Its iterators do not notice other changes. */
  public List<@Nullable Object> asList() {
    return new Views.OfArray(this);
  }
}
