package dev.msgsend.layout;

import org.jspecify.annotations.Nullable;

/**
 * The associations of one object, by identity. Reads take no lock and allocate nothing. Writers
 * exclude one another, and publish what {@link #with} gives in a volatile field.
 */
public sealed interface Associations {
  @Nullable
  Object get(Object key);

  /** These or their replacement, with one association changed. Nil removes it. */
  @Nullable
  Associations with(Object key, @Nullable Object value);

  /** The key for a number that has no identity. It is the only key that is compared by value. */
  record NumberKey(Object number) {}

  private static boolean same(Object key, Object wanted) {
    return key == wanted || (wanted instanceof NumberKey number && number.equals(key));
  }

  /** Most objects have no more, and a read is then two loads shorter than in a table. */
  record One(Object key, Object value) implements Associations {
    static @Nullable One of(Object key, @Nullable Object value) {
      return value == null ? null : new One(key, value);
    }

    @Override
    public @Nullable Object get(Object wanted) {
      return same(key, wanted) ? value : null;
    }

    @Override
    public @Nullable Associations with(Object changed, @Nullable Object newValue) {
      return same(key, changed)
          ? of(key, newValue)
          : newValue == null ? this : new Table().with(key, value).with(changed, newValue);
    }
  }

  /** A hash table whose chains of entries are replaced rather than changed. */
  final class Table implements Associations {
    /** Spreads numbers that differ only in their high bits, as whole doubles do. */
    private static final int GOLDEN_RATIO = 0x9E3779B9;

    private record Entry(Object key, Object value, @Nullable Entry next) {}

    private volatile @Nullable Entry[] table = new Entry[2];
    private int count;

    @Override
    public @Nullable Object get(Object key) {
      @Nullable Entry[] entries = table;
      for (Entry each = entries[bucket(key, entries)]; each != null; each = each.next) {
        if (same(each.key, key)) {
          return each.value;
        }
      }
      return null;
    }

    @Override
    public Table with(Object key, @Nullable Object value) {
      @Nullable Entry[] entries = count < table.length ? table : doubled();
      int bucket = bucket(key, entries);
      Entry chain = value == null ? null : new Entry(key, value, null);
      int added = value == null ? 0 : 1;
      for (Entry each = entries[bucket]; each != null; each = each.next) {
        if (same(each.key, key)) {
          added--;
        } else {
          chain = new Entry(each.key, each.value, chain);
        }
      }
      entries[bucket] = chain;
      count += added;
      table = entries;
      return this;
    }

    private @Nullable Entry[] doubled() {
      @Nullable Entry[] larger = new Entry[table.length * 2];
      for (Entry chain : table) {
        for (Entry each = chain; each != null; each = each.next) {
          int bucket = bucket(each.key, larger);
          larger[bucket] = new Entry(each.key, each.value, larger[bucket]);
        }
      }
      return larger;
    }

    private static int bucket(Object key, @Nullable Entry[] entries) {
      int hash = key instanceof NumberKey number
          ? Integer.reverse(number.hashCode() * GOLDEN_RATIO)
          : System.identityHashCode(key);
      return hash & (entries.length - 1);
    }
  }
}
