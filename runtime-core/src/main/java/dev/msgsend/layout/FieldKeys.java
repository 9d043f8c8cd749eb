package dev.msgsend.layout;

import static java.util.Objects.requireNonNull;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * The keys that an object had at one moment, in order. Taking them copies none, and neither does a
 * walk through them.
 */
public final class FieldKeys implements Iterable<Object> {
  private final FieldLayout layout;

  /** One bit for each slot that is listed in its layout's order. */
  private final long slots;

  private final FieldDictionary.@Nullable Keys rest;

  private FieldKeys(FieldLayout layout, long slots, FieldDictionary.@Nullable Keys rest) {
    this.layout = layout;
    this.slots = rest == null ? slots : slots & ~rest.moved();
    this.rest = rest;
  }

  /** All the keys of an object. {@code filled} has a bit for each slot that is. */
  public static FieldKeys of(
      FieldLayout layout, long filled, @Nullable FieldDictionary dictionary) {
    return new FieldKeys(layout, filled, dictionary == null ? null : dictionary.keys());
  }

  /** Those that follow a key of the dictionary; null if it knows no such key. */
  public static @Nullable FieldKeys after(
      Object key, FieldLayout layout, FieldDictionary dictionary) {
    FieldDictionary.Keys later = dictionary.keysAfter(key);
    return later == null ? null : new FieldKeys(layout, 0, later);
  }

  /** Those that follow the key of a slot. */
  public FieldKeys after(int slot) {
    long later = slots;
    for (int each : layout.order()) {
      later &= ~(1L << each);
      if (each == slot) {
        break;
      }
    }
    return new FieldKeys(layout, later, rest);
  }

  @Override
  public Iterator<Object> iterator() {
    return new Cursor<>(Object.class);
  }

  /** The keys that are strings, as an immutable list. */
  public List<String> names() {
    return new Names();
  }

  /** Walks the keys of one type. */
  private final class Cursor<T> implements Iterator<T> {
    private final Class<T> type;
    private final int[] order = layout.order();
    private int position = slots == 0 ? order.length : 0;
    private int entry = rest == null ? 0 : rest.first();
    private @Nullable Object ahead;

    Cursor(Class<T> type) {
      this.type = type;
    }

    @Override
    public boolean hasNext() {
      while (!type.isInstance(ahead)) {
        if (position < order.length) {
          int slot = order[position++];
          ahead = (slots >>> slot & 1) == 0 ? null : layout.keyOf(slot);
        } else if (rest != null && (entry = rest.from(entry)) < rest.end()) {
          ahead = rest.all()[entry++];
        } else {
          return false;
        }
      }
      return true;
    }

    @Override
    public T next() {
      if (!hasNext()) {
        throw new NoSuchElementException("there are no more fields");
      }
      T key = requireNonNull(type.cast(ahead));
      ahead = null;
      return key;
    }
  }

  /** It is copied when it is first asked for its size, or by an index past the first. */
  private final class Names extends AbstractList<String> implements RandomAccess {
    /** A racy cache. */
    private @Nullable List<String> copy;

    @Override
    public Iterator<String> iterator() {
      return new Cursor<>(String.class);
    }

    @Override
    public boolean isEmpty() {
      return !iterator().hasNext();
    }

    @Override
    public String get(int index) {
      return index == 0 && !isEmpty() ? iterator().next() : copy().get(index);
    }

    @Override
    public int size() {
      return copy().size();
    }

    private List<String> copy() {
      List<String> known = copy;
      if (known == null) {
        List<String> all = new ArrayList<>();
        for (String name : this) {
          all.add(name);
        }
        known = List.copyOf(all);
        copy = known;
      }
      return known;
    }
  }
}
