package dev.msgsend.bench;

import java.util.function.IntSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.TearDown;

/**
 * One class, whose method another thread exchanges 1,000 times a second. That thread runs for both
 * contenders.
 */
public class Churn extends Workload {
  private final Guest guest = new Guest();
  private final Swizzler swizzler = new Swizzler(guest, 0);
  private final IntSupplier sends = guest.loop(Guest.MEASURE, Guest.receivers(swizzler.patched));
  private final Shape[] shapes = Shapes.receivers(1);
  private final Reflection measure = new Reflection("measure", int.class);
  private final Thread changer = swizzler.churn();

  @TearDown
  public void stop() {
    changer.interrupt();
  }

  @Benchmark
  public int msgsend() {
    return sends.getAsInt();
  }

  @Benchmark
  public int reflection() throws ReflectiveOperationException {
    return measure.loop(shapes);
  }
}
