package dev.msgsend.bench;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.LinkRequest;
import dev.msgsend.OpenPolicy;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.codegen.Body;
import dev.msgsend.codegen.BodyCompiler;
import dev.msgsend.codegen.Value;
import dev.msgsend.codegen.Variable;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** A language like Lox: a call of a class makes an instance, and a read of a method binds it. */
final class OpenGuest implements OpenPolicy {
  final DynRuntime runtime;
  final BodyCompiler compiler;

  OpenGuest() {
    this(RuntimeOptions.defaults());
  }

  private OpenGuest(RuntimeOptions options) {
    runtime = new DynRuntime(this, options);
    compiler = BodyCompiler.of(runtime);
  }

  /** One in adaptive mode, whose numbers have no identity. */
  static OpenGuest adaptive() {
    return new OpenGuest(
        RuntimeOptions.defaults().withAdaptiveCompilation(true).withNumberIdentity(false));
  }

  /** Writes a loop over the longs below a limit. */
  static void count(Body body, long limit, Consumer<Value> step) {
    Variable i = body.variable("i", long.class, body.constant(0L));
    body.whileLoop(test -> i.get().lessThan(body.constant(limit)), (round, loop) -> {
      step.accept(i.get());
      i.set(i.get().plus(body.constant(1L)));
    });
  }

  /** A function that adds up a long for each round of a workload. */
  Closure sum(BiFunction<Body, Value, Value> term) {
    return compiler.script(body -> {
      Variable sum = body.variable("sum", long.class, body.constant(0L));
      count(
          body,
          Workload.RECEIVERS,
          i -> sum.set(term.apply(body, i).cast(long.class).plus(sum.get())));
      body.answer(sum.get());
    });
  }

  DynClass newClass(String name) {
    return runtime.draftClass(name, null).register();
  }

  @Override
  public Implementation missingField(LinkRequest request) {
    return request.binder();
  }

  @Override
  public Implementation call(LinkRequest request) {
    return request.constructor(runtime.selector("init"));
  }

  @Override
  public boolean fieldShadows(LinkRequest request) {
    return true;
  }
}
