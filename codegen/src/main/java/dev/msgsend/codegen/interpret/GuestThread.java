package dev.msgsend.codegen.interpret;

import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What running guest code keeps for its thread. It is a plain array with these slots, so that it
 * pins none of our classes.
 */
final class GuestThread {
  /** The innermost {@link Activation}. */
  static final int TOP = 0;

  /** An exception that there has been no room on the stack to trace yet. */
  static final int THROWN = 1;

  /** The innermost activation when that was thrown. */
  static final int THROWER = 2;

  /** A weak reference to the exception that was traced last. */
  static final int TRACED = 3;

  /** What {@link BareResult} has left. */
  static final int ANSWER = 4;

  /** Where the exception that was traced last reached guest code, if it was made outside any. */
  static final int ARRIVAL = 5;

  /** For a profiler. An array refers to no thread, and to no activation once guest code is left. */
  private static final Map<Thread, @Nullable Object[]> ALL = new WeakHashMap<>();

  private static final ThreadLocal<@Nullable Object[]> THREADS = new ThreadLocal<>();

  private GuestThread() {}

  static @Nullable Object[] current() {
    @Nullable Object[] thread = THREADS.get();
    if (thread == null) {
      thread = new Object[ARRIVAL + 1];
      THREADS.set(thread);
      synchronized (ALL) {
        ALL.put(Thread.currentThread(), thread);
      }
    }
    return thread;
  }

  /** The innermost activation that another thread had a moment ago. */
  static @Nullable Activation topOf(Thread other) {
    synchronized (ALL) {
      @Nullable Object[] thread = ALL.get(other);
      return thread == null ? null : (Activation) thread[TOP];
    }
  }
}
