package dev.msgsend.bench;

import java.util.function.IntSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;

/**
 * The work of {@link Megamorphic}, by two threads that share one site, one runtime and the same
 * receivers.
 */
@State(Scope.Benchmark)
@Threads(2)
public class TwoThreads extends Workload {
  private final Guest guest = new Guest();
  private final IntSupplier sends = guest.loop(Guest.MEASURE, guest.receivers(Shapes.KINDS));
  private final Measurable[] shapes = receivers(Measurable[]::new, Shapes.KINDS, Shapes::of);

  @Benchmark
  public int msgsend() {
    return sends.getAsInt();
  }

  @Benchmark
  public int java() {
    return Shapes.interfaceCalls(shapes);
  }
}
