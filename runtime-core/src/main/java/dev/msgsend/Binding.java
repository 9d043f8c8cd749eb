package dev.msgsend;

import dev.msgsend.site.CaseHandles;
import java.lang.invoke.MethodHandle;
import java.util.Optional;

/**
 * One entry for an inline cache: while the {@linkplain #assumption assumption} holds, the
 * {@linkplain #handle handle} serves every receiver that passes the {@linkplain #guard guard}. Get
 * one from {@link Message#bind}.
 */
public final class Binding {
  private final CaseHandles.Bound bound;

  Binding(CaseHandles.Bound bound) {
    this.bound = bound;
  }

  /**
   * The code to run, of the message's call type. It serves the call that asked, even when it cannot
   * be kept.
   */
  public MethodHandle handle() {
    return bound.handle();
  }

  /**
   * A test of type {@code (Object)boolean} on the receiver. Empty when every receiver of the call
   * type passes.
   */
  public Optional<MethodHandle> guard() {
    return Optional.ofNullable(bound.guard());
  }

  /** What the binding rests on. Empty when it is good for one call only. */
  public Optional<Assumption> assumption() {
    return Optional.ofNullable(bound.assumption());
  }
}
