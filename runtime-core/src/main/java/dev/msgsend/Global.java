package dev.msgsend;

import org.jspecify.annotations.Nullable;

/**
 * A named cell. Compiled code reads it as a constant until it changes; one that keeps changing is
 * read like a volatile field. Get one from {@link DynRuntime#global}.
 */
public final class Global {
  private final DynRuntime runtime;
  private final String name;
  private volatile @Nullable Object value = DynRuntime.ABSENT;
  private volatile @Nullable Assumption unchanged;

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
    return value;
  }

  /** Stores a value; {@link DynRuntime#ABSENT} undefines the global. */
  public void set(@Nullable Object newValue) {
    if (newValue == value) {
      return;
    }
    // Before the store, so that nobody sees the new value and then the old constant;
    // and after it, for a reader that took an assumption in between.
    endAssumption();
    value = newValue;
    endAssumption();
  }

  /** An assumption that ends with the next change. Take it before reading the value. */
  public Assumption whileUnchanged() {
    synchronized (runtime.lock) {
      Assumption current = Assumption.renew(unchanged, runtime.lock);
      unchanged = current;
      return current;
    }
  }

  private void endAssumption() {
    if (unchanged != null) {
      synchronized (runtime.lock) {
        Assumption.invalidateIfPresent(unchanged);
        unchanged = null;
      }
    }
  }

  /** The name. */
  @Override
  public String toString() {
    return name;
  }
}
