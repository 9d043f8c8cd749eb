package dev.msgsend.codegen;

import dev.msgsend.Closure;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.Policy;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Signature;

/**
 * Takes a small program through every tier, in a runtime of its own. The first compilation in a JVM
 * spends most of its time loading the compiler, which another core can do while the first guest is
 * still being parsed and interpreted.
 */
final class Rehearsal implements Runnable {

  static final Rehearsal INSTANCE = new Rehearsal();

  private static final int THRESHOLD = 3;
  private static final long ROUNDS = 20;

  @Override
  public void run() {
    play(RuntimeOptions.defaults());
  }

  /** Gives the runtime that it ran in. */
  static DynRuntime play(RuntimeOptions options) {
    DynRuntime runtime = new DynRuntime(
        new Policy() {},
        options
            .withAdaptiveCompilation(true)
            .withNumberIdentity(false)
            .withCompileThreshold(THRESHOLD));
    Implementation plus = Implementation.of(
        Signature.objects(1), call -> call.self(Long.class) + call.argument(0, Long.class));
    runtime.bindType(
        Long.class,
        runtime
            .draftClass("Integer", null)
            .method("+", plus.withVariants(Long.class, "sum"))
            .register());
    Closure count = BodyCompiler.of(runtime)
        .function("count", Signature.of(Object.class, long.class), Rehearsal::count);
    runtime.global("count").set(count);
    for (int i = 0; i < 2; i++) {
      var unused = count.call(ROUNDS);
    }
    // Reflection loads a compiler of its own, for a variant that is called this often.
    for (long i = 0; i < ROUNDS; i++) {
      var unused = runtime.send(i, "+", i);
    }
    return runtime;
  }

  /** A loop, a closure, a send with a variant, and a call that is not inlined. */
  private static void count(Body body) {
    Variable sum = body.variable("sum", Object.class, body.constant(0L));
    Variable round = body.variable("round", long.class, body.constant(0L));
    Value next =
        body.closure(Signature.objects(0), b -> b.answer(b.send(sum.get(), "+", b.constant(1L))));
    body.whileLoop(b -> round.get().lessThan(b.constant(ROUNDS)), (b, loop) -> {
      sum.set(b.callClosure(next));
      round.set(round.get().plus(b.constant(1L)));
    });
    Value less = body.argument(0).minus(body.constant(1L));
    body.when(
        body.constant(0L).lessThan(less), b -> sum.set(b.callClosure(b.global("count"), less)));
    body.answer(sum.get());
  }
}
