package dev.msgsend.bench;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.objc.ObjcRuntime;
import dev.msgsend.objc.Observation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.openjdk.jmh.annotations.Benchmark;

/** A setter at the end of an observed path of two steps, against one under a plain key. */
public class ObservedPath extends Workload {
  /** Only these keep the observations alive. */
  private final List<DynObject> parents = new ArrayList<>();

  private final IntSupplier underPath;
  private final IntSupplier underKey;
  private int sum;

  public ObservedPath() {
    ObjcRuntime objc = ObjcRuntime.create();
    DynClass node = Loops.nodeClass(objc);
    Consumer<Observation.Change> observer =
        change -> sum += (int) requireNonNull(change.newValue());
    Object[] children = receivers(Object[]::new, 1, (kind, size) -> {
      DynObject parent = node.newInstance();
      DynObject child = node.newInstance();
      parent.send("setNext:", child);
      objc.observe(parent, "next.size", observer);
      parents.add(parent);
      return child;
    });
    Object[] singles = receivers(Object[]::new, 1, (kind, size) -> {
      DynObject single = node.newInstance();
      objc.observe(single, "size", observer);
      return single;
    });
    underPath = Loops.setting(objc, children, "setSize:");
    underKey = Loops.setting(objc, singles, "setSize:");
  }

  @Benchmark
  public int msgsend() {
    sum = 0;
    return underPath.getAsInt() + sum + parents.size();
  }

  @Benchmark
  public int plainKey() {
    sum = 0;
    return underKey.getAsInt() + sum + parents.size();
  }
}
