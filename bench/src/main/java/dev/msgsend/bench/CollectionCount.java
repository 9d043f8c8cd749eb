package dev.msgsend.bench;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.objc.ObjcRuntime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.function.IntSupplier;
import org.openjdk.jmh.annotations.Benchmark;

/** A key path that ends in {@code @count}, over a list of 10,000 and one of 10. */
public class CollectionCount extends Workload {
  private final ObjcRuntime objc = ObjcRuntime.create();
  private final DynClass node = Loops.nodeClass(objc);
  private final IntSupplier large = counts(10_000);
  private final IntSupplier small = counts(10);

  private IntSupplier counts(int count) {
    DynObject owner = node.newInstance();
    owner.send("setNext:", new ArrayList<>(Collections.nCopies(count, owner)));
    return Loops.summing(
        objc,
        receivers(Object[]::new, 1, (kind, i) -> owner),
        (body, receiver, i) -> Loops.ask(
                body, receiver, "valueForKeyPath:", body.constant("next.@count"))
            .minus(body.constant(count - 1)));
  }

  @Benchmark
  public int msgsend() {
    return large.getAsInt();
  }

  @Benchmark
  public int small() {
    return small.getAsInt();
  }
}
