package dev.msgsend;

import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A named cell. Compiled code reads it as a constant until it changes; one that keeps changing is
 * read like a volatile field. Get one from {@link DynRuntime#global}.
 */
public final class Global {
  private static final VarHandle CONTENT =
      Handles.field(MethodHandles.lookup(), Global.class, "content");

  /** A value that code may have taken as a constant. Only the lock's holder replaces one. */
  private record Pinned(@Nullable Object value, Assumption unchanged) {}

  private final DynRuntime runtime;
  private final String name;
  /** The value, bare or {@link Pinned}: one field, so that no write can slip past a pinning. */
  private volatile @Nullable Object content = DynRuntime.ABSENT;

  /** A racy cache. */
  private @Nullable Message whenMissing;

  Global(DynRuntime runtime, String name) {
    this.runtime = runtime;
    this.name = name;
  }

  /** The name. */
  public String name() {
    return name;
  }

  /** The value, or {@link DynRuntime#ABSENT}. */
  public @Nullable Object get() {
    Object seen = content;
    return seen instanceof Pinned pinned ? pinned.value : seen;
  }

  /**
   * What guest code reads: the value, or for an undefined global the result of
   * {@link OpenPolicy#missingGlobal}.
   */
  public @Nullable Object read() {
    Object value = get();
    return value != DynRuntime.ABSENT ? value : readMissing();
  }

  private @Nullable Object readMissing() {
    if (!(runtime.policy instanceof OpenPolicy)) {
      return DynRuntime.ABSENT;
    }
    Message message = whenMissing;
    if (message == null) {
      message = Message.missingGlobal(runtime, name);
      whenMissing = message;
    }
    return message.send(null);
  }

  /** Stores a value; {@link DynRuntime#ABSENT} undefines the global. */
  public void set(@Nullable Object newValue) {
    Object seen;
    do {
      seen = content;
    } while (seen instanceof Pinned pinned
        ? !unpin(pinned, newValue)
        : !CONTENT.compareAndSet(this, seen, newValue));
  }

  private boolean unpin(Pinned pinned, @Nullable Object newValue) {
    if (runtime.areIdentical(pinned.value, newValue)) {
      return true;
    }
    synchronized (runtime.lock) {
      pinned.unchanged.invalidate();
      return CONTENT.compareAndSet(this, (Object) pinned, newValue);
    }
  }

  /** An assumption that ends with the next change. Take it before reading the value. */
  public Assumption whileUnchanged() {
    synchronized (runtime.lock) {
      while (true) {
        Object seen = content;
        Pinned next = seen instanceof Pinned pinned
            ? new Pinned(pinned.value, Assumption.renew(pinned.unchanged, runtime.lock))
            : new Pinned(seen, new Assumption(runtime.lock));
        if (CONTENT.compareAndSet(this, seen, (Object) next)) {
          return next.unchanged;
        }
      }
    }
  }

  /** The name. */
  @Override
  public String toString() {
    return name;
  }
}
