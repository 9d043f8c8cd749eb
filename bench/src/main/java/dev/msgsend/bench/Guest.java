package dev.msgsend.bench;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Signature;
import dev.msgsend.codegen.Body;
import dev.msgsend.codegen.BodyCompiler;
import dev.msgsend.codegen.ClassBuilder;
import dev.msgsend.codegen.Value;
import dev.msgsend.codegen.Variable;
import dev.msgsend.objc.ObjcRuntime;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The dynamic twins of the {@link Shapes}, made by the builder in a runtime with default options.
 */
final class Guest {
  static final String MEASURE = "measure:";
  static final Signature INT_TO_INT = Signature.of(int.class, int.class);

  final ObjcRuntime objc = ObjcRuntime.create();
  final DynClass shape = ClassBuilder.subclass(objc.root(), "Shape")
      .ivar("size", int.class)
      .method("inherited:", INT_TO_INT, measuring(0))
      .register();
  final List<DynClass> kinds = IntStream.range(0, Shapes.KINDS)
      .mapToObj(kind -> ClassBuilder.subclass(shape, "Kind" + kind)
          .method(MEASURE, INT_TO_INT, measuring(kind))
          .register())
      .toList();

  static Consumer<Body> measuring(int kind) {
    return body ->
        body.answer(body.argument(0).times(body.constant(kind + 3)).plus(body.ivar("size")));
  }

  static DynObject instance(DynClass dynClass, int size) {
    DynObject made = dynClass.newInstance();
    made.setIvar("size", size);
    return made;
  }

  Object[] receivers(int kindCount) {
    return Workload.receivers(
        Object[]::new, kindCount, (kind, size) -> instance(kinds.get(kind), size));
  }

  static Object[] receivers(DynClass dynClass) {
    return Workload.receivers(Object[]::new, 1, (kind, size) -> instance(dynClass, size));
  }

  /**
   * Instances of a class with the ivar {@code target}, and the hooks that {@code hooks} declares,
   * each in front of a shape.
   */
  Object[] forwarders(UnaryOperator<ClassBuilder> hooks) {
    DynClass proxy = hooks
        .apply(ClassBuilder.subclass(objc.root(), "Proxy").ivar("target", Object.class))
        .register();
    return Workload.receivers(Object[]::new, 1, (kind, size) -> {
      DynObject made = proxy.newInstance();
      made.setIvar("target", instance(kinds.get(kind), size));
      return made;
    });
  }

  /** Compiles {@code for (i...) sum += [receivers[i] selector i]}, with one generated call site. */
  IntSupplier loop(String selector, Object[] receivers) {
    Closure code = BodyCompiler.of(objc)
        .function("loop", Signature.of(int.class, Object[].class), body -> {
          Value all = body.argument(0);
          Variable sum = body.variable("sum", int.class, body.constant(0));
          forEach(
              body,
              all,
              (each, i) -> sum.set(sum.get()
                  .plus(
                      each.message(selector).with(i).returning(int.class).sendTo(all.element(i)))));
          body.answer(sum.get());
        });
    return () -> (int) requireNonNull(code.call(receivers));
  }

  /** Emits a loop over the indexes of an array. */
  static void forEach(Body body, Value array, BiConsumer<Body, Value> step) {
    Variable i = body.variable("i", int.class, body.constant(0));
    body.whileLoop(test -> i.get().lessThan(array.length()), (each, loop) -> {
      step.accept(each, i.get());
      i.set(i.get().plus(each.constant(1)));
    });
  }
}
