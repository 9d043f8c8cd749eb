package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.Closure;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Signature;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When a body is compiled, on which thread, and how it comes back from general code. */
class TieringTest {
  private static final int MAX_CALLS = 1000 * HotFixture.THRESHOLD;
  private static final RuntimeOptions DEFAULTS = RuntimeOptions.defaults();

  private final Queue<Runnable> tasks = new ArrayDeque<>();

  /** A function too long to be compiled on its caller's thread. It adds a method and a global. */
  private static final class LongBody extends HotFixture {
    private static final int STEPS = 1200;

    private final Closure function;

    LongBody(Executor executor) {
      super(options().withCompileExecutor(executor));
      DynObject object = root.newInstance();
      setMethod(100);
      runtime.global("offset").set(10L);
      function = function(Signature.of(Object.class, long.class), b -> {
        Value sum = b.argument(0);
        for (int i = 0; i < STEPS; i++) {
          sum = sum.plus(b.argument(0));
        }
        Value rest = b.send(b.send(b.constant(object), "base"), "+", b.global("offset"));
        return b.send(rest, "+", sum);
      });
    }

    void setMethod(long base) {
      root.methods().replace("base", compiler.method("base", b -> b.answer(b.constant(base))));
    }

    void assertAdds(long expected) {
      assertThat(function.call(2L)).isEqualTo(expected + 2 * (STEPS + 1));
    }

    void callUntil(BooleanSupplier isDone, long expected) {
      for (int calls = 0; !isDone.getAsBoolean(); calls++) {
        assertThat(calls).as("calls of %s", function).isLessThan(MAX_CALLS);
        assertAdds(expected);
      }
    }
  }

  @Test
  void aLongBodyIsInterpretedUntilTheExecutorHasRunItsOneTask() {
    LongBody body = new LongBody(tasks::add);
    body.callUntil(() -> !tasks.isEmpty(), 110);

    Fixture.repeat(() -> body.assertAdds(110));
    assertThat(body.report("f").tier()).isEqualTo("interpreted");
    assertThat(tasks).hasSize(1);

    tasks.remove().run();
    Fixture.repeat(() -> body.assertAdds(110));
    assertThat(body.report("f").tier()).isEqualTo("specialized");
    assertThat(body.report("f").inlined()).contains("base");
    assertThat(tasks).isEmpty();
  }

