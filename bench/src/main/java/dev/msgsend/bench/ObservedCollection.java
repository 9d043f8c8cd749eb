package dev.msgsend.bench;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.objc.ObjcRuntime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * A change of one element that an observed key depends on, in a collection of 10,000 and in one of
 * 10. Both change their first ten elements in turn.
 */
public class ObservedCollection extends Workload {
  private static final int SMALL = 10;

  private final ObjcRuntime objc = ObjcRuntime.create();
  private final DynClass node = Loops.nodeClass(objc);
  private final List<DynObject> owners = new ArrayList<>();
  private final IntSupplier large;
  private final IntSupplier small;
  private int notices;

  public ObservedCollection() {
    node.methods().add("modified", Implementation.of(call -> true));
    node.metaclass()
        .methods()
        .add("keyPathsForValuesAffectingModified", Implementation.of(call -> Set.of("next.size")));
    large = changes(10_000);
    small = changes(SMALL);
  }

  private IntSupplier changes(int count) {
    List<DynObject> items =
        IntStream.range(0, count).mapToObj(i -> node.newInstance()).toList();
    DynObject owner = node.newInstance();
    owner.send("setNext:", items);
    objc.observe(owner, "modified", change -> notices++);
    owners.add(owner);
    return Loops.setting(
        objc, receivers(Object[]::new, 1, (kind, i) -> items.get(i % SMALL)), "setSize:");
  }

  @Benchmark
  public int msgsend() {
    notices = 0;
    return large.getAsInt() + notices + owners.size();
  }

  @Benchmark
  public int small() {
    notices = 0;
    return small.getAsInt() + notices + owners.size();
  }
}
