package dev.msgsend.stress;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Closure;
import dev.msgsend.DynRuntime;
import dev.msgsend.Policy;
import dev.msgsend.Signature;
import dev.msgsend.codegen.Body;
import dev.msgsend.codegen.BodyCompiler;
import dev.msgsend.codegen.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;

/** A hot function whose compilation has been handed to the executor, and has yet to run. */
final class PendingCompilation {
  /** Enough to make the function long. They never run, so that compiling it is quick. */
  private static final int UNUSED_STEPS = 1100;

  private static final int MAX_CALLS = 100_000;

  private static volatile long lastCompileNanos = 1;

  private final List<Runnable> tasks = new ArrayList<>();

  final DynRuntime runtime =
      new DynRuntime(new Policy() {}, Specializing.options().withCompileExecutor(tasks::add));

  private volatile boolean hasBegun;

  /** Declares the function, and calls it until the executor has its task. */
  Closure heat(Function<Body, Value> answer) {
    Closure function = BodyCompiler.of(runtime)
        .function("f", Signature.of(Object.class, int.class), body -> {
          body.when(body.argument(0).notEqualTo(body.constant(0)), PendingCompilation::pad);
          body.answer(answer.apply(body));
        });
    for (int calls = 0; tasks.isEmpty(); calls++) {
      if (calls == MAX_CALLS) {
        throw new IllegalStateException("the executor was given no task");
      }
      call(function);
    }
    return function;
  }

  private static void pad(Body body) {
    Value sum = body.argument(0);
    for (int i = 0; i < UNUSED_STEPS; i++) {
      sum = sum.plus(body.argument(0));
    }
    body.answer(sum);
  }

  static int call(Closure function) {
    return (int) requireNonNull(function.call(0));
  }

  /** Does the executor's work. */
  void compile() {
    Runnable task = tasks.get(0);
    long began = System.nanoTime();
    hasBegun = true;
    task.run();
    lastCompileNanos = System.nanoTime() - began + 1;
  }

  /**
   * Returns at a random point of the compilation, or just after it. A change takes so much less
   * time than compiling does that it would otherwise nearly always come first.
   */
  void awaitSomePoint() {
    while (!hasBegun) {
      Thread.onSpinWait();
    }
    long until =
        System.nanoTime() + ThreadLocalRandom.current().nextLong(lastCompileNanos * 5 / 4 + 1);
    while (System.nanoTime() - until < 0) {
      Thread.onSpinWait();
    }
  }
}
