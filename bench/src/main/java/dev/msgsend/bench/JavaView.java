package dev.msgsend.bench;

import dev.msgsend.bridge.JavaBridge;
import org.openjdk.jmh.annotations.Benchmark;

/** Java calls a dynamic object through an interface view, against delegation written by hand. */
public class JavaView extends Workload {
  private final Guest guest = new Guest();
  private final Measurable[] views = receivers(
      Measurable[]::new,
      1,
      (kind, size) -> JavaBridge.of(guest.objc)
          .view(Guest.instance(guest.kinds.get(kind), size), Measurable.class));
  private final Measurable[] delegates =
      receivers(Measurable[]::new, 1, (kind, size) -> new Shape.Delegating(Shapes.of(kind, size)));

  // Each has a loop of its own: the check of the sums runs both, and would mix their type profiles.

  @Benchmark
  public int msgsend() {
    Measurable[] all = views;
    int sum = 0;
    for (int i = 0; i < all.length; i++) {
      sum += all[i].measure(i);
    }
    return sum;
  }

  @Benchmark
  public int java() {
    return Shapes.interfaceCalls(delegates);
  }
}
