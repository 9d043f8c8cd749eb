package dev.msgsend.objc;

import dev.msgsend.internal.Stop;
import dev.msgsend.internal.Unfinished;
import dev.msgsend.objc.Observation.Change;
import org.jspecify.annotations.Nullable;

/**
 * One change of an observed key, from reading the old values to telling the last observer. Every
 * notice of a change is given here.
 *
 * <p>Paths are brought up to date before any observer runs, since one that throws ends the telling.
 * A new value is read anew if the key has changed again meanwhile, so that an observer's last
 * notice has the current one. If the thread is stopped, the rest is left as {@link Unfinished}.
 */
final class Announcement implements Runnable {
  /** In place of an old value, for a subscription that is not to be told. */
  private static final Object SILENT = new Object();

  private final ObservedKey key;
  private final Subscription[] audience;
  private final long thread = ObservedKey.currentReader();

  /** The key's own old value, which all plain subscriptions share. */
  private @Nullable Object oldValue;

  /** One for each subscription; null if all were plain. */
  private @Nullable Object @Nullable [] oldValues;

  private boolean hasNewValue;
  private @Nullable Object newValue;
  private int changesWhenRead;
  private int told;

  /** Whether to tell nobody if a change inside this one has. */
  boolean yields;

  private boolean hasInner;

  private Announcement(ObservedKey key, Subscription[] audience, @Nullable Object oldValue) {
    this.key = key;
    this.audience = audience;
    this.oldValue = oldValue;
  }

  /** Reads the old values, gives the prior notices, and leaves the change pending. */
  static void begin(ObservedKey key) {
    Subscription[] audience = key.audience();
    if (audience.length > 0) {
      Announcement begun = new Announcement(key, audience, null);
      begun.tellPrior(begun.readOldValues());
      key.push(begun);
      Unfinished.add(begun);
    }
  }

  /** The whole second half of a change whose subscriptions were all plain when it began. */
  static void tellPlain(Subscription[] audience, ObservedKey key, Change values) {
    int changes = ++key.changes;
    Observation only = key.onlyOne(audience);
    if (only != null) {
      only.tell(values); // With no announcement to escape, the JIT allocates nothing.
    } else {
      Announcement rest = new Announcement(key, audience, values.oldValue());
      rest.hasNewValue = true;
      rest.newValue = values.newValue();
      rest.changesWhenRead = changes;
      rest.resume();
    }
  }

  /** Such a change, whose setter or getter threw. Only a stop leaves anything to do. */
  static void cutPlainShort(
      ObservedKey key, Subscription[] audience, @Nullable Object oldValue, Throwable cause) {
    if (cause instanceof Stop) {
      Unfinished.add(new Announcement(key, audience, oldValue));
    }
  }

  boolean isOnThisThread() {
    return thread == ObservedKey.currentReader();
  }

  /** Completes the change. */
  @Override
  public void run() {
    end();
    key.changes++;
    Announcement outer = key.latest();
    if (outer != null) {
      outer.hasInner = true;
    }
    told = yields && hasInner ? audience.length : told;
    resume();
  }

  /** Ends a change whose setter threw. Nobody is told, but it may have replaced the value first. */
  void abandon(Throwable cause) {
    if (cause instanceof Stop) {
      return;
    }
    end();
    told = audience.length;
    try {
      resume();
    } catch (RuntimeException e) {
      if (e != cause) {
        cause.addSuppressed(e);
      }
    }
  }

  private void end() {
    key.drop(this);
    Unfinished.remove(this);
  }

  private void resume() {
    try {
      follow();
      tell();
    } catch (Error e) {
      if (e instanceof Stop) {
        Unfinished.add(this);
      }
      throw e;
    }
  }

  private @Nullable Object[] readOldValues() {
    @Nullable Object[] values = new Object[audience.length];
    boolean hasOldValue = false;
    for (int i = 0; i < values.length; i++) {
      Observation observation = listener(audience[i]);
      if (observation == null || observation.isBeingRead()) {
        values[i] = SILENT;
      } else if (!audience[i].plain) {
        values[i] = read(observation);
      } else {
        oldValue = hasOldValue ? oldValue : read(null);
        hasOldValue = true;
        values[i] = oldValue;
      }
    }
    oldValues = values;
    return values;
  }

  private void tellPrior(@Nullable Object[] values) {
    for (int i = 0; i < values.length; i++) {
      Observation observation = audience[i].observation();
      if (observation != null && values[i] != SILENT) {
        observation.tellPrior(values[i]);
      }
    }
  }

  /** Brings every path up to date, even if a getter on the way of one of them throws. */
  private void follow() {
    RuntimeException first = null;
    for (Subscription each : audience) {
      Observation observation = each.plain ? null : each.observation();
      if (observation != null && observation.dependencies != null) {
        key.reader = thread;
        try {
          observation.dependencies.follow(key);
        } catch (RuntimeException e) {
          first = first == null ? e : first;
        } finally {
          key.reader = 0;
        }
      }
    }
    if (first != null) {
      throw first;
    }
  }

  private void tell() {
    while (told < audience.length) {
      Subscription subscription = audience[told];
      Observation observation = listener(subscription);
      Object old = oldValues == null ? oldValue : oldValues[told];
      if (observation == null || old == SILENT) {
        told++;
      } else {
        Object now = subscription.plain ? newValue() : read(observation);
        told++; // After the read and before the observer, for a stop may end either.
        observation.tell(Change.of(old, now));
      }
    }
  }

  private @Nullable Object newValue() {
    if (!hasNewValue || changesWhenRead != key.changes) {
      newValue = read(null);
      changesWhenRead = key.changes;
      hasNewValue = true;
    }
    return newValue;
  }

  /** The value that an observation observes; for null, the key's own. */
  private @Nullable Object read(@Nullable Observation observation) {
    key.reader = thread;
    try {
      return observation != null
          ? observation.read()
          : KeyPath.valueForKey(runtime(), key.object, key.name);
    } finally {
      key.reader = 0;
    }
  }

  /** The observation, unless it has been closed or collected. */
  private @Nullable Observation listener(Subscription subscription) {
    Observation observation = subscription.observation();
    if (observation == null) {
      runtime().subscriptions.remove(subscription);
    }
    return observation == null || observation.closed ? null : observation;
  }

  private ObjcRuntime runtime() {
    return (ObjcRuntime) key.object.isa().runtime();
  }
}
