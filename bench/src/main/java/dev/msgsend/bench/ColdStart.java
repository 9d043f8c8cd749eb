package dev.msgsend.bench;

import java.lang.invoke.MethodHandle;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Ten thousand calls, each run once in a fresh JVM. The score is per call, linking included. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(ManySites.COUNT)
@Fork(5)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
public class ColdStart {
  private final Shape shape = Shapes.of(0, 7);
  private final Object object = Guest.instance(ManySites.GUEST.kinds.get(0), 7);
  private final MethodHandle sends = ManySites.sends();
  private final MethodHandle dynalinkCalls = ManySites.dynalinkCalls();
  private int sum;

  /** Afterwards, since running the sites is what is measured. */
  @TearDown
  public void checkSum() {
    if (sum != ManySites.expectedSum(shape)) {
      throw new IllegalStateException(
          "the sum is " + sum + ", not " + ManySites.expectedSum(shape));
    }
  }

  @Benchmark
  public void msgsend() throws Throwable {
    sum = (int) sends.invokeExact(object);
  }

  @Benchmark
  public void dynalink() throws Throwable {
    sum = (int) dynalinkCalls.invokeExact((Object) shape);
  }
}
