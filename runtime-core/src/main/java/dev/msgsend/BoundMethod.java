package dev.msgsend;

import org.jspecify.annotations.Nullable;

/**
 * A {@link Closure} that is a method with its receiver, from {@link LinkRequest#binder} or
 * {@link DynMethod#bindTo}. Two are equal if they run equal code on an
 * {@linkplain DynRuntime#areIdentical identical} receiver.
 */
public sealed interface BoundMethod permits Binder.Bound {
  /** The self that a call gets. */
  @Nullable
  Object receiver();

  /** The method that was found. It may have other code by now. */
  DynMethod method();

  /** The code that a call runs. */
  Implementation implementation();
}
