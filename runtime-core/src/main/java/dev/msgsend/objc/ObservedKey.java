package dev.msgsend.objc;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynObject;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The subscriptions to one key of one object, and its changes that are under way. Adding or
 * removing a subscription takes constant time. A change reads them from a copy, which the first
 * change after an edit makes anew.
 */
final class ObservedKey {
  final DynObject object;

  /** Interned, so that the comparison in a hot setter ends at its first step. */
  final String name;

  /**
   * The id of a thread that is reading values for a change of this key, or 0. A getter that fills
   * the key meanwhile announces nothing, as that would run the getter again. Threads overwrite each
   * other, which at worst lets one such change be announced: none sees its own id unless it reads.
   */
  long reader;

  /** Counts changes, so that one which is being told notices another inside it. */
  int changes;

  private volatile Subscription @Nullable [] audience;

  // The observation of the only subscription, if that is plain, held as the subscription holds it.
  // A setter that finds it here saves two loads that are likely to miss the processor's cache.
  private volatile @Nullable Observation onlyKept;
  private volatile @Nullable WeakReference<Observation> onlyWeak;

  // Guarded by this.
  private @Nullable Subscription first;
  private @Nullable Subscription last;
  private @Nullable List<Announcement> pending;

  ObservedKey(DynObject object, String name) {
    this.object = object;
    this.name = name.intern();
  }

  /** An id and not the thread, since storing a reference costs a barrier of the collector. */
  @SuppressWarnings("deprecation") // Its successor is newer than Java 17.
  static long currentReader() {
    return Thread.currentThread().getId();
  }

  boolean isBeingRead() {
    return reader != 0 && reader == currentReader();
  }

  synchronized void add(Subscription subscription) {
    subscription.previous = last;
    if (last == null) {
      first = subscription;
    } else {
      last.next = subscription;
    }
    last = subscription;
    // Most keys have one. The JIT then never sees a setter make the copy, and leaves that out.
    audience = first == last ? new Subscription[] {subscription} : null;
    findOnly();
  }

  synchronized void setPlain(Subscription subscription, boolean plain) {
    subscription.plain = plain;
    findOnly();
  }

  private void findOnly() {
    Subscription only = first != null && first == last && first.plain ? first : null;
    onlyKept = only == null ? null : only.kept;
    onlyWeak = only == null ? null : only.weak;
  }

  /** The one observation of an audience that is still this key's, and is one plain subscription. */
  @Nullable
  Observation onlyOne(Subscription[] expected) {
    Observation only = onlyKept;
    if (only == null) {
      WeakReference<Observation> weak = onlyWeak;
      only = weak == null ? null : weak.get();
    }
    return audience == expected ? only : null;
  }

  /** Whether there are subscriptions, and a setter need only give them the key's values. */
  boolean isPlain() {
    return (onlyKept != null || onlyWeak != null || allArePlain()) && !isBeingRead();
  }

  private boolean allArePlain() {
    Subscription[] all = audience();
    for (Subscription each : all) {
      if (!each.plain) {
        return false;
      }
    }
    return all.length > 0;
  }

  /** Tells whether that was the last one. Removing it again does nothing. */
  synchronized boolean remove(Subscription subscription) {
    Subscription before = subscription.previous;
    Subscription after = subscription.next;
    if (before == null && first != subscription) {
      return false;
    }
    audience = null;
    subscription.plain = false;
    subscription.previous = null;
    subscription.next = null;
    if (before == null) {
      first = after;
    } else {
      before.next = after;
    }
    if (after == null) {
      last = before;
    } else {
      after.previous = before;
    }
    findOnly();
    return first == null;
  }

  /** The subscriptions at this moment, oldest first. */
  Subscription[] audience() {
    Subscription[] known = audience;
    return known != null ? known : gather();
  }

  private synchronized Subscription[] gather() {
    List<Subscription> all = new ArrayList<>();
    for (Subscription each = first; each != null; each = each.next) {
      all.add(each);
    }
    Subscription[] gathered = all.toArray(new Subscription[0]);
    audience = gathered;
    return gathered;
  }

  /** Whether a setter has to announce a change now. */
  boolean wantsAnnouncement() {
    for (Subscription each : audience()) {
      if (each.automatic) {
        return !isBeingRead();
      }
    }
    return false;
  }

  synchronized void push(Announcement announcement) {
    if (pending == null) {
      pending = new ArrayList<>(1);
    }
    pending.add(announcement);
  }

  synchronized void drop(Announcement announcement) {
    int index = pending == null ? -1 : pending.lastIndexOf(announcement);
    if (index >= 0) {
      requireNonNull(pending).remove(index);
    }
  }

  /** The latest change that this thread has announced and not completed. */
  synchronized @Nullable Announcement latest() {
    for (int i = pending == null ? -1 : pending.size() - 1; i >= 0; i--) {
      if (requireNonNull(pending).get(i).isOnThisThread()) {
        return pending.get(i);
      }
    }
    return null;
  }
}
