package dev.msgsend.codegen;

import dev.msgsend.DynRuntime;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.codegen.interpret.Traces;
import dev.msgsend.codegen.load.CompilerState;
import dev.msgsend.codegen.support.Stops;
import dev.msgsend.codegen.support.Unwinding;
import dev.msgsend.internal.Stop;
import dev.msgsend.internal.Unfinished;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of one thread's work during which any thread can stop its guest code.
 *
 * <pre>{@code
 * try (StopScope scope = StopScope.open(runtime)) {
 *   scope.limitTime(Duration.ofSeconds(2));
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
  private final List<Future<?>> alarms = new ArrayList<>();

  /** What a scope can limit. */
  public enum Limit {
    /** See {@link StopScope#limitTime}. */
    TIME,
    /** See {@link StopScope#limitAllocation}. */
    ALLOCATION
  }

  /**
   * Ends the guest code of a thread that has been stopped. Its frames are those in which the stop
   * first landed.
   */
  public static final class Stopped extends Error implements Unwinding.Uncatchable, Stop {
    private static final long serialVersionUID = 1;

    private final @Nullable Limit limit;

    private Stopped(@Nullable Stopped first, @Nullable Limit limit) {
      super(
          limit == null
              ? "the guest was stopped"
              : "the guest passed its " + limit.name().toLowerCase(Locale.ROOT) + " limit",
          first,
          true,
          first == null);
      this.limit = limit;
    }

    /** Returns the limit that was passed; nothing after a call of {@link StopScope#stop}. */
    public Optional<Limit> limit() {
      return Optional.ofNullable(limit);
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
    private @Nullable Limit limit;

    @Override
    public Error get() {
      Stopped made = new Stopped(first, limit);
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

  /**
   * Stops the thread once this much time has passed from now. Of several limits, in this scope or
   * in those around it, the first to be passed counts.
   *
   * @return this scope
   */
  public StopScope limitTime(Duration time) {
    if (time.isNegative() || time.isZero()) {
      throw new IllegalArgumentException("a time limit must be positive, not " + time);
    }
    return keep(Watchdog.after(TimeUnit.NANOSECONDS.convert(time), () -> stop(Limit.TIME)));
  }

  /**
   * Stops the thread once it has allocated this many bytes from now. That counts garbage too, and
   * what Java code and the compiler allocate on the thread. It is checked about every millisecond,
   * so it does not prevent one huge allocation.
   *
   * @return this scope
   * @throws UnsupportedOperationException on a virtual thread, or without the module
   *     {@code jdk.management}
   */
  public StopScope limitAllocation(long bytes) {
    if (bytes <= 0) {
      throw new IllegalArgumentException("an allocation limit must be positive, not " + bytes);
    }
    return keep(Watchdog.afterAllocating(thread, bytes, () -> stop(Limit.ALLOCATION)));
  }

  private StopScope keep(Future<?> alarm) {
    synchronized (stops) {
      if (closed) {
        alarm.cancel(false);
        throw new IllegalStateException("the scope is closed");
      }
      alarms.add(alarm);
    }
    return this;
  }

  /** Returns the limit of this scope that stopped it, if one did. */
  public Optional<Limit> passedLimit() {
    return Optional.ofNullable(stopped ? errors.limit : null);
  }

  /** Stops the scope's thread, and returns at once. After the scope is closed, it does nothing. */
  public void stop() {
    stop(null);
  }

  private void stop(@Nullable Limit limit) {
    synchronized (stops) {
      if (!stopped && !closed) {
        errors.limit = limit;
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
      for (Future<?> alarm : alarms) {
        alarm.cancel(false);
      }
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
