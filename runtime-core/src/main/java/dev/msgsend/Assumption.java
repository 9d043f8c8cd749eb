package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Handles;
import dev.msgsend.internal.WeakList;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something that cached answers rely on, until it is invalidated once and for all. Checking it
 * costs a send nothing: invalidation tells each dependent cache, and returns when all have let go.
 * An assumption keeps none of the library's caches alive.
 */
public final class Assumption {
  private final Object lock;

  private volatile boolean valid = true;
  /** Listeners, and the assumptions that this is a part of. */
  private @Nullable WeakList<Object> dependents;

  // The parts refer to this weakly, so this must keep them: a part that was collected could never
  // be invalidated.
  private List<Assumption> parts = List.of();

  /** What this keeps alive: strong listeners, and the assumptions that lead to one. */
  private @Nullable Set<Object> kept;

  /** What would end it, if nothing else keeps that alive. */
  @Nullable
  Object subject;

  /** False if something that outlives the runtime holds this, so that it must keep nothing. */
  private final boolean mayKeep;

  Assumption(Object lock) {
    this(lock, true);
  }

  private Assumption(Object lock, boolean mayKeep) {
    this.lock = lock;
    this.mayKeep = mayKeep;
  }

  /** An assumption that a static table may hold without keeping the runtime alive. */
  static Assumption outlivingRuntime(Object lock) {
    return new Assumption(lock, false);
  }

  /** An assumption that never ends, and keeps {@code object} alive for whatever depends on it. */
  static Assumption keeping(Object lock, Object object) {
    Assumption keeper = new Assumption(lock, false);
    keeper.kept = Set.of(object);
    return keeper;
  }

  /** An assumption that holds while all of {@code parts} do. It keeps the list. */
  static Assumption allOf(Object lock, List<Assumption> parts) {
    Assumption whole = new Assumption(lock);
    if (!parts.isEmpty()) {
      WeakReference<Object> reference = new WeakReference<>(whole);
      synchronized (lock) {
        whole.parts = parts;
        for (int i = 0; i < parts.size(); i++) {
          if (!parts.get(i).add(reference)) {
            whole.valid = false;
          }
        }
      }
    }
    return whole;
  }

  /** {@code known} if it still holds, or else its successor. Call under the lock. */
  static Assumption renew(@Nullable Assumption known, Object lock) {
    if (known != null && known.valid) {
      return known;
    }
    invalidateIfPresent(known); // Finishes an invalidation that a stack overflow cut short.
    return new Assumption(lock);
  }

  static void invalidateIfPresent(@Nullable Assumption assumption) {
    if (assumption != null) {
      assumption.invalidate();
    }
  }

  /** Whether it still holds. */
  public boolean isValid() {
    return valid;
  }

  /**
   * Ends the assumption. When this returns, no send that starts later uses an answer that depended
   * on it.
   */
  public void invalidate() {
    synchronized (lock) {
      valid = false;
      Throwable failure = tellDependents();
      dependents = null;
      if (mayKeep && kept != null) {
        keepNothing();
      }
      parts = List.of();
      if (failure != null) {
        throw Handles.rethrow(failure);
      }
    }
  }

  /** Tells them all, even if some throw, and gives the first thing thrown. */
  private @Nullable Throwable tellDependents() {
    WeakList<Object> waiting = dependents;
    Throwable failure = null;
    for (Object next; waiting != null && (next = waiting.last()) != null; ) {
      try {
        if (next instanceof Assumption whole) {
          whole.invalidate();
        } else {
          ((Runnable) next).run();
        }
      } catch (VirtualMachineError cutShort) {
        throw cutShort; // The dependent stays in the list, and the next change tells it again.
      } catch (Throwable e) {
        failure = failure == null ? e : failure;
      }
      if (waiting.last() == next) { // A listener that invalidates this again has been removed.
        waiting.removeLast();
      }
    }
    return failure;
  }

  /**
   * Runs {@code reset} on invalidation, unless that has happened already. It is kept until then,
   * even if you drop this assumption. It runs under the runtime's lock, may run twice, and must do
   * no more than drop what it cached. If it throws, the other listeners still run; then the
   * exception reaches whoever asked for the change, which is not made and can be asked for again.
   */
  public void onInvalidation(Runnable reset) {
    synchronized (lock) {
      onInvalidationWeakly(reset);
      keep(reset);
    }
  }

  /**
   * As {@link #onInvalidation}, for a call site that is its own listener and must stay collectable.
   * It is told only while something else refers to it, and it must refer to this assumption.
   */
  public void onInvalidationWeakly(Runnable site) {
    WeakReference<Object> reference = new WeakReference<>(requireNonNull(site, "listener"));
    synchronized (lock) {
      add(reference);
    }
  }

  private void keep(Object dependent) {
    if (!valid || !mayKeep) {
      return;
    } else if (kept == null) {
      for (Assumption part : parts) {
        part.keep(this);
      }
      kept = Collections.newSetFromMap(new IdentityHashMap<>(2));
    }
    kept.add(dependent);
  }

  private void keepNothing() {
    for (Assumption part : parts) {
      Set<Object> held = part.kept;
      if (part.mayKeep && held != null && held.remove(this) && held.isEmpty()) {
        part.keepNothing();
      }
    }
    kept = null;
  }

  boolean belongsTo(DynRuntime runtime) {
    return lock == runtime.lock;
  }

  private boolean add(WeakReference<Object> reference) {
    if (valid) {
      if (dependents == null) {
        dependents = new WeakList<>();
      }
      dependents.add(reference);
    }
    return valid;
  }
}
