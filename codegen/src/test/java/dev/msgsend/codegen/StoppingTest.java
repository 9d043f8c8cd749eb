package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.msgsend.Closure;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Signature;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The timeout only turns a guest that cannot be stopped into a failure. */
@InEveryTier
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StoppingTest extends Fixture {
  /** Enough that the guest has left the interpreter, and that the JIT has had a look. */
  private static final int ROUNDS = 20_000;

  private final CountDownLatch underWay = new CountDownLatch(1);

  StoppingTest(Tier tier) {
    super(tier);
  }

  private void assertStoppedByAnotherThread(Runnable guest) {
    try (StopScope scope = StopScope.open(runtime)) {
      new Thread(() -> {
            try {
              underWay.await();
            } catch (InterruptedException e) {
              Thread.currentThread().interrupt();
            }
            scope.stop();
          })
          .start();
      assertThatThrownBy(guest::run).isInstanceOf(StopScope.Stopped.class);
    }
    assertThat(evaluate(b -> b.constant("usable"))).isEqualTo("usable");
  }

  /** An endless loop that calls nothing, once it has said that it is under way. */
  private Value spin(Body body, Consumer<Body> round) {
    Variable count = body.variable("count", long.class, body.constant(0));
    return body.loop((b, loop) -> {
      count.set(count.get().plus(b.constant(1)));
      b.when(
          count.get().equalTo(b.constant(ROUNDS)),
          then -> then.constant(underWay).call("countDown"));
      round.accept(b);
    });
  }

  @Test
  void aLoopThatCallsNothing() {
    assertStoppedByAnotherThread(() -> evaluate(b -> spin(b, round -> {})));
  }

  @Test
  void aBlockThatRepeatsItself() {
    assertStoppedByAnotherThread(() -> evaluate(b -> {
      b.constant(underWay).call("countDown");
      return b.block((inner, label) -> {
        label.repeat();
        return inner.nil();
      });
    }));
  }

  @Test
  void aLoopThatCatchesEverythingAndTriesAgain() {
    assertStoppedByAnotherThread(() -> evaluate(b -> b.loop((round, loop) -> round.tryCatch(
        attempt -> spin(attempt, inner -> {}), Throwable.class, (h, e) -> note(h, "caught")))));
    assertThat(log).isEmpty();
  }

  @Test
  void aCleanUpThatJumpsBackIntoTheLoop() {
    assertStoppedByAnotherThread(() -> evaluate(b -> b.loop((round, loop) ->
        round.tryFinally(attempt -> spin(attempt, inner -> {}), cleanup -> loop.repeat()))));
  }

  @Test
  void aCleanUpRunsUpToItsFirstLoop() {
    assertStoppedByAnotherThread(() ->
        evaluate(b -> b.tryFinally(attempt -> spin(attempt, inner -> {}), cleanup -> {
          note(cleanup, "released");
          spin(cleanup, inner -> {});
        })));
    assertThat(log).containsExactly("released");
  }

  @Test
  void aRecursionWithNoLoop() {
    DynObject tree = declare("Tree")
        .method("walk:", Signature.of(void.class, int.class), b -> {
          b.when(b.argument(0).equalTo(b.constant(0)), leaf -> leaf.answer());
          b.send(b.self(), "walk:", b.argument(0).minus(b.constant(1)));
          b.when(
              b.argument(0).equalTo(b.constant(12)),
              half -> half.constant(underWay).call("countDown"));
          b.send(b.self(), "walk:", b.argument(0).minus(b.constant(1)));
        })
        .register()
        .newInstance();
    assertStoppedByAnotherThread(() -> tree.send("walk:", 100));
  }

  @Test
  void aGeneratorThatJavaIteratesForEver() {
    Generator endless = (Generator) evaluate(b ->
        b.generator("endless", g -> spin(g, round -> round.yieldValue(round.nil()))));
    assertStoppedByAnotherThread(() -> endless.forEach(value -> {}));
  }

  @Test
  void onlyTheScopesThreadIsStoppedAndOnlyUntilItCloses() {
    Closure guest = function(Signature.objects(0), b -> b.constant("ran"));
    // Often enough to pass the point where the runtime stops recompiling for each stop.
    repeat(() -> {
      StopScope scope = StopScope.open(runtime);
      assertThat(guest.call()).isEqualTo("ran");
      scope.stop();
      assertThatThrownBy(guest::call).isInstanceOf(StopScope.Stopped.class);
      assertThat(CompletableFuture.supplyAsync(guest::call).join()).isEqualTo("ran");
      scope.close();
      scope.stop();
      assertThat(guest.call()).isEqualTo("ran");
    });
  }

  @Test
  void closingAnInnerScopeDoesNotLiftTheStopOfAnOuterOne() {
    Closure guest = function(Signature.objects(0), Body::nil);
    try (StopScope outer = StopScope.open(runtime)) {
      try (StopScope inner = StopScope.open(runtime)) {
        inner.stop();
        outer.stop();
      }
      assertThatThrownBy(guest::call).isInstanceOf(StopScope.Stopped.class);
    }
  }

  @Test
  void aRuntimeWithoutTheOptionSaysSo() {
    assertThatIllegalStateException()
        .isThrownBy(() -> StopScope.open(
            new Fixture(Tier.EAGER, RuntimeOptions.defaults().withStopping(false)).runtime))
        .withMessageContaining("withStopping(false)");
  }

  /** Writes a call of Java code during which the scope is stopped. */
  private Value stop(Body body, StopScope[] scope) {
    return body.constant(scope).element(body.constant(0)).call("stop");
  }

  /** Runs the code often enough to be compiled, each time in a new scope, which it must stop. */
  private void assertStopsItself(BiConsumer<Body, StopScope[]> code, String... effects) {
    StopScope[] scope = new StopScope[1];
    Closure guest = compiler.script(b -> code.accept(b, scope));
    repeat(() -> {
      log.clear();
      try (StopScope open = StopScope.open(runtime)) {
        scope[0] = open;
        assertThatThrownBy(guest::call).isInstanceOf(StopScope.Stopped.class);
      }
      assertThat(log).containsExactly((Object[]) effects);
    });
  }

  @Test
  void aStopLandsBeforeTheNextSendCallOrAnswer() {
    DynObject host = declare("Host")
        .method("pay", Implementation.of(call -> log.add("paid")))
        .register()
        .newInstance();
    List<Consumer<Body>> nextSteps =
        List.of(b -> b.send(b.constant(host), "pay"), b -> note(b, "called"), b -> {});
    for (Consumer<Body> next : nextSteps) {
      assertStopsItself((b, scope) -> {
        stop(b, scope);
        next.accept(b);
        b.answer(b.nil());
      });
    }
  }

  @Test
  void aLockThatIsTakenAsTheStopComesIsReleased() {
    DynObject lock = declare("Lock")
        .method("unlock", Implementation.of(call -> log.add("unlocked")))
        .register()
        .newInstance();
    assertStopsItself(
        (b, scope) -> {
          stop(b, scope);
          b.answer(b.tryFinally(attempt -> note(attempt, "worked"), cleanup -> {
            note(cleanup, "first");
            cleanup.tryFinally(inner -> note(inner, "second"), inner -> note(inner, "third"));
            cleanup.send(cleanup.constant(lock), "unlock");
          }));
        },
        "first",
        "second",
        "third",
        "unlocked");
  }

  @Test
  void noWayOutOfACleanUpCancelsAStop() {
    List<BiConsumer<Body, Label>> ways = List.of(
        (b, block) -> b.answer(b.constant("all is well")),
        (b, block) -> block.exit(),
        (b, block) -> b.raise(b.construct(IllegalStateException.class)),
        (b, block) -> b.callStatic(Integer.class, "parseInt", b.constant("no number")));
    for (BiConsumer<Body, Label> way : ways) {
      assertStopsItself((b, scope) -> {
        b.block((inner, block) -> inner.tryFinally(
            attempt -> {
              stop(attempt, scope);
              return attempt.loop((round, loop) -> {});
            },
            cleanup -> way.accept(cleanup, block)));
        b.setGlobal("escaped", b.constant(true));
        b.answer(b.nil());
      });
    }
    assertThat(runtime.global("escaped").get()).isSameAs(DynRuntime.ABSENT);
  }

  @Test
  void aCleanUpThatYieldsDoesNotCancelAStop() {
    assertStopsItself((b, scope) -> {
      Value generator = b.generator(
          "g",
          g -> g.tryFinally(
              attempt -> stop(attempt, scope), cleanup -> cleanup.yieldValue(cleanup.nil())));
      b.setGlobal("escaped", generator.call("next"));
      b.answer(b.nil());
    });
    assertThat(runtime.global("escaped").get()).isSameAs(DynRuntime.ABSENT);
  }

  /** A trace for each clean-up would make unwinding quadratic. */
  @Test
  void aStopThatLandsInEveryCleanUpTakesOneTrace() {
    StopScope[] scope = new StopScope[1];
    DynObject diver = declare("Diver")
        .method("release", b -> b.answer(b.nil()))
        .method("dive:", Signature.of(void.class, int.class), b -> {
          b.line(1);
          b.when(b.argument(0).equalTo(b.constant(0)), bottom -> stop(bottom, scope));
          b.tryFinally(
              attempt -> attempt.send(b.self(), "dive:", b.argument(0).minus(b.constant(1))),
              cleanup -> cleanup.send(b.self(), "release"));
        })
        .register()
        .newInstance();
    try (StopScope open = StopScope.open(runtime)) {
      scope[0] = open;
      Throwable last = catchThrowable(() -> diver.send("dive:", 30));

      assertThat(last.getCause()).isInstanceOf(StopScope.Stopped.class).hasNoCause();
      assertThat(GuestFrame.of(last)).hasSize(31).isEqualTo(GuestFrame.of(last.getCause()));
    }
  }

  @Test
  void aScopeTellsWhetherItWasStopped() {
    StopScope late = StopScope.open(runtime);
    late.close();
    late.stop();
    StopScope early = StopScope.open(runtime);
    assertThat(early.isStopped()).isFalse();
    early.stop();
    early.close();

    assertThat(late.isStopped()).isFalse();
    assertThat(early.isStopped()).isTrue();
  }
}
