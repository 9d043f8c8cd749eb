package dev.msgsend.objc;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Closure;
import dev.msgsend.DynObject;
import dev.msgsend.internal.RawSlots;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One observer of one key or key path of one object. The object keeps it alive; close it to end it.
 */
public final class Observation implements AutoCloseable {
  /** A notice that an observer can ask for, besides the one after each change. */
  public enum Option {
    /** The current value, with nil as the old one, before {@code observe} returns. */
    INITIAL,
    /** A {@linkplain Change#isPrior prior} notice before each change. */
    PRIOR
  }

  /** One change of an observed key or key path. */
  public static final class Change {
    /** Set once, just before the observer gets this. */
    private @Nullable Observation observation;

    private final @Nullable Object oldValue;
    private final @Nullable Object newValue;

    // Values of a primitive type are boxed only on request: the JIT can then do without the boxes.
    private final @Nullable Class<?> rawType;
    private final long oldBits;
    private final long newBits;

    private boolean prior;

    private Change(
        @Nullable Object oldValue,
        @Nullable Object newValue,
        @Nullable Class<?> rawType,
        long oldBits,
        long newBits) {
      this.oldValue = oldValue;
      this.newValue = newValue;
      this.rawType = rawType;
      this.oldBits = oldBits;
      this.newBits = newBits;
    }

    static Change of(@Nullable Object oldValue, @Nullable Object newValue) {
      return new Change(oldValue, newValue, null, 0, 0);
    }

    static Change ofBits(Class<?> type, long oldBits, long newBits) {
      return new Change(null, null, type, oldBits, newBits);
    }

    /** The observed object, where the key path starts. */
    public DynObject object() {
      return requireNonNull(observation).object;
    }

    /** The key or key path that is observed. */
    public String key() {
      return requireNonNull(observation).key;
    }

    /** The value just before the change. */
    public @Nullable Object oldValue() {
      return rawType == null ? oldValue : RawSlots.decode(oldBits, rawType);
    }

    /** The value just after it, which may equal the old one; nil in a prior notice. */
    public @Nullable Object newValue() {
      return rawType == null ? newValue : RawSlots.decode(newBits, rawType);
    }

    /** Whether the change is yet to be made. */
    public boolean isPrior() {
      return prior;
    }

    /** Such as {@code color: red -> blue}, or {@code color: red -> ?} for a prior notice. */
    @Override
    public String toString() {
      return key() + ": " + oldValue() + " -> " + (prior ? "?" : newValue());
    }
  }

  final DynObject object;
  final String key;
  final boolean wantsPrior;

  /** Null if the value is read from just one key, which then has the one {@link #subscription}. */
  final @Nullable Dependencies dependencies;

  /** A change that is being told may still have this observation on its list. */
  volatile boolean closed;

  private final Consumer<Change> observer;
  private volatile @Nullable Subscription subscription;

  private Observation(DynObject object, String key, Consumer<Change> observer, boolean wantsPrior) {
    this.object = object;
    this.key = key;
    this.observer = observer;
    this.wantsPrior = wantsPrior;
    KeyPath path = KeyPath.of(runtime(), key);
    boolean oneKey = path.rest == null
        && !Leads.leadsOn(object, key)
        && KeyValueObserving.affecting(object, key).isEmpty();
    this.dependencies = oneKey ? null : new Dependencies(runtime(), this, path);
  }

  /** Starts observing, or else throws and leaves every object as it was. */
  static Observation start(
      DynObject object, String key, Consumer<Change> observer, List<Option> options) {
    if (object instanceof Closure) {
      throw new IllegalArgumentException("a closure cannot be observed");
    } else if (key.isEmpty()) {
      throw new IllegalArgumentException("a key cannot be empty");
    }
    Observation observation =
        new Observation(object, key, observer, options.contains(Option.PRIOR));
    try {
      observation.subscribe();
      if (options.contains(Option.INITIAL)) {
        observation.tell(Change.of(null, observation.read()));
      }
      return observation;
    } catch (Throwable e) {
      observation.close();
      throw e;
    }
  }

  private void subscribe() {
    if (dependencies != null) {
      dependencies.start();
    } else {
      subscription = runtime()
          .subscriptions
          .add(this, object, key, KeyValueObserving.isAutomatic(object, key));
    }
  }

  /** Whether it needs no more than the old and new value of the key that it subscribes to. */
  boolean isPlainKey() {
    return dependencies == null && !wantsPrior;
  }

  /** Whether this thread is running getters for it, which must not make it read them again. */
  boolean isBeingRead() {
    return dependencies != null && dependencies.isBeingRead();
  }

  @Nullable
  Object read() {
    return dependencies != null ? dependencies.read() : KeyPath.valueForKey(runtime(), object, key);
  }

  void tellPrior(@Nullable Object oldValue) {
    if (wantsPrior) {
      Change change = Change.of(oldValue, null);
      change.prior = true;
      tell(change);
    }
  }

  /** Gives the observer a change that no other has been given. */
  void tell(Change change) {
    if (!closed) {
      change.observation = this;
      observer.accept(change);
    }
  }

  private ObjcRuntime runtime() {
    return (ObjcRuntime) object.isa().runtime();
  }

  /**
   * Ends the observation; closing again does nothing. An object that nothing else observes gets its
   * isa back.
   */
  @Override
  public void close() {
    closed = true;
    Subscription only = subscription;
    if (only != null) {
      runtime().subscriptions.remove(only);
    } else if (dependencies != null) {
      dependencies.end();
    }
  }
}
