package dev.msgsend.objc;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynObject;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One observer of one key of one object. The object keeps it alive; close it to end it. */
public final class Observation implements AutoCloseable {
  /** One change of an observed key. */
  public static final class Change {
    private final DynObject object;
    private final String key;
    private final @Nullable Object oldValue;
    private final @Nullable Object newValue;

    Change(DynObject object, String key, @Nullable Object oldValue, @Nullable Object newValue) {
      this.object = object;
      this.key = key;
      this.oldValue = oldValue;
      this.newValue = newValue;
    }

    /** The object that changed. */
    public DynObject object() {
      return object;
    }

    /** The key that changed. */
    public String key() {
      return key;
    }

    /** The value just before the change. */
    public @Nullable Object oldValue() {
      return oldValue;
    }

    /** The value just after it, which may equal the old one. */
    public @Nullable Object newValue() {
      return newValue;
    }

    /** Such as {@code color: red -> blue}. */
    @Override
    public String toString() {
      return key + ": " + oldValue + " -> " + newValue;
    }
  }

  final DynObject object;
  final String key;
  /** The key as it stands in its setter's name. */
  final String stem;

  final boolean automatic;
  final Consumer<Change> observer;

  /** A change that is being told may still have this observation on its list. */
  volatile boolean closed;

  Observation(DynObject object, String key, boolean automatic, Consumer<Change> observer) {
    this.object = object;
    // Interned, so that the comparison in a hot setter ends at its first step.
    this.key = key.intern();
    this.stem = KeyValueCoding.capitalize(key);
    this.automatic = automatic;
    this.observer = requireNonNull(observer, "observer");
  }

  /**
   * Ends the observation; closing again does nothing. With an object's last one, its isa is
   * restored.
   */
  @Override
  public void close() {
    closed = true;
    ((ObjcRuntime) object.isa().runtime()).observing.end(this);
  }
}
