package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.WeakList;
import java.lang.ref.WeakReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that cached answers rely on, until it is invalidated once and for all. Checking it
 * costs a send nothing: invalidation tells each dependent cache, and returns when all have let go.
 * An assumption keeps none of them alive.
 */
public final class Assumption {
  private final Object lock;
  private final Runnable invalidator = this::invalidate;
  private volatile boolean valid = true;
  private @Nullable WeakList<Runnable> dependents;

  // The parts refer to this weakly, so this must keep them: a part that was collected could never
  // be invalidated.
  @SuppressWarnings("UnusedVariable")
  private List<Assumption> parts = List.of();

  @SuppressWarnings("UnusedVariable")
  private @Nullable Object kept;

  Assumption(Object lock) {
    this.lock = lock;
  }

  /** An assumption that never ends, and keeps {@code object} alive for whatever depends on it. */
  static Assumption keeping(Object lock, Object object) {
    Assumption keeper = new Assumption(lock);
    keeper.kept = object;
    return keeper;
  }

  /** An assumption that holds while all of {@code parts} do. */
  static Assumption allOf(Object lock, List<Assumption> parts) {
    Assumption whole = new Assumption(lock);
    WeakReference<Runnable> reference = new WeakReference<>(whole.invalidator);
    synchronized (lock) {
      whole.parts = List.copyOf(parts);
      for (Assumption part : parts) {
        if (!part.add(reference)) {
          whole.valid = false;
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
      WeakList<Runnable> waiting = dependents;
      if (waiting != null) {
        waiting.drain(Runnable::run);
        dependents = null;
      }
      parts = List.of();
    }
  }

  /**
   * For call sites: runs {@code reset} on invalidation, unless that has happened already. It is
   * held weakly, runs under the runtime's lock, may run twice, and must do no more than drop what
   * it cached.
   */
  public void onInvalidation(Runnable reset) {
    WeakReference<Runnable> reference = new WeakReference<>(requireNonNull(reset, "reset"));
    synchronized (lock) {
      add(reference);
    }
  }

  boolean belongsTo(DynRuntime runtime) {
    return lock == runtime.lock;
  }

  private boolean add(WeakReference<Runnable> reference) {
    if (valid) {
      if (dependents == null) {
        dependents = new WeakList<>();
      }
      dependents.add(reference);
    }
    return valid;
  }
}
