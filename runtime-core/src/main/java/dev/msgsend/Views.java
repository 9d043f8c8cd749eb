package dev.msgsend;

import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.RandomAccess;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A {@link DynArray} as a Java list, and a {@link DynMap} as a Java map. */
final class Views {
  private Views() {}

  static final class OfArray extends AbstractList<@Nullable Object> implements RandomAccess {
    private final DynArray array;

    OfArray(DynArray array) {
      this.array = array;
    }

    @Override
    public int size() {
      return array.length();
    }

    @Override
    public @Nullable Object get(int index) {
      return array.get(index);
    }

    @Override
    public @Nullable Object set(int index, @Nullable Object value) {
      Object old = get(index);
      array.set(index, value);
      return old;
    }

    @Override
    public void add(int index, @Nullable Object value) {
      array.insert(index, value);
    }

    @Override
    public boolean addAll(int index, Collection<?> elements) {
      DynArray added = DynArray.of(elements.toArray());
      array.replaceRange(index, index, added);
      return added.length() > 0;
    }

    @Override
    public @Nullable Object remove(int index) {
      return array.remove(index);
    }

    @Override
    protected void removeRange(int from, int to) {
      array.removeRange(from, to);
    }

    /** The inherited method removes one by one, which takes quadratic time. */
    @Override
    public boolean removeIf(Predicate<? super @Nullable Object> filter) {
      List<@Nullable Object> kept = new ArrayList<>(this);
      if (!kept.removeIf(filter)) {
        return false;
      }
      array.replaceRange(0, size(), DynArray.of(kept.toArray()));
      return true;
    }

    @Override
    public boolean removeAll(Collection<?> elements) {
      return removeIf(elements::contains);
    }

    @Override
    public boolean retainAll(Collection<?> elements) {
      return removeIf(each -> !elements.contains(each));
    }

    @Override
    public void sort(@Nullable Comparator<? super @Nullable Object> order) {
      array.sort(order);
    }

    @Override
    public @Nullable Object[] toArray() {
      return array.toArray();
    }
  }

  static final class OfMap extends AbstractMap<@Nullable Object, @Nullable Object> {
    private final DynMap map;

    OfMap(DynMap map) {
      this.map = map;
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
      return map.find(key) != null;
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
      return orNil(map.get(key));
    }

    @Override
    public @Nullable Object put(@Nullable Object key, @Nullable Object value) {
      return orNil(map.put(key, value));
    }

    @Override
    public @Nullable Object remove(@Nullable Object key) {
      return orNil(map.remove(key));
    }

    private static @Nullable Object orNil(@Nullable Object value) {
      return value == DynRuntime.ABSENT ? null : value;
    }

    @Override
    public Set<Map.Entry<@Nullable Object, @Nullable Object>> entrySet() {
      return new AbstractSet<>() {
        @Override
        public int size() {
          return map.size();
        }

        @Override
        public Iterator<Map.Entry<@Nullable Object, @Nullable Object>> iterator() {
          return new Entries(map);
        }
      };
    }
  }

  private static final class Entries
      implements Iterator<Map.Entry<@Nullable Object, @Nullable Object>> {
    private final DynMap map;
    private DynMap.@Nullable Entry at;

    Entries(DynMap map) {
      this.map = map;
    }

    private DynMap.@Nullable Entry following() {
      return at == null ? map.first() : at.next();
    }

    @Override
    public boolean hasNext() {
      return following() != null;
    }

    @Override
    public Map.Entry<@Nullable Object, @Nullable Object> next() {
      DynMap.Entry entry = following();
      if (entry == null) {
        throw new NoSuchElementException();
      }
      at = entry;
      return new AbstractMap.SimpleEntry<>(entry.key(), entry.value()) {
        private static final long serialVersionUID = 1;

        @Override
        public @Nullable Object setValue(@Nullable Object value) {
          entry.setValue(value);
          return super.setValue(value);
        }
      };
    }

    @Override
    public void remove() {
      if (at == null || !map.removeEntry(at)) {
        throw new IllegalStateException("there is no entry to remove");
      }
    }
  }
}
