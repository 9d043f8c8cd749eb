package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.msgsend.Closure;
import dev.msgsend.DynObject;
import dev.msgsend.Primitives;
import dev.msgsend.Signature;
import dev.msgsend.codegen.interpret.BareResult;
import java.lang.invoke.MethodHandles;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Objects and boxes that specialized code does not make, long before the JIT could drop them. */
class SpecializedGarbageTest extends OpenFixture {
  private static final long ROUNDS = 500;

  SpecializedGarbageTest() {
    super(options());
  }

  private static long bytesOfOneCall(Closure code, Object... arguments) {
    Runnable call = () -> code.callWith(arguments);
    repeat(call);
    return Garbage.madeBy(call);
  }

  @Test
  void anObjectThatOnlyInlinedCodeUsesIsNotMade() {
    define(thing, "init", 1, b -> {
      b.setField(b.self(), "x", b.argument(0));
      return b.nil();
    });
    define(thing, "twice", 0, b -> b.send(b.field(b.self(), "x"), "+", b.field(b.self(), "x")));
    Closure sum = function(Signature.objects(0), b -> {
      Variable total = b.variable("total", Object.class, b.constant(0L));
      count(
          b,
          ROUNDS,
          (r, i) -> total.set(
              r.send(total.get(), "+", r.send(r.callClosure(r.constant(thing), i), "twice"))));
      return total.get();
    });
    assertThat(bytesOfOneCall(sum)).isLessThan(ROUNDS);
    assertThat(sum.call()).isEqualTo(ROUNDS * (ROUNDS - 1));
  }

  /** Adds a step for each level to what the innermost call reads from a global. */
  private Closure recursive(Object step) {
    Closure deep = compiler.function(
        "deep",
        Signature.objects(1),
        b -> b.answer(b.choose(
            b.argument(0).identicalTo(b.constant((Object) 0L)),
            yes -> yes.field(yes.global("base"), "x"),
            no -> no.send(
                no.callClosure(no.global("deep"), no.send(no.argument(0), "+", no.constant(-1L))),
                "+",
                no.constant(step)))));
    runtime.global("deep").set(deep);
    return deep;
  }

  @Test
  void aNumberIsReturnedWithNoBox() {
    runtime.global("base").set(thingWith("x", 0.0));
    assertThat(bytesOfOneCall(recursive(0.5), 100L)).isLessThan(200);
  }

  static List<Object[]> answers() {
    List<Object[]> all = new ArrayList<>();
    for (Object usual : List.of(1L, 1.0)) {
      for (Object other : List.of(
          "text",
          7L,
          0.25,
          Double.NaN,
          BareResult.marker(long.class),
          BareResult.marker(double.class))) {
        all.add(new Object[] {usual, other});
      }
    }
    return all;
  }

  @ParameterizedTest
  @MethodSource("answers")
  void anAnswerOfAnotherKindComesBackThroughEveryCaller(Object usual, Object other) {
    DynObject base = thingWith("x", usual);
    runtime.global("base").set(base);
    Object zero = usual instanceof Long ? (Object) 0L : (Object) 0.0;
    Closure deep = recursive(zero);
    repeat(() -> assertThat(deep.call(9L)).isEqualTo(usual));

    base.setField("x", other);
    Object expected = other;
    for (int level = 0; level < 9; level++) {
      expected = sum(expected, zero);
    }
    for (int i = 0; i < 2 * THRESHOLD; i++) {
      assertThat(deep.call(9L)).isEqualTo(expected);
    }
  }

