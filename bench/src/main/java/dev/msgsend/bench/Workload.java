package dev.msgsend.bench;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** The settings that the workloads share, and the check that their contenders do the same work. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Workload.RECEIVERS)
// The first use of a page can cost twenty times an allocation, so the heap is touched in advance.
@Fork(
    value = 3,
    jvmArgsAppend = {"-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 5, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 32, time = 25, timeUnit = TimeUnit.MILLISECONDS)
public abstract class Workload {
  /** How many sends one invocation of a benchmark makes. */
  public static final int RECEIVERS = 16_384;

  /** Makes one receiver from its kind, which picks its class, and its number. */
  interface Maker<T> {
    T make(int kind, int number);
  }

  /**
   * Fails unless the contenders compute the same sum. Groovy and Dynalink take part in their own
   * forks only: starting them fills the JIT's queue for seconds, which would be charged to whoever
   * is measured next.
   */
  @Setup
  public final void checkSums(BenchmarkParams run) throws ReflectiveOperationException {
    checkContendersAgree(name ->
        !Set.of("groovy", "dynalink").contains(name) || run.getBenchmark().endsWith("." + name));
    // Packs every contender's receivers alike, whatever garbage their making left between them.
    System.gc();
  }

  final void checkContendersAgree(Predicate<String> takesPart) throws ReflectiveOperationException {
    Map<String, Object> sums = new TreeMap<>();
    // Class by class, since JMH lets an override stand for a benchmark without repeating the
    // annotation.
    for (Class<?> type = getClass(); type != null; type = type.getSuperclass()) {
      for (Method contender : type.getDeclaredMethods()) {
        if (contender.isAnnotationPresent(Benchmark.class) && takesPart.test(contender.getName())) {
          sums.put(contender.getName(), contender.invoke(this));
        }
      }
    }
    if (sums.size() < 2 || Set.copyOf(sums.values()).size() != 1) {
      throw new IllegalStateException("the contenders disagree: " + sums);
    }
  }

  /**
   * Receivers of {@code kinds} classes. Every call gives the same kinds in the same random order.
   */
  static <T> T[] receivers(IntFunction<T[]> newArray, int kinds, Maker<T> maker) {
    Random random = new Random(1);
    List<T> made = new ArrayList<>();
    for (int number = 0; number < RECEIVERS; number++) {
      made.add(maker.make(random.nextInt(kinds), number));
    }

    return made.toArray(newArray);
  }
}
