package dev.msgsend.bench;

import dev.msgsend.DynClass;
import dev.msgsend.Signature;
import dev.msgsend.codegen.ClassBuilder;
import dev.msgsend.codegen.Variable;
import dev.msgsend.objc.ObjcRuntime;
import dev.msgsend.objc.Protocol;
import java.util.List;
import java.util.function.IntSupplier;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * {@code isKindOfClass:} and {@code conformsToProtocol:}, about an ancestor eight classes up,
 * against a plain send of a predicate that reads an ivar.
 */
public class KindOf extends Workload {
  private final ObjcRuntime objc = ObjcRuntime.create();
  private final Object[] objects;
  private final IntSupplier kind;
  private final IntSupplier conforms;
  private final IntSupplier plain;

  public KindOf() {
    DynClass top = ClassBuilder.subclass(objc.root(), "Top")
        .ivar("size", int.class)
        .method(
            "isSized:",
            Signature.of(boolean.class, Object.class),
            body -> body.answer(body.constant(-1).lessThan(body.ivar("size"))))
        .register();
    Protocol sized = Protocol.of("Sized", List.of(), List.of());
    objc.addProtocol(top, Protocol.of("Shape", List.of(sized), List.of()));
    DynClass bottom = top;
    for (int i = 0; i < 8; i++) {
      bottom = ClassBuilder.subclass(bottom, "Below" + i).register();
    }
    objects = Guest.receivers(bottom);
    kind = counting("isKindOfClass:", top);
    conforms = counting("conformsToProtocol:", sized);
    plain = counting("isSized:", top);
  }

  private IntSupplier counting(String selector, Object argument) {
    return Loops.summing(objc, objects, (body, receiver, i) -> {
      Variable one = body.variable("one", int.class, body.constant(0));
      body.when(
          body.message(selector)
              .with(body.constant(argument))
              .returning(boolean.class)
              .sendTo(receiver),
          then -> one.set(then.constant(1)));
      return one.get();
    });
  }

  @Benchmark
  public int msgsend() {
    return kind.getAsInt();
  }

  @Benchmark
  public int conforms() {
    return conforms.getAsInt();
  }

  @Benchmark
  public int plainSend() {
    return plain.getAsInt();
  }
}
