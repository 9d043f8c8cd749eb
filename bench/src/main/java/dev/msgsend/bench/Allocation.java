package dev.msgsend.bench;

import dev.msgsend.Closure;
import dev.msgsend.Signature;
import dev.msgsend.codegen.BodyCompiler;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * {@code [Kind0 new]}, which is a class message and two more sends, against Java's {@code new}. The
 * objects are kept.
 */
public class Allocation extends Workload {
  private final Object[] kept = new Object[RECEIVERS];
  private final Closure loop;

  public Allocation() {
    Guest guest = new Guest();
    loop = BodyCompiler.of(guest.objc)
        .function(
            "loop",
            Signature.of(void.class, Object[].class),
            body -> Guest.forEach(
                body,
                body.argument(0),
                (each, i) -> body.argument(0)
                    .setElement(i, each.send(each.constant(guest.kinds.get(0)), "new"))));
  }

  @Benchmark
  public boolean msgsend() {
    loop.call(kept);
    return kept[0] != kept[RECEIVERS - 1];
  }

  @Benchmark
  public boolean java() {
    Object[] all = kept;
    for (int i = 0; i < all.length; i++) {
      all[i] = new Shapes.Kind0(0);
    }
    return kept[0] != kept[RECEIVERS - 1];
  }
}
