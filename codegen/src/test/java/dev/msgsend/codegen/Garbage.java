package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Measures garbage, and checks that objects are let go of. */
public final class Garbage {
  private static final int ATTEMPTS = 200;

  private Garbage() {}

  /** The bytes that this thread allocates while it runs the code. */
  static long madeBy(Runnable code) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    code.run();
    return threads.getCurrentThreadAllocatedBytes() - before;
  }

  public static void assertCollected(Reference<?>... references) {
    assertCollected(List.of(references), () -> {});
  }

  /**
   * The JIT holds on to the classes that it is compiling, and a collection holds the JIT up. So it
   * is given a pause between attempts; only a real leak waits for them all.
   */
  private static void assertCollected(List<Reference<?>> references, Runnable pressure) {
    System.gc();
    for (int i = 0; i < ATTEMPTS && !references.stream().allMatch(r -> r.refersTo(null)); i++) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
      pressure.run();
      System.gc();
    }
    assertThat(references).allSatisfy(reference -> assertThat(reference.get()).isNull());
  }

  /** Allows the objects to be held softly, as the JDK's caches of method handles do. */
  public static void assertCollectedWhenMemoryIsShort(List<Reference<?>> references) {
    assertCollected(references, Garbage::clearSoftReferences);
  }

  /** The JVM must clear them before it gives up on an allocation. */
  @SuppressWarnings("ReachabilityFenceUsage")
  private static void clearSoftReferences() {
    long words = Math.min(Runtime.getRuntime().maxMemory() / Long.BYTES, Integer.MAX_VALUE - 8);
    try {
      Reference.reachabilityFence(new long[(int) words]);
    } catch (OutOfMemoryError expected) {
      // That was the point.
    }
  }
}
