package dev.msgsend.bench;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.bridge.JavaBridge;
import dev.msgsend.host.JavaHost;
import java.util.function.IntSupplier;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * A send of a method that a class inherits from a Java class, against the same send to a plain
 * instance of that class, and against a direct call.
 */
public class InheritedFromJava extends Workload {
  /** The Java class. */
  public static class Ruler implements Measurable {
    private final int size;

    public Ruler(int size) {
      this.size = size;
    }

    @Override
    public int measure(int x) {
      return x * 3 + size;
    }
  }

  private final Ruler[] rulers = receivers(Ruler[]::new, 1, (kind, size) -> new Ruler(size));
  private final IntSupplier inheritedSends;
  private final IntSupplier hostSends;

  public InheritedFromJava() {
    Guest guest = new Guest();
    JavaBridge bridge = JavaBridge.of(guest.objc);
    JavaHost.enable(guest.objc, member -> member.type() == Ruler.class, bridge);
    DynClass heir = guest.objc.draftClass("Heir", guest.objc.root()).register();
    bridge.extend(heir, Ruler.class);
    inheritedSends = guest.loop(Guest.MEASURE, receivers(Object[]::new, 1, (kind, size) -> {
      DynObject made = heir.newInstance();
      bridge.newPeer(made, Ruler.class, size);
      return made;
    }));
    hostSends = guest.loop(Guest.MEASURE, rulers);
  }

  @Benchmark
  public int msgsend() {
    return inheritedSends.getAsInt();
  }

  @Benchmark
  public int javaBySend() {
    return hostSends.getAsInt();
  }

  @Benchmark
  public int java() {
    return Shapes.interfaceCalls(rulers);
  }
}
