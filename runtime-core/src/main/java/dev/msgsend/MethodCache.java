package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.spi.Answer;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answers that one class has given, by message. Reads take no lock and allocate nothing.
 *
 * <p>The table is open-addressed, at most half full, and holds {@link Target}s, which know their
 * message's key. It lives in {@link DynClass#targets} to save a send one load. Nothing in it is
 * ever stale: each entry listens to its assumptions, and is struck out before the change that ends
 * one of them is made.
 *
 * <p>Programs make up selectors, tags and lengths of spreads without end, so two kinds of entry go
 * even though they are right. One for a tagged message goes when no site has the message. Misses
 * and long spreads are forgotten together when there are too many; each that is then asked for
 * again raises the limit, so a program that really uses them all soon keeps them all.
 */
final class MethodCache {
  static final @Nullable Slot[] EMPTY = new Slot[1];

  /**
   * What the table holds for one message: a {@link Target}, or for a mere lookup a {@link Found}.
   */
  static class Slot {
    /** Compared by identity. */
    final Object owner;

    Slot(Object owner) {
      this.owner = owner;
    }
  }

  /** What a lookup that calls nothing has found. */
  static final class Found extends Slot {
    final Search.@Nullable Hit hit;
    final @Nullable DynMethod method;

    /** Whether the lookup ended at a table that undefines the selector. */
    final boolean undefined;

    Found(MessageKey key, Search search) {
      super(key);
      this.hit = search.hit;
      this.method = hit == null ? null : hit.method();
      this.undefined = search.undefined;
    }
  }

  /** Marks a struck-out slot. It matches no message. */
  private static final Slot REMOVED = new Slot(new Object());

  private static final @Nullable Entry[] NO_ENTRIES = new Entry[1];

  private static final int FIRST_MISS_LIMIT = 512;

  /** A target with the assumption it holds under; one without is good for a single send. */
  static final class Entry implements Runnable {
    final Slot slot;
    final @Nullable Assumption assumption;
    private final @Nullable MethodCache cache;
    private boolean forgettable;

    // One of the two. A message that was collected would come back with another key.
    private @Nullable Message untagged;
    private @Nullable WeakReference<Message> tagged;

    private Entry(Slot slot, @Nullable Assumption assumption, @Nullable MethodCache cache) {
      this.slot = slot;
      this.assumption = assumption;
      this.cache = cache;
    }

    static Entry once(Slot slot) {
      return new Entry(slot, null, null);
    }

    Target target() {
      return (Target) slot;
    }

    Answer.Linked linked() {
      return Answer.Linked.under(target(), assumption);
    }

    private MessageKey key() {
      return (MessageKey) slot.owner;
    }

    private @Nullable Message message() {
      return tagged == null ? untagged : tagged.get();
    }

    @Override
    public void run() {
      requireNonNull(cache).remove(this);
    }
  }

  private final DynClass owner;

  // Guarded by the runtime's lock.
  /** The entry of each slot, at the same index. */
  private @Nullable Entry[] entries = NO_ENTRIES;

  private int usedSlots;
  private int misses;
  private int missLimit = FIRST_MISS_LIMIT;

  MethodCache(DynClass owner) {
    this.owner = owner;
  }

  /** The cached slot, or null. */
  static @Nullable Slot probe(DynClass isa, MessageKey key) {
    @Nullable Slot[] table = isa.targets;
    for (int i = key.slot; ; i++) {
      Slot slot = table[i & (table.length - 1)];
      if (slot == null || slot.owner == key) {
        VarHandle.acquireFence();
        return slot;
      }
    }
  }

  @Nullable
  Entry entry(Message message) {
    if (probe(owner, message.key) == null) {
      return null;
    }
    synchronized (owner.runtime().lock) {
      return current(message.key);
    }
  }

  /** Caches {@code slot} unless an assumption has ended meanwhile, or another thread was first. */
  Entry add(Message message, Slot slot, List<Assumption> assumptions, boolean miss) {
    Object lock = owner.runtime().lock;
    synchronized (lock) {
      Entry winner = current(message.key);
      if (winner != null) {
        return winner;
      }
      if (owner.javaKind != null) {
        assumptions.add(owner.javaKind.bindings);
      }
      Assumption all = Assumption.allOf(lock, assumptions);
      if (!all.isValid()) {
        return Entry.once(slot);
      }
      Entry entry = new Entry(slot, all, this);
      entry.forgettable = miss || message.key.isLong();
      entry.untagged = message.tag == null ? message : null;
      entry.tagged = message.tag == null ? null : new WeakReference<>(message);
      makeRoom(message, entry.forgettable);
      // In this order a stack overflow leaves no slot that invalidation cannot reach.
      all.onInvalidationWeakly(entry);
      misses += entry.forgettable ? 1 : 0;
      usedSlots++;
      insert(owner.targets, entries, entry);
      return entry;
    }
  }

  private void makeRoom(Message message, boolean forgettable) {
    if (forgettable && message.forgottenBy == hashCode()) {
      message.forgottenBy = 0;
      missLimit++;
    }
    if (forgettable && misses >= missLimit) {
      forgetMisses();
    }
    if ((usedSlots + 1) * 2 > owner.targets.length) {
      rebuild();
    }
  }

  /** Sites keep their own hold on the assumptions, so forgetting needs no invalidation. */
  private void forgetMisses() {
    for (Entry entry : entries) {
      if (entry != null && entry.forgettable) {
        Message message = entry.message();
        if (message != null) {
          message.forgottenBy = hashCode();
        }
        remove(entry);
      }
    }
  }

  private @Nullable Entry current(MessageKey key) {
    Entry entry = entries[indexOf(key)];
    if (entry != null && !requireNonNull(entry.assumption).isValid()) {
      remove(entry); // A stack overflow cut its removal short.
      return null;
    }
    return entry;
  }

  /** Where the key's slot is, or else an empty one. */
  private int indexOf(MessageKey key) {
    @Nullable Slot[] table = owner.targets;
    for (int i = key.slot; ; i++) {
      Slot slot = table[i & (table.length - 1)];
      if (slot == null || slot.owner == key) {
        return i & (table.length - 1);
      }
    }
  }

  private void remove(Entry entry) {
    int index = indexOf(entry.key());
    if (entries[index] != entry) {
      return;
    }
    Dispatcher.FrontCache.clear(owner, entry.key());
    if (entry.slot instanceof Target target) {
      Marks.clear(owner, target);
    }
    owner.targets[index] = REMOVED;
    entries[index] = null;
    misses -= entry.forgettable ? 1 : 0;
    VarHandle.fullFence();
  }

  private void rebuild() {
    int living = 0;
    for (Entry entry : entries) {
      if (entry != null && entry.message() == null) {
        remove(entry);
      } else if (entry != null) {
        living++;
      }
    }
    @Nullable Slot[] table = new Slot[Integer.highestOneBit(living * 3 + 2) * 2];
    @Nullable Entry[] moved = new Entry[table.length];
    for (Entry entry : entries) {
      if (entry != null) {
        insert(table, moved, entry);
      }
    }
    entries = moved;
    usedSlots = living;
    owner.targets = table;
  }

  private static void insert(@Nullable Slot[] table, @Nullable Entry[] beside, Entry entry) {
    int mask = table.length - 1;
    int i = entry.key().slot & mask;
    while (beside[i] != null) {
      i = (i + 1) & mask;
    }
    VarHandle.releaseFence();
    beside[i] = entry;
    table[i] = entry.slot;
  }
}
