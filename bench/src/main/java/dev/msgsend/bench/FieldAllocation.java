package dev.msgsend.bench;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.Implementation;
import dev.msgsend.Signature;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * A call of a class whose initializer assigns six fields, against Java's {@code new}. The objects
 * are kept.
 */
public class FieldAllocation extends Workload {
  private record Six(Object a, Object b, Object c, Object d, Object e, Object f) {}

  private final Object[] kept = new Object[RECEIVERS];
  private final Object value = new Object();
  private final Closure loop;

  public FieldAllocation() {
    OpenGuest guest = new OpenGuest();
    DynClass six = guest.newClass("Six");
    Closure init = guest.compiler.function("init", Signature.objects(2), body -> {
      for (String name : List.of("a", "b", "c", "d", "e", "f")) {
        body.setField(body.argument(0), name, body.argument(1));
      }
      body.answer(body.nil());
    });
    six.methods().add("init", Implementation.of(init));
    loop = guest.compiler.function(
        "loop",
        Signature.of(void.class, Object[].class, Object.class),
        body -> Guest.forEach(
            body,
            body.argument(0),
            (each, i) -> body.argument(0)
                .setElement(
                    i, each.callClosure(each.constant(six).cast(Object.class), body.argument(1)))));
  }

  @Benchmark
  public boolean msgsend() {
    loop.call(kept, value);
    return kept[0] != kept[RECEIVERS - 1];
  }

  @Benchmark
  public boolean java() {
    Object[] all = kept;
    Object given = value;
    for (int i = 0; i < all.length; i++) {
      all[i] = new Six(given, given, given, given, given, given);
    }
    return kept[0] != kept[RECEIVERS - 1];
  }
}
