package dev.msgsend.bench;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Closure;
import java.util.concurrent.atomic.AtomicLong;
import org.openjdk.jmh.annotations.Benchmark;

/** A write and a read of a global that keeps changing, against a field with release and acquire. */
public class ChangingGlobal extends Workload {
  private final AtomicLong cell = new AtomicLong();
  private final Closure loop = OpenGuest.adaptive().sum((body, i) -> {
    body.setGlobal("n", i);
    return body.global("n");
  });

  @Benchmark
  public long msgsend() {
    return (Long) requireNonNull(loop.call());
  }

  @Benchmark
  public long java() {
    long sum = 0;
    for (long i = 0; i < RECEIVERS; i++) {
      cell.setRelease(i);
      sum += cell.getAcquire();
    }
    return sum;
  }
}
