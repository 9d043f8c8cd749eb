package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.Closure;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.Signature;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What {@link BodyReport#remarks} says of each kind of slow code. */
class RemarksTest extends HotFixture {
  private static void twice(Body b) {
    b.answer(b.send(b.argument(0), "+", b.argument(0)));
  }

  /** Heats a function of one argument, whose code starts at line 1, and gives its remarks. */
  private static List<String> remarks(
      HotFixture in, IntFunction<Object> argument, Consumer<Body> code) {
    Closure f = in.compiler.sourceFile("f.src").function("f", Signature.objects(1), b -> {
      b.line(1);
      code.accept(b);
    });
    for (int i = 0; i < 50 * THRESHOLD; i++) {
      f.call(argument.apply(i));
    }
    return in.report("f").remarks();
  }

  private List<String> remarks(IntFunction<Object> argument, Consumer<Body> code) {
    return remarks(this, argument, code);
  }

  private static Value passToJava(Body b, Value value) {
    return b.callStatic(Objects.class, "isNull", value.cast(Object.class));
  }

  @Test
  void codeThatIsInlinedAndUnboxedHasNone() {
    assertThat(remarks(i -> (long) i, RemarksTest::twice)).isEmpty();
    assertThat(report("f").tier()).isEqualTo("specialized");
  }

  @Test
  void aSendThatMeetsTooManyClasses() {
    List<DynObject> receivers = IntStream.range(0, 12)
        .mapToObj(i -> declare("C" + i)
            .method("name", b -> b.answer(b.constant("c" + i)))
            .register()
            .newInstance())
        .toList();
    assertThat(remarks(i -> receivers.get(i % 12), b -> b.answer(b.send(b.argument(0), "name"))))
        .containsExactly("f (f.src:1): not inlined: the send of name has met too many classes");
  }

  @Test
  void aCallThatMeetsSeveralClosures() {
    List<Closure> closures = IntStream.range(0, 2)
        .mapToObj(i -> compiler.function("g" + i, Signature.objects(0), b -> b.answer(text(b, 8))))
        .toList();
    assertThat(remarks(i -> closures.get(i % 2), b -> b.answer(b.callClosure(b.argument(0)))))
        .containsExactly("f (f.src:1): not inlined: a call meets closures of several bodies");
  }

  @Test
  void inlinedCodeWithNoLinesHasTheLineOfItsCaller() {
    Closure apply = compiler.function(
        "apply", Signature.objects(1), b -> b.answer(b.callClosure(b.argument(0), b.constant(1L))));
    List<Closure> closures = IntStream.range(0, 2)
        .mapToObj(i -> compiler.function("g" + i, Signature.objects(1), b -> b.answer(text(b, 8))))
        .toList();
    assertThat(remarks(
            i -> closures.get(i % 2),
            b -> b.answer(b.callClosure(b.constant(apply), b.argument(0)))))
        .containsExactly("f (f.src:1): not inlined: a call meets closures of several bodies");
  }

  private static Value text(Body b, int steps) {
    Value text = b.constant("a");
    for (int i = 0; i < steps; i++) {
      text = b.callStatic(Objects.class, "requireNonNull", text.cast(Object.class));
    }
    return text;
  }

  @Test
  void aCalleeThatIsTooLong() {
    Closure g = compiler.function("g", Signature.objects(0), b -> b.answer(text(b, 300)));
    assertThat(remarks(i -> "x", b -> b.answer(b.callClosure(b.constant(g)))))
        .containsExactly("f (f.src:1): not inlined: g is too long for the room in its caller");
  }

  @Test
  void aRecursiveCallee() {
    DynObject counter = declare("Counter")
        .sourceFile("c.src")
        .method("down:", b -> {
          b.line(7);
          b.when(b.argument(0).identicalTo(b.constant(0L)), then -> then.answer(then.nil()));
          b.answer(b.send(b.self(), "down:", b.send(b.argument(0), "+", b.constant(-1L))));
        })
        .register()
        .newInstance();
    for (int i = 0; i < 10 * THRESHOLD; i++) {
      counter.send("down:", 6L);
    }
    assertThat(report("Counter down:").remarks())
        .contains("Counter down: (c.src:7): not inlined: Counter down: is recursive");
  }

  @Test
  void aLambdaIsNotInlinedAndTakesItsNumbersInBoxes() {
    DynObject sink = declare("Sink")
        .method("take:", Implementation.of(Signature.objects(1), call -> null))
        .register()
        .newInstance();
    assertThat(
            remarks(i -> (long) i, b -> b.answer(b.send(b.constant(sink), "take:", b.argument(0)))))
        .containsExactlyInAnyOrder(
            "f (f.src:1): not inlined: the send of take: runs a lambda with no variant",
            "f (f.src:1): boxed: a long is passed as an object by the send of take:");
  }

  @Test
  void valuesThatNoVariantTakes() {
    assertThat(remarks(i -> "x", RemarksTest::twice))
        .containsExactly(
            "f (f.src:1): not inlined: the send of + has met values that no variant takes");
  }

  @Test
  void aValueThatHasHeldSeveralKinds() {
    assertThat(remarks(i -> i % 2 == 0 ? (Object) 1L : (Object) 0.5, RemarksTest::twice))
        .contains(
            "f (f.src:1): boxed: the value of a parameter has been both a long and a double",
            "f (f.src:1): boxed: a long shares a variable or a result with other values");
  }

  @Test
  void numberIdentityIsNamedOnceForEachLine() {
    HotFixture boxing = new HotFixture(options().withNumberIdentity(true));
    assertThat(remarks(boxing, i -> (long) i, RemarksTest::twice))
        .containsExactly("f (f.src:1): boxed: number identity is on");
  }

  @Test
  void aClosureIsNamedWhereItIsMadeAndWhereItEscapes() {
    assertThat(remarks(i -> "x", b -> {
          Value closure = b.closure(Signature.objects(0), c -> c.answer(b.argument(0)));
          b.line(2);
          b.answer(passToJava(b, closure));
        }))
        .containsExactly("f (f.src:1): allocated: a closure escapes at f (f.src:2),"
            + " where it is passed to Java code as an object");
  }

  @Test
  void onlyHotCodeCountsAndALoopHasItsOwnRemarks() {
    HotFixture patient = new HotFixture(options().withCompileThreshold(500));
    patient.run(b -> {
      count(b, 2000, (r, i) -> {
        r.line(2);
        r.when(i.lessThan(r.constant(2L)), rare -> passToJava(rare, i));
        r.line(3);
        passToJava(r, i);
      });
      b.answer(b.nil());
    });
    assertThat(patient.report("script").remarks())
        .singleElement()
        .asString()
        .endsWith("3): boxed: a long is passed to Java code as an object");
  }

  @Test
  void aLoopKeepsItsNumbersBareThoughAnEarlierLoopRanBeforeTheyWereSet() {
    HotFixture patient = new HotFixture(options().withCompileThreshold(100));
    patient.run(b -> {
      for (int loop = 0; loop < 3; loop++) {
        Variable sum = b.variable("sum", Object.class, b.constant(0L));
        count(b, 20_000, (r, i) -> sum.set(r.send(sum.get(), "+", i)));
      }
      b.answer(b.nil());
    });
    assertThat(patient.report("script").versions()).isEqualTo(3);
    assertThat(patient.report("script").remarks()).isEmpty();
  }

  @Test
  void generalCodeSaysWhyItIsGeneral() {
    assertThat(
            remarks(new HotFixture(options().withRecompileBudget(0)), i -> 1L, RemarksTest::twice))
        .containsExactly("f: general: its budget is spent");
  }

  @Test
  void aNewVersionReplacesTheRemarksOfTheLast() {
    DynObject sink = declare("Sink")
        .method("take", Implementation.of(Signature.objects(0), call -> null))
        .register()
        .newInstance();
    assertThat(remarks(
            i -> {
              if (i == 10 * THRESHOLD) {
                assertThat(report("f").remarks()).hasSize(1);
                sink.isa()
                    .methods()
                    .replace("take", compiler.method("take", b -> b.answer(b.nil())));
              }
              return sink;
            },
            b -> b.answer(b.send(b.argument(0), "take"))))
        .isEmpty();
  }
}
