package dev.msgsend.codegen.support;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * The threads that must leave the guest code of one runtime. While there are none, the flag is
 * lowered and a poll is free.
 */
public final class Stops extends Flag {
  /** Each change of the flag costs all compiled code, so after this many it stays raised. */
  private static final int MAX_RAISES = 3;

  private static final long GRACE_NANOS = 1_000_000_000;

  /** For each thread whose stops are held off, until when. */
  private final Map<Thread, Long> graces = new ConcurrentHashMap<>();

  /** For each thread its pending stops, the oldest first. A list is never changed or empty. */
  private final Map<Thread, List<Supplier<Error>>> pending = new ConcurrentHashMap<>();

  private volatile boolean any;
  private int raises;

  /** Throws if the current thread has been stopped. */
  public void poll() {
    if (isRaised() && any) {
      throwIfStopped();
    }
  }

  private void throwIfStopped() {
    List<Supplier<Error>> stops = pending.get(Thread.currentThread());
    Long grace = stops == null ? null : graces.get(Thread.currentThread());
    if (stops != null && (grace == null || System.nanoTime() - grace > 0)) {
      throw stops.get(0).get();
    }
  }

  /** Runs work with the current thread's stops held off, unless it takes too long. */
  public void holdOffFor(Runnable work) {
    Thread thread = Thread.currentThread();
    boolean outermost = graces.putIfAbsent(thread, System.nanoTime() + GRACE_NANOS) == null;
    try {
      work.run();
    } finally {
      if (outermost) {
        graces.remove(thread);
      }
    }
  }

  /** Makes every poll of the thread throw such an error. */
  public synchronized void add(Thread thread, Supplier<Error> error) {
    List<Supplier<Error>> stops = new ArrayList<>(pending.getOrDefault(thread, List.of()));
    stops.add(error);
    update(thread, stops);
  }

  /** Takes back one {@link #add}. */
  public synchronized void remove(Thread thread, Supplier<Error> error) {
    List<Supplier<Error>> stops = new ArrayList<>(pending.getOrDefault(thread, List.of()));
    stops.remove(error);
    update(thread, stops);
  }

  private void update(Thread thread, List<Supplier<Error>> stops) {
    if (stops.isEmpty()) {
      pending.remove(thread);
    } else {
      pending.put(thread, stops);
    }
    any = !pending.isEmpty();
    if (any != isRaised() && (any || ++raises < MAX_RAISES)) {
      set(any);
    }
  }
}
