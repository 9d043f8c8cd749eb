package dev.msgsend.objc;

import dev.msgsend.DynClass;
import org.jspecify.annotations.Nullable;

/** Key-value coding found neither an accessor nor an ivar for a key. */
public final class UndefinedKeyException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient @Nullable Object receiver;
  /** The key that was asked for. */
  private final String key;

  UndefinedKeyException(@Nullable Object receiver, DynClass dynClass, String key) {
    super(dynClass + " has no accessor or ivar for the key " + key);
    this.receiver = receiver;
    this.key = key;
  }

  /** The object that was asked. */
  public @Nullable Object receiver() {
    return receiver;
  }

  /** The key that it lacks. */
  public String key() {
    return key;
  }
}
