package dev.msgsend.codegen;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Keeps the limits of all stop scopes, on one daemon thread that runs only while a limit is set.
 * Cancelling an alarm lets go of it at once.
 */
final class Watchdog {
  private static final long IDLE_MILLIS = 50;
  private static final long ALLOCATION_PERIOD_MILLIS = 1;
  private static final ScheduledThreadPoolExecutor TIMER = newTimer();

  private Watchdog() {}

  private static ScheduledThreadPoolExecutor newTimer() {
    ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, work -> {
      Thread thread = new Thread(null, work, "msgsend limits", 0, false);
      thread.setDaemon(true);
      thread.setContextClassLoader(null);
      return thread;
    });
    timer.setRemoveOnCancelPolicy(true);
    timer.setKeepAliveTime(IDLE_MILLIS, TimeUnit.MILLISECONDS);
    timer.allowCoreThreadTimeOut(true);
    return timer;
  }

  static Future<?> after(long nanos, Runnable alarm) {
    return TIMER.schedule(alarm, nanos, TimeUnit.NANOSECONDS);
  }

  static Future<?> afterAllocating(Thread thread, long bytes, Runnable alarm) {
    long start =
        ModuleLayer.boot().findModule("jdk.management").isPresent() ? Meter.read(thread) : -1;
    if (start < 0) {
      throw new UnsupportedOperationException(
          "an allocation limit needs the module jdk.management, and a platform thread that is alive");
    }
    Runnable check = () -> {
      if (Meter.read(thread) - start > bytes) {
        alarm.run();
      }
    };
    return TIMER.scheduleWithFixedDelay(
        check, ALLOCATION_PERIOD_MILLIS, ALLOCATION_PERIOD_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** A class of its own, since its module is optional. */
  private static final class Meter {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @SuppressWarnings("deprecation") // Java 17 has no threadId.
    static long read(Thread thread) {
      return THREADS.getThreadAllocatedBytes(thread.getId());
    }
  }
}
