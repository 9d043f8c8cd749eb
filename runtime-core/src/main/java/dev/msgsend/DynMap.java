package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.KeyHashes;
import java.util.ConcurrentModificationException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A hash map in the order that its keys were added, for a language's dictionaries and sets. Keys
 * and values may be nil, and {@link DynRuntime#ABSENT} stands for a missing value. Like a
 * {@code HashMap}, it must not be changed while another thread uses it.
 *
 * <p>Nil and a {@code String}, {@code Boolean}, {@code Integer}, {@code Long}, {@code Double} or
 * {@code BigInteger} are <em>direct</em> keys, each equal to what Java's {@code equals} says. Their
 * collisions cannot slow the map down, since it then changes to a hash with a random seed. Other
 * keys are hashed and compared by the language's {@link Keys}, once for each operation, and never
 * again when the map grows or is copied.
 *
 * <p>If the language's code throws, the operation has changed nothing. If its equality adds or
 * removes a key, the search starts again; one that keeps doing so gets a
 * {@link ConcurrentModificationException}. The map may change during an {@linkplain Entry#next
 * iteration}.
 */
public final class DynMap {
  /** A language's rules for keys. */
  public interface Keys {
    /** The hash of a key that is not direct. Equal keys must have the same. */
    long hash(Object key);

    /** Whether two keys are equal. They have one hash, and are neither direct nor identical. */
    boolean areEqual(Object given, Object stored);

    /**
     * The key that stands for this one, where values of different types are equal: a language in
     * which {@code true} is 1 gives {@code 1L} for it. A {@code String} or a {@code Long} always
     * stands for itself. The map's entries show the key as it was given.
     */
    default @Nullable Object canonical(@Nullable Object key) {
      return key;
    }

    /** A {@link #canonical} key for languages in which 1.0 is the same key as 1. */
    static @Nullable Object numberByValue(@Nullable Object key) {
      return KeyHashes.byValue(key);
    }

    /**
     * Keys that are sent {@code hash}, which must answer a number, and {@code equal} with one
     * argument, which must answer a boolean.
     *
     * @param numbersByValue whether 1.0 is the same key as 1
     */
    static Keys sending(Selector hash, Selector equal, boolean numbersByValue) {
      hash.runtime().checkOwns(equal.runtime(), equal);
      return new Sending(hash.message(0), equal.message(1), numbersByValue);
    }
  }

  private record Sending(Message toHash, Message toCompare, boolean numbersByValue)
      implements Keys {
    @Override
    public long hash(Object key) {
      return answer(toHash.send(key), Number.class, toHash).longValue();
    }

    @Override
    public boolean areEqual(Object given, Object stored) {
      return answer(toCompare.send(given, stored), Boolean.class, toCompare);
    }

    @Override
    public @Nullable Object canonical(@Nullable Object key) {
      return numbersByValue ? Keys.numberByValue(key) : key;
    }

    private static <T> T answer(@Nullable Object result, Class<T> type, Message message) {
      String name = message.selector().name();
      if (result == null) {
        throw new ClassCastException(
            "the result of " + name + " must be " + type.getSimpleName() + ", not nil");
      }
      return type.cast(requireNonNull(Conversions.convertResult(result, type, name)));
    }
  }

  /** A key with its value, and a place in the order. It keeps all three after it is removed. */
  public static final class Entry {
    private final @Nullable Object key;
    private final @Nullable Object canonical;
    private @Nullable Object value;
    private int hash;

    /** The next in its bucket; itself once it has been removed. */
    private @Nullable Entry chain;

    /** Null only in the head, which comes before the first entry and is never removed. */
    private @Nullable Entry before;

    private @Nullable Entry after;

    private Entry(@Nullable Object key, @Nullable Object canonical, @Nullable Object value) {
      this.key = key;
      this.canonical = canonical;
      this.value = value;
    }

    /** The key, as it was first given. */
    public @Nullable Object key() {
      return key;
    }

    /** The value. */
    public @Nullable Object value() {
      return value;
    }

    /** Changes the value. Once the entry has been removed, the map does not see that. */
    public void setValue(@Nullable Object newValue) {
      value = checkValue(newValue);
    }

    /**
     * The first entry after this that the map has now, or null. So an iteration meets the keys that
     * were added meanwhile, and not those that were removed.
     */
    public @Nullable Entry next() {
      return liveOrEarlier().after;
    }

    /** The last entry before this that the map has now, or null. */
    public @Nullable Entry previous() {
      Entry earlier = requireNonNull(before).liveOrEarlier();
      return earlier.before == null ? null : earlier;
    }

    private Entry liveOrEarlier() {
      Entry each = this;
      while (each.chain == each) {
        each = requireNonNull(each.before);
      }
      return each;
    }
  }

  private static final int FIRST_BUCKETS = 8;

  /** By chance, no bucket ever holds as many. */
  private static final int LONG_CHAIN = 16;

  private static final int MAX_SEARCHES = 16;

  private final Keys keys;
  private final Entry head = new Entry(null, null, null);
  private Entry last = head;
  private @Nullable Entry[] buckets = new Entry[1];
  private int size;
  private int changes;

  /** 0 until keys have collided. */
  private long seed;

  /** An empty map. */
  public DynMap(Keys keys) {
    this.keys = requireNonNull(keys, "keys");
  }

  /** How many keys it has. */
  public int size() {
    return size;
  }

  /**
   * A number that changes whenever a key is added or removed, for a language that refuses that
   * during an iteration.
   */
  public int changeCount() {
    return changes;
  }

  /** The oldest entry, or null. */
  public @Nullable Entry first() {
    return head.after;
  }

  /** The newest entry, or null. */
  public @Nullable Entry last() {
    return last == head ? null : last;
  }

  /** The entry of a key, or null. */
  public @Nullable Entry find(@Nullable Object key) {
    return key instanceof String text ? findText(text) : findOrAdd(key, DynRuntime.ABSENT);
  }

  /** The value of a key, or {@link DynRuntime#ABSENT}. */
  public @Nullable Object get(@Nullable Object key) {
    Entry entry = find(key);
    return entry == null ? DynRuntime.ABSENT : entry.value;
  }

  /**
   * Sets the value of a key, and gives the old one or {@link DynRuntime#ABSENT}. A key that the map
   * has keeps its place.
   */
  public @Nullable Object put(@Nullable Object key, @Nullable Object value) {
    Entry entry = putIfAbsent(key, value);
    if (entry == null) {
      return DynRuntime.ABSENT;
    }
    Object old = entry.value;
    entry.value = value;
    return old;
  }

  /** Gives the entry that a key has. If it has none, adds one with the value, and gives null. */
  public @Nullable Entry putIfAbsent(@Nullable Object key, @Nullable Object value) {
    checkValue(value);
    if (!(key instanceof String text)) {
      return findOrAdd(key, value);
    }
    Entry entry = findText(text);
    if (entry == null) {
      add(new Entry(text, text, value), KeyHashes.of(text, seed));
    }
    return entry;
  }

  private static @Nullable Object checkValue(@Nullable Object value) {
    if (value == DynRuntime.ABSENT) {
      throw new IllegalArgumentException("a map cannot hold ABSENT; remove the key instead");
    }
    return value;
  }

  /** Removes a key, and gives its value or {@link DynRuntime#ABSENT}. */
  public @Nullable Object remove(@Nullable Object key) {
    Entry entry = find(key);
    return entry != null && removeEntry(entry) ? entry.value : DynRuntime.ABSENT;
  }

  /** Removes an entry without asking the language, and tells whether this map had it. */
  public boolean removeEntry(Entry entry) {
    int bucket = entry.hash & (buckets.length - 1);
    Entry prior = null;
    for (Entry each = buckets[bucket]; each != entry; each = each.chain) {
      if (each == null) {
        return false;
      }
      prior = each;
    }
    if (prior == null) {
      buckets[bucket] = entry.chain;
    } else {
      prior.chain = entry.chain;
    }
    Entry before = requireNonNull(entry.before);
    before.after = entry.after;
    if (entry.after == null) {
      last = before;
    } else {
      entry.after.before = before;
    }
    entry.chain = entry;
    entry.after = null;
    size--;
    changes++;
    return true;
  }

  /** Removes every key. */
  public void clear() {
    for (Entry each = head.after, next; each != null; each = next) {
      next = each.after;
      each.chain = each;
      each.before = head;
      each.after = null;
    }
    head.after = null;
    last = head;
    buckets = new Entry[1];
    changes += size;
    size = 0;
  }

  /** A new map with the same entries, in the same order. */
  public DynMap copy() {
    DynMap copy = new DynMap(keys);
    copy.seed = seed;
    for (Entry each = head.after; each != null; each = each.after) {
      copy.append(new Entry(each.key, each.canonical, each.value), each.hash);
    }
    return copy;
  }

  /** A view that reads and changes this map, and finds keys as this map does. */
  public Map<@Nullable Object, @Nullable Object> asMap() {
    return new Views.OfMap(this);
  }

  /** Strings have a search of their own, in which the JIT knows which {@code equals} is called. */
  private @Nullable Entry findText(String key) {
    int hash = seed == 0 ? KeyHashes.spread(key.hashCode()) : KeyHashes.of(key, seed);
    Entry each = buckets[hash & (buckets.length - 1)];
    while (each != null && !(each.hash == hash && key.equals(each.canonical))) {
      each = each.chain;
    }
    return each;
  }

  /** The key's entry. Without one it gives null, after adding one unless the value is absent. */
  private @Nullable Entry findOrAdd(@Nullable Object key, @Nullable Object value) {
    Object canonical = key instanceof Long ? key : keys.canonical(key);
    Entry found;
    int hash;
    if (KeyHashes.isDirect(canonical)) {
      hash = KeyHashes.of(canonical, seed);
      found = buckets[hash & (buckets.length - 1)];
      while (found != null && !(found.hash == hash && Objects.equals(canonical, found.canonical))) {
        found = found.chain;
      }
    } else {
      int own = (int) KeyHashes.mix(keys.hash(requireNonNull(canonical)));
      found = findByAsking(canonical, own);
      hash = seeded(own);
    }
    if (found == null && value != DynRuntime.ABSENT) {
      add(new Entry(key, canonical, value), hash);
    }
    return found;
  }

  private int seeded(int own) {
    return seed == 0 ? own : (int) KeyHashes.mix(own ^ seed);
  }

  private @Nullable Entry findByAsking(Object key, int own) {
    search:
    for (int searches = 0; searches < MAX_SEARCHES; searches++) {
      int seen = changes;
      int hash = seeded(own);
      for (Entry each = buckets[hash & (buckets.length - 1)]; each != null; each = each.chain) {
        if (each.canonical == key) {
          return each;
        } else if (each.hash == hash && !KeyHashes.isDirect(each.canonical)) {
          boolean isEqual = keys.areEqual(key, requireNonNull(each.canonical));
          if (isEqual && each.chain != each) {
            return each;
          } else if (changes != seen) {
            continue search;
          }
        }
      }
      return null;
    }
    throw new ConcurrentModificationException("comparing two keys keeps changing their map");
  }

  private void add(Entry entry, int hash) {
    append(entry, hash);
    int length = 0;
    for (Entry each = entry; seed == 0 && each != null; each = each.chain) {
      if (++length == LONG_CHAIN) {
        reseed();
      }
    }
  }

  private void append(Entry entry, int hash) {
    if (size >= buckets.length - (buckets.length >> 2) && buckets.length < 1 << 30) {
      rebuild(Math.max(FIRST_BUCKETS, buckets.length * 2));
    }
    entry.hash = hash;
    entry.before = last;
    last.after = entry;
    last = entry;
    chain(entry);
    size++;
    changes++;
  }

  private void chain(Entry entry) {
    int bucket = entry.hash & (buckets.length - 1);
    entry.chain = buckets[bucket];
    buckets[bucket] = entry;
  }

  private void rebuild(int count) {
    buckets = new Entry[count];
    for (Entry each = head.after; each != null; each = each.after) {
      chain(each);
    }
  }

  private void reseed() {
    seed = ThreadLocalRandom.current().nextLong() | 1;
    for (Entry each = head.after; each != null; each = each.after) {
      each.hash = KeyHashes.isDirect(each.canonical)
          ? KeyHashes.of(each.canonical, seed)
          : seeded(each.hash);
    }
    rebuild(buckets.length);
  }
}
