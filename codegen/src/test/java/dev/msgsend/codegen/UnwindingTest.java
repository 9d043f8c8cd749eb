package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.msgsend.Closure;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.Signature;
import java.util.Arrays;
import java.util.Collections;
import java.util.concurrent.FutureTask;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** A stack overflow unwinds like any other exception, though there is no stack left to do it on. */
@InEveryTier
class UnwindingTest extends Fixture {
  private static final Signature DIVE = Signature.of(Object.class, int.class);

  UnwindingTest(Tier tier) {
    super(tier);
  }

  /** Warms the function up on shallow calls, and then lets it recurse without end. */
  private static void overflow(Closure dive) throws Exception {
    repeat(() -> dive.call(5));
    FutureTask<Throwable> deep = new FutureTask<>(() -> catchThrowable(() -> dive.call(-1)));
    new Thread(null, deep, "deep", 300 << 10).start();
    assertThat(deep.get())
        .satisfiesAnyOf(
            thrown -> assertThat(thrown).isNull(),
            thrown -> assertThat(thrown).isInstanceOf(StackOverflowError.class));
  }

  /** A function whose code takes the step that goes one level deeper. */
  private Closure diving(BiFunction<Body, Function<Body, Value>, Value> code) {
    return compiler.function("dive", DIVE, b -> {
      b.when(b.argument(0).equalTo(b.constant(0)), bottom -> bottom.answer(b.nil()));
      b.answer(code.apply(
          b, step -> step.callClosure(b.thisClosure(), b.argument(0).minus(b.constant(1)))));
    });
  }

  /** Counts with no call, which could itself overflow. */
  private static Value add(Body b, int[] counter, int step) {
    Value array = b.constant(counter);
    array.setElement(b.constant(0), array.element(b.constant(0)).plus(b.constant(step)));
    return b.nil();
  }

  @Test
  void everyCleanUpRunsEvenIfItSends() throws Exception {
    int[] open = new int[1];
    DynObject lock = declare("Lock")
        .method("release", b -> b.answer(add(b, open, -1)))
        .register()
        .newInstance();

    overflow(diving((b, deeper) -> b.tryFinally(
        attempt -> {
          add(attempt, open, 1);
          return deeper.apply(attempt);
        },
        cleanup -> cleanup.send(b.constant(lock), "release"))));

    assertThat(open).containsExactly(0);
  }

  @Test
  void theInnermostHandlerCatchesItThoughItsSendHasNeverRun() throws Exception {
    int[] depth = new int[1];
    DynObject reporter = declare("Reporter")
        .method("report:", Implementation.of(call -> log.add(call.argument(0))))
        .register()
        .newInstance();

    overflow(diving((b, deeper) -> b.tryCatch(
        attempt -> {
          attempt.constant(depth).setElement(b.constant(0), b.argument(0));
          return deeper.apply(attempt);
        },
        StackOverflowError.class,
        (handler, error) -> handler.send(b.constant(reporter), "report:", b.argument(0)))));

    assertThat(log).containsExactly(depth[0]);
  }

  @Test
  void noHomeStaysLive() throws Exception {
    Object[] tests = new Object[100_000];
    int[] count = new int[1];
    Closure dive = diving((b, deeper) -> {
      Value test = b.closure(Signature.objects(0), c -> c.answer(c.home().isLive()));
      b.constant(tests).setElement(b.constant(count).element(b.constant(0)), test);
      add(b, count, 1);
      return deeper.apply(b);
    });

    // A home is live only on its own thread, so that has to ask.
    overflow(compiler.function("ask", DIVE, b -> {
      b.tryCatch(
          attempt -> attempt.callClosure(b.constant(dive), b.argument(0)),
          StackOverflowError.class,
          (h, e) -> e);
      Runnable ask =
          () -> Arrays.stream(tests, 0, count[0]).forEach(test -> log.add(((Closure) test).call()));
      b.answer(b.constant(new Runnable[] {ask}).element(b.constant(0)).call("run"));
    }));

    assertThat(log).hasSizeGreaterThan(100);
    assertThat(Collections.frequency(log, true))
        .as("live homes of %d", count[0])
        .isZero();
  }

  @Test
  void aGeneratorThatIsResumedTooDeepKeepsItsCleanUp() throws Exception {
    Generator generator = (Generator) evaluate(b -> b.generator(
        "g",
        g -> g.tryFinally(
            attempt -> attempt.loop((round, loop) -> round.yieldValue(g.nil())),
            cleanup -> note(cleanup, "closed"))));
    generator.next();

    overflow(diving((b, deeper) -> {
      b.constant(generator).call("next");
      return deeper.apply(b);
    }));
    generator.close();

    assertThat(log).containsExactly("closed");
  }
}
