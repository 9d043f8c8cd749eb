package dev.msgsend.bench;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.Signature;
import dev.msgsend.codegen.Body;
import dev.msgsend.codegen.BodyCompiler;
import dev.msgsend.codegen.ClassBuilder;
import dev.msgsend.codegen.Value;
import dev.msgsend.codegen.Variable;
import dev.msgsend.objc.ObjcRuntime;
import java.util.function.IntSupplier;

/** Generated loops for the workloads on Objective-C's own methods. */
final class Loops {
  private Loops() {}

  /** The term that one round adds, from the body, the receiver and its index. */
  interface Term {
    Value of(Body body, Value receiver, Value index);
  }

  /** Compiles {@code for (i...) sum += term(receivers[i], i)}. */
  static IntSupplier summing(ObjcRuntime objc, Object[] receivers, Term term) {
    Closure code = BodyCompiler.of(objc)
        .function("loop", Signature.of(int.class, Object[].class), body -> {
          Value all = body.argument(0);
          Variable sum = body.variable("sum", int.class, body.constant(0));
          Guest.forEach(
              body, all, (each, i) -> sum.set(sum.get().plus(term.of(each, all.element(i), i))));
          body.answer(sum.get());
        });
    return () -> (int) requireNonNull(code.call((Object) receivers));
  }

  /** A send of one argument whose result is an {@code int}. */
  static Value ask(Body body, Value receiver, String selector, Value argument) {
    return body.message(selector).with(argument).returning(int.class).sendTo(receiver);
  }

  /** Compiles a loop that sends each receiver a setter with its index, and gives how many did. */
  static IntSupplier setting(ObjcRuntime objc, Object[] receivers, String setter) {
    return summing(objc, receivers, (body, receiver, i) -> {
      body.message(setter).with(i).returning(void.class).sendTo(receiver);
      return body.constant(1);
    });
  }

  /** A class with the ivars {@code size} and {@code next}, and accessors for both. */
  static DynClass nodeClass(ObjcRuntime objc) {
    return ClassBuilder.subclass(objc.root(), "Node")
        .ivar("size", int.class)
        .ivar("next", Object.class)
        .method("size", Signature.of(int.class), body -> body.answer(body.ivar("size")))
        .method(
            "setSize:",
            Signature.of(void.class, int.class),
            body -> body.setIvar("size", body.argument(0)))
        .method("next", body -> body.answer(body.ivar("next")))
        .method(
            "setNext:",
            Signature.of(void.class, Object.class),
            body -> body.setIvar("next", body.argument(0)))
        .register();
  }
}
