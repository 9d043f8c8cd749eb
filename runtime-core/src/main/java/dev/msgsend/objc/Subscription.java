package dev.msgsend.objc;

import static java.util.Objects.requireNonNull;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * One observation's interest in one key of one object. Only the observation's own object keeps it
 * alive, so an object that many paths lead to does not hold on to where they start.
 */
final class Subscription {
  /** How a subscription to another object refers to its observation. */
  static final class Weak extends WeakReference<Observation> {
    final Subscription subscription;

    Weak(Observation observation, Subscription subscription, ReferenceQueue<Observation> queue) {
      super(observation, queue);
      this.subscription = subscription;
    }
  }

  final ObservedKey key;

  /** Whether the key's setter should announce, as the class said when this was made. */
  final boolean automatic;

  /**
   * Whether a setter need only give the observation the key's old and new value. Once it has been
   * added, only its key changes this.
   */
  volatile boolean plain;

  // The key's list, guarded by the key.
  @Nullable
  Subscription previous;

  @Nullable
  Subscription next;

  // One of the two.
  final @Nullable Observation kept;
  final @Nullable Weak weak;

  @SuppressWarnings("this-escape") // The weak reference only keeps it.
  Subscription(
      Observation observation,
      ObservedKey key,
      boolean automatic,
      ReferenceQueue<Observation> queue) {
    this.key = key;
    this.automatic = automatic;
    this.kept = key.object == observation.object ? observation : null;
    this.weak = kept == null ? new Weak(observation, this, queue) : null;
  }

  /** Null once it has been collected. */
  @Nullable
  Observation observation() {
    return kept != null ? kept : requireNonNull(weak).get();
  }
}
