package dev.msgsend.bench;

import java.util.function.Function;
import java.util.function.IntSupplier;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * A workload in which msgsend meets Java and reflection. A subclass makes the receivers, which Java
 * calls virtually.
 */
public abstract class Contest extends Workload {
  final Shape[] shapes;

  private final IntSupplier sends;
  private final Reflection measure = new Reflection("measure", int.class);

  Contest(Shape[] shapes, Function<Guest, IntSupplier> sends) {
    this.shapes = shapes;
    this.sends = sends.apply(new Guest());
  }

  @Benchmark
  public int msgsend() {
    return sends.getAsInt();
  }

  @Benchmark
  public int java() {
    return Shapes.virtualCalls(shapes);
  }

  @Benchmark
  public int reflection() throws ReflectiveOperationException {
    return measure.loop(shapes);
  }
}
