package dev.msgsend.codegen.support;

import static dev.msgsend.spi.Internals.MODEL;

import dev.msgsend.Home;
import org.jspecify.annotations.Nullable;

/**
 * How a generator talks to its body, which is a closure of one argument. The argument is the value
 * sent in or a {@link Raise}; the answer is the value yielded or a {@link Finished}.
 */
public final class Resumption {
  /** Makes the pending yield throw. */
  public record Raise(Throwable thrown) {}

  /** The body has answered. */
  public record Finished(@Nullable Object result) {}

  private Resumption() {}

  /** What a yield gives the body. */
  public static @Nullable Object receive(@Nullable Object signal) throws Throwable {
    if (signal instanceof Raise raise) {
      throw raise.thrown;
    }
    return signal;
  }

  /** What the body gives when it answers. */
  public static Object finish(@Nullable Object result) {
    return new Finished(result);
  }

  /** Moves a home that is open across a yield to the thread that resumes. */
  public static void reopen(@Nullable Home home) {
    if (home != null) {
      MODEL.resume(home);
    }
  }
}
