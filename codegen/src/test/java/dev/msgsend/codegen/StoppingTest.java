package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.Closure;
import dev.msgsend.DynObject;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Signature;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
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
    super(tier, tier.options.withStopping(true));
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
}
