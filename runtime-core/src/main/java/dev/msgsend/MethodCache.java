package dev.msgsend;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The answers that one class has given, by message. Reads take no lock and allocate nothing.
 *
 * <p>The table is open-addressed, at most half full, and holds {@link Target}s, which know their
 * message. It lives in {@link DynClass#targets} to save a send one load. Nothing in it is ever
 * stale: each entry listens to its assumptions, and is struck out before the change that ends one
 * of them is made.
 */
final class MethodCache {
  static final @Nullable Target[] EMPTY = new Target[1];

  /** Programs compute selectors without end, so only this many misses are remembered per class. */
  private static final int MAX_MISSES = 512;

  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Target[].class);

  /** A target with the assumption it holds under; one without is good for a single send. */
  static final class Entry implements Runnable {
    final Target target;
    final @Nullable Assumption assumption;
    private final @Nullable MethodCache cache;
    private final boolean miss;

    private Entry(
        Target target, @Nullable Assumption assumption, @Nullable MethodCache cache, boolean miss) {
      this.target = target;
      this.assumption = assumption;
      this.cache = cache;
      this.miss = miss;
    }

    static Entry once(Target target) {
      return new Entry(target, null, null, false);
    }

    @Override
    public void run() {
      requireNonNull(cache).remove(this);
    }
  }

  private final DynClass owner;
  // Guarded by the runtime's lock.
  private final Map<Message, Entry> entries = new HashMap<>(2);
  private int usedSlots;
  private int misses;

  MethodCache(DynClass owner) {
    this.owner = owner;
  }

  /** The cached target, or null. */
  static @Nullable Target probe(DynClass isa, Message message) {
    @Nullable Target[] table = isa.targets;
    for (int i = message.hash; ; i++) {
      Target target = table[i & (table.length - 1)];
      if (target == null || target.message == message) {
        VarHandle.acquireFence();
        return target;
      }
    }
  }

  /**
   * Puts {@code content} in one of the class's {@link Lanes}, if that is free and the target is
   * still cached.
   */
  void offerLane(int lane, Target target, Object content) {
    if (Lanes.get(owner, lane) == null) {
      synchronized (owner.runtime().lock) {
        if (probe(owner, target.message) == target) {
          Lanes.set(owner, lane, content);
        }
      }
    }
  }

  @Nullable
  Entry entry(Message message) {
    synchronized (owner.runtime().lock) {
      return current(message);
    }
  }

  /**
   * Caches {@code target} unless an assumption has ended meanwhile, or another thread was first.
   */
  Entry add(Target target, List<Assumption> assumptions, boolean miss) {
    Object lock = owner.runtime().lock;
    synchronized (lock) {
      Entry winner = current(target.message);
      if (winner != null) {
        return winner;
      }
      if (owner.javaKind != null) {
        assumptions.add(owner.javaKind.bindings());
      }
      Assumption all = Assumption.allOf(lock, assumptions);
      if (!all.isValid()) {
        return Entry.once(target);
      }
      if (miss && misses >= MAX_MISSES) {
        // Sites keep their own hold on the assumptions, so forgetting needs no invalidation.
        entries.values().stream().filter(entry -> entry.miss).toList().forEach(this::remove);
      }
      if ((usedSlots + 1) * 2 > owner.targets.length) {
        rebuild();
      }
      // In this order a stack overflow leaves no slot that invalidation cannot reach.
      Entry entry = new Entry(target, all, this, miss);
      all.onInvalidation(entry);
      entries.put(target.message, entry);
      misses += miss ? 1 : 0;
      usedSlots++;
      insert(owner.targets, target);
      return entry;
    }
  }

  private @Nullable Entry current(Message message) {
    Entry entry = entries.get(message);
    if (entry != null
        && !(requireNonNull(entry.assumption).isValid() && probe(owner, message) != null)) {
      remove(entry); // A stack overflow cut its removal or its insertion short.
      return null;
    }
    return entry;
  }

  private void remove(Entry entry) {
    Message message = entry.target.message;
    if (entries.get(message) != entry) {
      return;
    }
    Lanes.clear(owner, entry.target);
    @Nullable Target[] table = owner.targets;
    for (int i = message.hash; table[i & (table.length - 1)] != null; i++) {
      if (table[i & (table.length - 1)] == entry.target) {
        SLOT.setVolatile(table, i & (table.length - 1), Target.REMOVED);
      }
    }
    entries.remove(message);
    misses -= entry.miss ? 1 : 0;
  }

  private void rebuild() {
    @Nullable Target[] table = new Target[Integer.highestOneBit(entries.size() * 3 + 2) * 2];
    entries.values().forEach(entry -> insert(table, entry.target));
    usedSlots = entries.size();
    owner.targets = table;
  }

  private static void insert(@Nullable Target[] table, Target target) {
    int mask = table.length - 1;
    int i = target.message.hash & mask;
    while (table[i] != null && table[i] != Target.REMOVED) {
      i = (i + 1) & mask;
    }
    SLOT.setRelease(table, i, target);
  }
}