  @Test
  void aGeneratorThatOnlyItsLoopUsesIsNotMade() {
    Closure pair = function(
        Signature.objects(1),
        b -> b.generator("pair", g -> {
          g.yieldValue(b.argument(0));
          g.yieldValue(g.send(b.argument(0), "+", g.constant(1000L)));
        }));
    Closure sum = function(Signature.objects(0), b -> {
      Variable total = b.variable("total", Object.class, b.constant(0L));
      count(b, ROUNDS, (r, i) -> {
        Value values = r.callClosure(r.constant(pair), i).cast(Generator.class);
        r.whileLoop(
            t -> values.call("hasNext"),
            (each, loop) -> total.set(each.send(total.get(), "+", values.call("next"))));
      });
      return total.get();
    });
    assertThat(bytesOfOneCall(sum)).isLessThan(ROUNDS);
    assertThat(sum.call()).isEqualTo(ROUNDS * (ROUNDS - 1 + 1000));
  }

  @Test
  void twoResultsInAnArrayAreNotBoxed() {
    Closure split = function(
        Signature.objects(1),
        b -> b.arrayOf(
            Object.class, List.of(b.argument(0), b.send(b.argument(0), "+", b.constant(1000L)))));
    Closure sum = function(Signature.objects(0), b -> {
      Variable total = b.variable("total", Object.class, b.constant(0L));
      count(b, ROUNDS, (r, i) -> {
        Value both = r.callClosure(r.constant(split), i).cast(Object[].class);
        total.set(r.send(
            r.send(total.get(), "+", both.element(r.constant(0))),
            "+",
            both.element(r.constant(1))));
      });
      return total.get();
    });
    assertThat(bytesOfOneCall(sum)).isLessThan(ROUNDS);
    assertThat(sum.call()).isEqualTo(ROUNDS * (ROUNDS - 1 + 1000));
  }

  @Test
  void aChangingGlobalIsNotBoxed() {
    runtime.global("n").set(1000L);
    Closure add = function(Signature.objects(0), b -> {
      count(b, ROUNDS, (r, i) -> r.setGlobal("n", r.send(r.global("n"), "+", i)));
      return b.nil();
    });
    for (long i = 0; i < 100; i++) {
      runtime.global("n").set(i);
    }
    assertThat(bytesOfOneCall(add)).isLessThan(ROUNDS);
  }

  public static final class Functions {
    public static long twice(long number) {
      return 2 * number;
    }

    public static Object twice(Object other) {
      return List.of(other, other);
    }
  }

  @Test
  void aBuiltInFunctionInAGlobalOrAFieldTakesAndGivesNoBox() {
    Closure twice = Primitives.of(Functions.class).functions(runtime).get("twice");
    runtime.global("twice").set(twice);
    runtime.global("module").set(thingWith("twice", twice));
    Closure sum = function(Signature.objects(0), b -> {
      Variable total = b.variable("total", Object.class, b.constant(0L));
      count(b, ROUNDS, (r, i) -> {
        Value doubled = r.callClosure(r.global("twice"), i);
        total.set(
            r.send(total.get(), "+", r.callClosure(r.field(r.global("module"), "twice"), doubled)));
      });
      return total.get();
    });
    assertThat(bytesOfOneCall(sum)).isLessThan(ROUNDS);
    assertThat(sum.call()).isEqualTo(2 * ROUNDS * (ROUNDS - 1));
  }

  /** The bytes that it takes to ask for two frames. */
  public static long bytesOfTwoFrames() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    List<GuestFrame> frames = GuestFrame.current(2);
    long bytes = threads.getCurrentThreadAllocatedBytes() - before;
    assertThat(frames).hasSize(2);
    return bytes;
  }

  @Test
  void theInnermostFramesCostNoMoreOnADeepStack() {
    Closure descend = compiler
        .access(MethodHandles.lookup())
        .function(
            "descend",
            Signature.of(Object.class, int.class),
            b -> b.answer(b.choose(
                b.argument(0).equalTo(b.constant(0)),
                bottom -> bottom.callStatic(SpecializedGarbageTest.class, "bytesOfTwoFrames"),
                more -> more.callClosure(more.thisClosure(), b.argument(0).minus(b.constant(1))))));
    repeat(() -> descend.call(30));
    long shallow = (Long) descend.call(30);
    assertThat((Long) descend.call(600)).isLessThan(2 * shallow);
  }
}