  @Test
  void aShortBodyNeedsNoExecutor() {
    HotFixture hot = new HotFixture(HotFixture.options().withCompileExecutor(tasks::add));
    Closure twice =
        hot.function(Signature.objects(1), b -> b.send(b.argument(0), "+", b.argument(0)));

    Fixture.repeat(() -> assertThat(twice.call(2L)).isEqualTo(4L));

    assertThat(hot.report("f").tier()).isEqualTo("specialized");
    assertThat(tasks).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"method", "global"})
  void aChangeWhileTheTaskWaitsLeavesNoStaleAnswer(String changed) {
    LongBody body = new LongBody(tasks::add);
    body.callUntil(() -> !tasks.isEmpty(), 110);

    if (changed.equals("method")) {
      body.setMethod(200);
    } else {
      body.runtime.global("offset").set(110L);
    }
    tasks.remove().run();

    for (int i = 0; i < MAX_CALLS / 10; i++) {
      body.assertAdds(210);
      if (!tasks.isEmpty()) {
        tasks.remove().run();
      }
    }
    assertThat(body.report("f").tier()).isEqualTo("specialized");
  }

  @Test
  void aTaskThatWasRejectedIsOfferedAgainLater() {
    AtomicInteger offers = new AtomicInteger();
    LongBody body = new LongBody(task -> {
      if (offers.incrementAndGet() <= 3) {
        throw new RejectedExecutionException();
      }
      task.run();
    });

    body.callUntil(() -> offers.get() == 3, 110);
    body.assertAdds(110);
    assertThat(offers).as("offers, one call after a rejection").hasValue(3);
    assertThat(body.report("f").tier()).isEqualTo("interpreted");

    body.callUntil(() -> offers.get() == 4, 110);
    body.assertAdds(110);
    assertThat(body.report("f").tier()).isEqualTo("specialized");
    assertThat(body.report("f").exits()).isEmpty();
  }

  @Test
  void theDefaultThreadIsADaemonThatEndsAndPinsNoRuntime() throws Exception {
    Garbage.assertCollectedWhenMemoryIsShort(List.of(compileOn(DEFAULTS.compileExecutor())));
  }

  private static Reference<?> compileOn(Executor executor) throws Exception {
    CompletableFuture<Thread> compiler = new CompletableFuture<>();
    AtomicInteger offers = new AtomicInteger();
    LongBody body = new LongBody(task -> {
      offers.incrementAndGet();
      executor.execute(() -> {
        compiler.complete(Thread.currentThread());
        task.run();
      });
    });
    body.callUntil(() -> offers.get() > 0, 110);

    Thread thread = compiler.get();
    assertThat(thread.isDaemon()).isTrue();
    thread.join(60_000);
    assertThat(thread.isAlive()).isFalse();
    assertThat(body.report("f").tier()).isEqualTo("specialized");
    body.assertAdds(110);
    return new WeakReference<>(body.runtime);
  }

  @Test
  void aHotLoopAfterFortyShortOnesIsSpecialized() {
    HotFixture hot = new HotFixture();
    DynObject object = hot.declare("Steps")
        .method("early", b -> b.answer(b.constant(1L)))
        .method("late", b -> b.answer(b.constant(2L)))
        .register()
        .newInstance();
    long few = 5 * HotFixture.THRESHOLD;
    Closure script = hot.function(Signature.objects(0), b -> {
      Variable sum = b.variable("sum", Object.class, b.constant(0L));
      for (int loop = 0; loop <= 40; loop++) {
        String step = loop < 40 ? "early" : "late";
        HotFixture.count(
            b,
            loop < 40 ? few : MAX_CALLS,
            (round, i) ->
                sum.set(round.send(sum.get(), "+", round.send(round.constant(object), step))));
      }
      return sum.get();
    });

    assertThat(script.call()).isEqualTo(40 * few + 2 * MAX_CALLS);
    assertThat(hot.report("f").tier()).isEqualTo("specialized");
    assertThat(hot.report("f").inlined()).containsExactly("Steps late");
  }

  /** Spends the budget of a function {@code f}, and notes each tier that it is compiled in. */
  private static final class Comeback extends HotFixture {
    private static final long GIVE_UP_NANOS = 120_000_000_000L;

    final DynObject object = root.newInstance();
    final List<String> tiers = new ArrayList<>();

    private final long began = System.nanoTime();
    private long phase;

    Comeback() {
      super(options().withRecompileBudget(1));
      nextPhase();
    }

    private void nextPhase() {
      long next = ++phase;
      root.methods().replace("phase", compiler.method("phase", b -> b.answer(b.constant(next))));
    }

    boolean goesOn(Object answer) {
      assertThat(answer).isEqualTo(phase);
      String tier = report("f").tier();
      if (!tier.equals("interpreted") && tiers.lastIndexOf(tier) < Math.max(0, tiers.size() - 1)) {
        tiers.add(tier);
        if (tiers.size() == 1) {
          nextPhase();
        }
      }
      return tiers.size() < 3 && System.nanoTime() - began < GIVE_UP_NANOS;
    }
  }

  @Test
  void aBodysGeneralCodeMakesWayForSpecializedCode() {
    Comeback hot = new Comeback();
    Closure ask = hot.function(Signature.objects(0), b -> b.send(b.constant(hot.object), "phase"));

    while (hot.goesOn(ask.call())) {}

    assertThat(hot.tiers).containsExactly("specialized", "general", "specialized");
  }

  @Test
  void aLoopsGeneralCodeMakesWayWhileItRuns() {
    Comeback hot = new Comeback();
    Signature test = Signature.of(boolean.class, Object.class);
    hot.root
        .methods()
        .add("goesOn:", Implementation.of(test, call -> hot.goesOn(call.argument(0))));

    hot.function(Signature.objects(0), b -> {
          Value object = b.constant(hot.object);
          b.whileLoop(
              each -> each.message("goesOn:")
                  .returning(boolean.class)
                  .with(each.send(object, "phase"))
                  .sendTo(object),
              (round, loop) -> {});
          return b.nil();
        })
        .call();

    assertThat(hot.tiers).containsExactly("specialized", "general", "specialized");
  }

  @ParameterizedTest(name = "compiled on the way: {0}")
  @ValueSource(booleans = {true, false})
  void aColdMethodRecurses1500DeepOnAMegabyteOfStack(boolean compiles) throws Exception {
    OpenFixture cold = cold(compiles);
    cold.define(cold.thing, "down", 1, b -> {
      answerIfZero(b);
      return b.send(b.constant(1L), "+", b.send(b.self(), "down", lessOne(b)));
    });

    assertThat(onAMegabyte(() -> cold.thing.newInstance().send("down", 1500L))).isEqualTo(1500L);
  }

  @ParameterizedTest(name = "compiled on the way: {0}")
  @ValueSource(booleans = {true, false})
  void aColdConstructorRecurses1000DeepOnAMegabyteOfStack(boolean compiles) throws Exception {
    OpenFixture cold = cold(compiles);
    cold.define(cold.thing, "init", 1, b -> {
      b.setField(b.self(), "depth", b.constant(0L));
      answerIfZero(b);
      Value inner = b.callClosure(b.constant(cold.thing), lessOne(b));
      b.setField(b.self(), "depth", b.send(b.constant(1L), "+", b.field(inner, "depth")));
      return b.nil();
    });
    Closure make = cold.function(
        Signature.objects(0),
        b -> b.field(b.callClosure(b.constant(cold.thing), b.constant(1000L)), "depth"));

    assertThat(onAMegabyte(make::call)).isEqualTo(1000L);
  }

  private static OpenFixture cold(boolean compiles) {
    return new OpenFixture(HotFixture.options()
        .withCompileThreshold(compiles ? DEFAULTS.compileThreshold() : 1_000_000));
  }

  private static void answerIfZero(Body body) {
    body.when(
        body.argument(0).cast(long.class).equalTo(body.constant(0L)),
        then -> then.answer(then.constant(0L)));
  }

  private static Value lessOne(Body body) {
    return body.send(body.argument(0), "+", body.constant(-1L));
  }

  private static Object onAMegabyte(Callable<Object> guest) throws Exception {
    FutureTask<Object> result = new FutureTask<>(guest);
    new Thread(null, result, "guest", 1 << 20).start();
    return result.get();
  }

  @ParameterizedTest
  @CsvSource({"0, 11", "4, 187"})
  void aBodyWaitsWhileMostOfWhatRunsIsNewButNotForEver(int newBodiesPerCall, int callsUntilHot) {
    HotFixture fixture = new HotFixture();
    Closure helper =
        fixture.compiler.function("helper", Signature.objects(0), b -> b.answer(b.nil()));
    int calls = 0;
    do {
      helper.call();
      for (int i = 0; i < newBodiesPerCall; i++) {
        fixture.compiler.script(b -> b.answer(b.nil())).call();
      }
    } while (++calls < MAX_CALLS && fixture.report("helper").tier().equals("interpreted"));

    assertThat(calls).isEqualTo(callsUntilHot);
  }
}
