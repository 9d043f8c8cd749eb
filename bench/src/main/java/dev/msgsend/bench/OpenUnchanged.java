package dev.msgsend.bench;

import dev.msgsend.agent.OpenMethods;
import dev.msgsend.objc.ObjcRuntime;
import example.Gauge;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.TearDown;

/** Java calls a method that is open but that nobody has changed, against one that is not open. */
public class OpenUnchanged extends Workload {
  private final Gauge[] gauges = receivers(Gauge[]::new, 1, (kind, size) -> new Gauge(size));
  private final OpenMethods open;

  public OpenUnchanged() {
    ByteBuddyAgent.install();
    open = OpenMethods.open(ObjcRuntime.create(), Gauge.class, "unchanged");
  }

  @TearDown
  public void close() {
    open.close();
  }

  @Benchmark
  public int msgsend() {
    Gauge[] all = gauges;
    int sum = 0;
    for (int i = 0; i < all.length; i++) {
      sum += all[i].unchanged(i);
    }
    return sum;
  }

  @Benchmark
  public int java() {
    Gauge[] all = gauges;
    int sum = 0;
    for (int i = 0; i < all.length; i++) {
      sum += all[i].plain(i);
    }
    return sum;
  }
}
