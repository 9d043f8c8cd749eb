package dev.msgsend.codegen;

import dev.msgsend.DynRuntime;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.codegen.interpret.Traces;
import dev.msgsend.codegen.load.CompilerState;
import dev.msgsend.codegen.support.Stops;
import dev.msgsend.codegen.support.Unwinding;
import dev.msgsend.internal.Stop;
import dev.msgsend.internal.Unfinished;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of one thread's work during which any thread can stop its guest code.
 *
 * <pre>{@code
 * try (StopScope scope = StopScope.open(runtime)) {
 *   timer.schedule(scope::stop, 2, TimeUnit.SECONDS);
 *   script.call();
 * } catch (StopScope.Stopped stopped) {
 *   // Out of time. The runtime can run the next script.
 * }
 * }</pre>
 *
 * <p>Once stopped, the thread throws {@link Stopped} before each send, call and answer, at each
 * start of a body and in each round of a loop, until the scope is closed. Java code is not
 * interrupted. No guest handler catches a stop, and no clean-up cancels it by answering or
 * throwing. A clean-up runs all its calls of Java code, up to its first loop or call of a body.
 * Scopes may nest.
 */
public final class StopScope implements AutoCloseable {
  private final Stops stops;
  private final Thread thread = Thread.currentThread();

  private final Errors errors = new Errors();
  private final Unfinished unfinished = Unfinished.open();

  // Written under the lock of stops.
  private volatile boolean stopped;
  private boolean closed;

  /**
   * Ends the guest code of a thread that has been stopped. Its frames are those in which the stop
   * first landed.
   */
  public static final class Stopped extends Error implements Unwinding.Uncatchable, Stop {
    private static final long serialVersionUID = 1;

    private Stopped(@Nullable Stopped first) {
      super("the guest was stopped", first, true, first == null);
    }

    @Override
    public StackTraceElement[] getStackTrace() {
      Throwable first = getCause();
      return first == null ? super.getStackTrace() : first.getStackTrace();
    }
  }

  /**
   * A stop lands again in each clean-up, so only the first error takes a trace. The later ones are
   * other objects all the same, since a {@code try} with resources refuses the same one twice.
   */
  private static final class Errors implements Supplier<Error> {
    private @Nullable Stopped first;

    @Override
    public Error get() {
      Stopped made = new Stopped(first);
      if (first == null) {
        Traces.made(made);
        first = made;
      }
      return made;
    }
  }

  private StopScope(Stops stops) {
    this.stops = stops;
  }

  /**
   * Opens a scope on the current thread.
   *
   * @throws IllegalStateException if the runtime was made with {@link RuntimeOptions#withStopping}
   *     off
   */
  public static StopScope open(DynRuntime runtime) {
    Stops stops = CompilerState.of(runtime).stops;
    if (stops == null) {
      throw new IllegalStateException(
          "this runtime cannot stop its guests; it was made withStopping(false)");
    }
    return new StopScope(stops);
  }

  /** Stops the scope's thread, and returns at once. After the scope is closed, it does nothing. */
  public void stop() {
    synchronized (stops) {
      if (!stopped && !closed) {
        stopped = true;
        stops.add(thread, errors);
      }
    }
  }

  /**
   * Tells whether {@link #stop} was called while the scope was open. Closing it does not change
   * that.
   */
  public boolean isStopped() {
    return stopped;
  }

  /**
   * Lets the thread run guest code again, unless another of its scopes is stopped. First it tells
   * observers of any change that the stop cut short. Their guest code gets one second in all.
   */
  @Override
  @SuppressWarnings("ReferenceEquality")
  public void close() {
    synchronized (stops) {
      if (closed) {
        return;
      }
      closed = true;
    }
    boolean onItsThread = thread == Thread.currentThread();
    try {
      if (stopped && onItsThread) {
        stops.holdOffFor(unfinished::finish);
      }
    } finally {
      if (stopped) {
        stops.remove(thread, errors);
      }
      unfinished.close(onItsThread);
    }
  }
}
