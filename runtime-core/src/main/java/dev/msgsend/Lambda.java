package dev.msgsend;

import org.jspecify.annotations.Nullable;

/** A method written in Java. Make it an implementation with {@link Implementation#of(Lambda)}. */
@FunctionalInterface
public interface Lambda {
  /** Runs the method and gives its result. Whatever it throws reaches the sender as it is. */
  @Nullable
  Object run(Call call) throws Throwable;
}
