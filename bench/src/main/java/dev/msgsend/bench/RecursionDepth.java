package dev.msgsend.bench;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Signature;
import dev.msgsend.codegen.ClassBuilder;
import dev.msgsend.objc.ObjcRuntime;

/** How deep a method can recurse through one site before the stack overflows. */
final class RecursionDepth {
  private RecursionDepth() {}

  static void print() {
    RuntimeOptions eager = RuntimeOptions.defaults().withColdCalls(0);
    print("cold", eager.withColdCalls(Integer.MAX_VALUE), 1);
    print("inline, 1 class", eager, 1);
    print("inline, last of 4", eager, 4);
    print("inline, last of 8", eager, 8);
    print("megamorphic", eager.withInlineLimit(0), 1);
    print("unstable", eager.withRelinkBudget(0), 1);
  }

  private static void print(String state, RuntimeOptions options, int classes) {
    ObjcRuntime objc = ObjcRuntime.create(options);
    DynClass diver = ClassBuilder.subclass(objc.root(), "Diver")
        .ivar("depth", int.class)
        // A runtime's first sends are the cheapest on JDK 25, so the measured ones come second.
        .method("first", body -> body.answer(body.send(body.self(), "class")))
        .method("diveTo:", Signature.of(void.class, int.class), body -> {
          body.setIvar("depth", body.ivar("depth").plus(body.constant(1)));
          body.when(
              body.ivar("depth").lessThan(body.argument(0)),
              then -> then.message("diveTo:")
                  .with(body.argument(0))
                  .returning(void.class)
                  .sendTo(then.self()));
        })
        .register();
    DynClass last = diver;
    for (int i = 0; i < classes; i++) {
      last = ClassBuilder.subclass(diver, "Diver" + i).register();
      last.newInstance().send("diveTo:", 2);
    }
    // A warm site: the JDK wraps a guard's branches in counters for their first calls.
    for (int i = 0; i < 200; i++) {
      last.newInstance().send("diveTo:", 2);
    }
    DynObject deepest = last.newInstance();
    try {
      deepest.send("diveTo:", Integer.MAX_VALUE);
    } catch (StackOverflowError expected) {
      System.out.printf("recursion depth, %s: %s%n", state, deepest.getIvar("depth"));
    }
  }
}
