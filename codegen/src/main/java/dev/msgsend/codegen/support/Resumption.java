package dev.msgsend.codegen.support;

import static dev.msgsend.spi.Internals.MODEL;

import dev.msgsend.Home;
import org.jspecify.annotations.Nullable;

/**
 * How a generator talks to its body, which is a closure of one argument. The argument is the value
 * sent in or a {@link Raise}; the answer is the value yielded or a {@link Finished}.
 */
public final class Resumption {
  // The states of a generator. They are not an enum, since storing a reference costs a barrier at
  // every step.
  public static final int NEW = 0;
  public static final int SUSPENDED = 1;
  public static final int RUNNING = 2;
  public static final int FINISHED = 3;

  /** Suspended, with a value that was fetched and that nobody has taken. */
  public static final int AHEAD = 4;

  /**
   * Marks the calls by which guest code steps a generator itself, so that the specializer can do
   * without the object.
   */
  public enum Step {
    MUST_FETCH,
    BEGIN,
    FETCHED,
    END,
    HAS_NEXT,
    NEXT
  }

  /**
   * Marks the call that makes a generator, and makes one that specialized code has done without.
   */
  public interface Maker {
    Object make();

    /** The value is the one that it is ahead by, or its result. */
    void restore(Object generator, Object steps, int state, @Nullable Object value);
  }

  /** Makes the pending yield throw. */
  public record Raise(Throwable thrown) {}

  /** The body has answered. */
  public record Finished(@Nullable Object result) {}

  private Resumption() {}

  public static boolean mustFetch(int state) {
    return state <= SUSPENDED;
  }

  public static boolean isAhead(int state) {
    return state == AHEAD;
  }

  /** The state once the body has answered. Specialized code may have finished it already. */
  public static int fetched(int state) {
    return state == RUNNING ? AHEAD : state;
  }

  /** The state after a step. It is still running only if the body has thrown. */
  public static int ended(int state) {
    return state == RUNNING ? FINISHED : state;
  }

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
