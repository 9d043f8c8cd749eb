package dev.msgsend.codegen;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Signature;

/**
 * A REPL's life, for a JVM with little metaspace: each round redefines a method and runs a script.
 */
final class ManyEvals {
  private ManyEvals() {}

  public static void main(String[] arguments) {
    Fixture f = new Fixture();
    DynClass counter = f.declare("Counter").ivar("n", int.class).register();
    DynObject object = counter.newInstance();
    f.runtime.global("it").set(object);
    for (int i = 0; i < 20_000; i++) {
      if (i % 4 == 0) {
        counter.methods().replace("bump", f.compiler.method(counter, "bump", b -> {
          b.setIvar("n", b.ivar("n").plus(b.constant(1)));
          b.answer(b.self());
        }));
      }
      f.evaluate(b -> b.callClosure(
          b.closure(Signature.objects(0), c -> c.answer(c.send(c.global("it"), "bump")))));
    }
    System.out.println(object.getIvar("n"));
  }
}
