package dev.msgsend.internal;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A runtime's service through which a copy of an object gets the state of its Java peer. */
public final class PeerCopier {
  private volatile @Nullable Function<Object, @Nullable Object> bridge;

  /** Sets what answers {@link #copy}. */
  public void takeFrom(Function<Object, @Nullable Object> newBridge) {
    bridge = newBridge;
  }

  /** A copy of the dynamic object, with a clone of its peer; null if it has no peer. */
  public @Nullable Object copy(Object original) {
    Function<Object, @Nullable Object> known = bridge;
    return known == null ? null : known.apply(original);
  }
}
