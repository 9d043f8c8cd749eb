package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.Closure;
import dev.msgsend.Policy;
import dev.msgsend.Signature;
import dev.msgsend.codegen.load.CompilerState;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Guest code that steps a generator does what Java would, whether or not the two are fused. */
@InEveryTier
class GeneratorLoopsTest extends CacheFixture {
  GeneratorLoopsTest(Tier tier) {
    super(tier, Policy.class);
  }

  /** Yields the numbers below its argument as objects, and throws at 7. */
  private Closure numbers() {
    return compiler.function("numbers", Signature.objects(1), b -> {
      Value limit = b.argument(0).cast(long.class);
      b.answer(b.generator("callee", g -> {
        Variable n = g.variable("n", Object.class, g.constant(0L));
        g.whileLoop(t -> n.get().cast(long.class).lessThan(limit), (r, loop) -> {
          r.when(
              n.get().cast(long.class).greaterThan(r.constant(6L)),
              t -> t.raise(t.construct(IllegalStateException.class)));
          r.yieldValue(n.get());
          n.set(n.get().cast(long.class).plus(r.constant(1L)));
        });
        g.answer(g.constant("done"));
      }));
    });
  }

  private static Value sum(Body body, Value generator) {
    Variable sum = body.variable("sum", long.class, body.constant(0L));
    body.whileLoop(
        t -> generator.call("hasNext"),
        (r, loop) -> sum.set(sum.get().plus(generator.call("next").cast(long.class))));
    return sum.get();
  }

  private Closure user(Use code) {
    Closure numbers = numbers();
    return caller((b, limit, rare) ->
        code.write(b, b.callClosure(b.constant(numbers), limit).cast(Generator.class), rare));
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 0, 2, 4, 6, 8, 10, 12})
  void aLoopGetsEveryValue(int forcedExit) {
    CompilerState.of(runtime).forcedExit = forcedExit;
    Closure sum = user((b, generator, rare) -> sum(b, generator));
    for (long round = 0; round < 60; round++) {
      long limit = round % 7;
      assertThat(sum.call(limit, null)).isEqualTo(limit * (limit - 1) / 2);
    }
    if (specializes() && forcedExit < 0) {
      assertThat(BodyReport.of(runtime))
          .anyMatch(report -> report.inlined().containsAll(List.of("numbers", "callee")));
    }
  }

  @Test
  void aGeneratorThatWasNeverMadeIsHandedOutInEachState() {
    for (int state = 0; state < 4; state++) {
      int steps = state;
      Closure use = user((b, generator, rare) -> {
        if (steps == 1) {
          generator.call("hasNext");
        } else if (steps == 2) {
          generator.call("next");
        } else if (steps == 3) {
          sum(b, generator);
        }
        return b.choose(rare.isNil(), Body::nil, t -> generator);
      });
      for (int round = 0; round < 40; round++) {
        use.call(3L, null);
      }
      Generator generator = (Generator) use.call(3L, true);
      List<Object> rest = new ArrayList<>();
      generator.forEach(rest::add);
      assertThat(rest)
          .isEqualTo(List.of(0L, 1L, 2L).subList(state < 2 ? 0 : state == 2 ? 1 : 3, 3));
      assertThat(generator.result()).isEqualTo("done");
    }
  }

  @Test
  void anExceptionFinishesIt() {
    Closure use = user((b, generator, rare) -> b.tryCatch(
        t -> sum(t, generator).cast(Object.class),
        IllegalStateException.class,
        (t, e) -> generator.call("hasNext").cast(Object.class)));
    for (long round = 0; round < 80; round++) {
      boolean fails = round > 30 && round % 2 == 0;
      assertThat(use.call(fails ? 9L : 3L, null)).isEqualTo(fails ? (Object) false : (Object) 3L);
    }
  }

  @Test
  void nextPastTheEndThrows() {
    Closure first = user((b, generator, rare) -> generator.call("next"));
    for (int round = 0; round < 40; round++) {
      assertThat(first.call(1L, null)).isEqualTo(0L);
    }
    for (int round = 0; round < 60; round++) {
      assertThatThrownBy(() -> first.call(0L, null)).isInstanceOf(NoSuchElementException.class);
    }
  }

  @Test
  void aGeneratorLoopsOverAnother() {
    Closure numbers = numbers();
    Closure sum = caller((b, limit, unused) -> sum(b, b.generator("doubled", g -> {
      Value inner = g.callClosure(g.constant(numbers), limit).cast(Generator.class);
      g.whileLoop(
          t -> inner.call("hasNext"),
          (r, loop) -> r.yieldValue(inner.call("next").cast(long.class).times(r.constant(2L))));
    })));
    for (long round = 0; round < 60; round++) {
      assertThat(sum.call(round % 7, null)).isEqualTo(round % 7 * (round % 7 - 1));
    }
  }
}
