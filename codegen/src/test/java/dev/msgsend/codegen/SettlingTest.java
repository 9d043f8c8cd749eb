package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.Closure;
import dev.msgsend.DynObject;
import dev.msgsend.Signature;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Whatever keeps changing under a body, compiling it again and again takes ever less of the time.
 */
class SettlingTest extends HotFixture {
  private static final int BUDGET = options().recompileBudget();

  /** Each phase heats the body anew. Gives the number of versions, which has stopped growing. */
  private int settle(String body, IntConsumer phase) {
    IntStream.range(0, 2 * BUDGET).forEach(phase);
    BodyReport settled = report(body);
    IntStream.range(2 * BUDGET, 4 * BUDGET).forEach(phase);

    assertThat(report(body)).hasToString(settled.toString());
    assertThat(settled.tier()).isNotEqualTo("interpreted");
    assertThat(settled.exits()).isNotEmpty();
    return settled.versions();
  }

  private static void assertAlways(Object expected, Supplier<Object> call) {
    repeat(() -> assertThat(call.get()).isEqualTo(expected));
  }

  @Test
  void valuesThatKeepChangingTheirKindCostAFewVersions() {
    List<Object> kinds = List.of(1L, 0.5, "text", Long.MAX_VALUE);
    DynObject holder = declare("Holder")
        .ivar("held", Object.class)
        .method("hold:plus:", b -> {
          b.setIvar("held", b.argument(0));
          b.answer(b.send(b.ivar("held"), "+", b.argument(1)));
        })
        .register()
        .newInstance();

    assertThat(settle("Holder hold:plus:", phase -> {
          Object one = kinds.get(phase % 4);
          Object other = kinds.get(phase / 4 % 4);
          assertAlways(sum(one, other), () -> holder.send("hold:plus:", one, other));
        }))
        .isLessThan(12);
  }

  @Test
  void aStreamOfNewClassesCostsAFewVersions() {
    Closure ask = function(Signature.objects(1), b -> b.send(b.argument(0), "phase"));

    assertThat(settle("f", phase -> {
          DynObject object = runtime
              .draftClass("Phase" + phase, root)
              .method("phase", compiler.method("phase", b -> b.answer(b.constant(phase))))
              .register()
              .newInstance();
          assertAlways(phase, () -> ask.call(object));
        }))
        .isLessThan(12);
  }

  @Test
  void aGlobalThatKeepsChangingIsSoonTakenForAVariable() {
    Closure read = function(Signature.objects(0), b -> b.global("phase"));

    assertThat(settle("f", phase -> {
          runtime.global("phase").set(phase);
          assertAlways(phase, read::call);
        }))
        .isLessThan(6);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 100})
  void aMethodThatKeepsBeingReplacedGetsItsCallerCompiledEverMoreRarely(int rounds) {
    DynObject object = root.newInstance();
    Closure ask = function(Signature.objects(0), b -> {
      Variable last = b.variable("last", Object.class, b.nil());
      count(b, rounds, (round, i) -> last.set(round.send(round.constant(object), "phase")));
      return last.get();
    });

    int phases = 8 * BUDGET;
    for (int i = 0; i < phases; i++) {
      int phase = i;
      root.methods().replace("phase", compiler.method("phase", b -> b.answer(b.constant(phase))));
      assertAlways(phase, ask::call);
    }

    // The body and its loop have a budget each.
    assertThat(report("f").versions()).isBetween(3, phases / 3);
  }
}
