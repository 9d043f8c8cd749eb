package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.Signature;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

@InEveryTier
class GuestFramesTest extends Fixture {
  private final boolean specializes;

  GuestFramesTest(Tier tier) {
    super(tier);
    specializes = tier == Tier.SPECIALIZED || tier == Tier.BOXED || tier == Tier.HASTY;
  }

  private static void assertFrames(ThrowingCallable failing, String... frames) {
    repeat(() -> assertThat(GuestFrame.of(catchThrowable(failing)))
        .map(GuestFrame::toString)
        .containsExactly(frames));
  }

  private static Consumer<Body> failAt(int line) {
    return b -> {
      b.line(line);
      b.raise(b.construct(IllegalStateException.class));
    };
  }

  /** Its method {@code report:} hands a closure to {@code each:}, which sends {@code check:}. */
  private DynObject account() {
    return declare("Account")
        .sourceFile("Account.st")
        .method("check:", b -> {
          b.line(3);
          b.when(b.argument(0).isNil(), failAt(4));
          b.line(5);
          b.answer(b.callStatic(GuestFrame.class, "current"));
        })
        .method("each:", b -> {
          b.line(10);
          b.answer(b.callClosure(b.argument(0)));
        })
        .method("report:", b -> {
          b.line(20);
          Value block = b.closure(Signature.objects(0), c -> {
            c.line(21);
            c.answer(c.send(c.self(), "check:", b.argument(0)));
          });
          b.line(22);
          b.answer(b.send(b.self(), "each:", block));
        })
        .register()
        .newInstance();
  }

  @Test
  void theCurrentFramesAreTheGuestsAndNoOthers() {
    DynObject account = account();
    repeat(
        () -> assertThat(account.send("report:", 1))
            .hasToString(
                "[Account check: (Account.st:5), closure in Account report: (Account.st:21), Account each: (Account.st:10), Account report: (Account.st:22)]"));
    assertThat(GuestFrame.current()).isEmpty();
  }

  @Test
  void anExceptionOnAPathThatWarmCodeNeverTookHasThemAll() {
    DynObject account = account();
    repeat(() -> account.send("report:", 1));
    assertFrames(
        () -> account.send("report:", (Object) null),
        "Account check: (Account.st:4)",
        "closure in Account report: (Account.st:21)",
        "Account each: (Account.st:10)",
        "Account report: (Account.st:22)");
  }

  @Test
  void aFrameGivesItsPartsAsTheGuestWroteThem() {
    DynClass odd = declare("a.b/<C>")
        .sourceFile("dir/ü.st")
        .classMethod("<=>", failAt(65_535))
        .register();
    repeat(() -> {
      GuestFrame frame = GuestFrame.of(catchThrowable(() -> odd.send("<=>"))).get(0);
      assertThat(frame.className()).contains("a.b/<C> class");
      assertThat(frame.name()).isEqualTo("<=>");
      assertThat(frame.file()).contains("dir/ü.st");
      assertThat(frame.line()).hasValue(65_535);
      assertThat(frame.isClosure()).isFalse();
    });
  }

  @Test
  void codeWithNoClassFileOrLineStillHasAFrame() {
    Closure script = compiler.script(b -> b.raise(b.construct(IllegalStateException.class)));
    repeat(() -> assertThat(GuestFrame.of(catchThrowable(script::call)))
        .singleElement()
        .satisfies(frame -> {
          assertThat(frame.name()).isEqualTo("script");
          assertThat(frame.className()).isEmpty();
          assertThat(frame.file()).isEmpty();
          assertThat(frame.line()).isEmpty();
        }));
  }

  @Test
  void javaCodeBetweenGuestFramesIsLeftOut() {
    DynObject relay = declare("Relay")
        .method("inJava", Implementation.of(call -> call.sendSelf("missing")))
        .method("start", b -> {
          b.line(7);
          b.answer(b.send(b.self(), "inJava"));
        })
        .register()
        .newInstance();
    assertFrames(() -> relay.send("start"), "Relay start (line 7)");
  }

  @Test
  void eachActivationOfARecursionIsAFrame() {
    Closure down = compiler.function("down", Signature.of(Object.class, int.class), b -> {
      b.when(b.argument(0).equalTo(b.constant(0)), failAt(1));
      b.line(2);
      b.answer(b.callClosure(b.thisClosure(), b.argument(0).minus(b.constant(1))));
    });
    assertFrames(() -> down.call(2), "down (line 1)", "down (line 2)", "down (line 2)");
  }

  @Test
  void aLoopThatIsCompiledWhileItRunsStaysOneFrame() {
    Closure count = compiler.function("count", Signature.objects(0), b -> {
      Variable n = b.variable("n", int.class, b.constant(0));
      b.loop((round, loop) -> {
        n.set(n.get().plus(b.constant(1)));
        round.when(n.get().equalTo(b.constant(500)), failAt(9));
      });
    });
    assertFrames(count::call, "count (line 9)");
  }

  @Test
  void anExceptionKeepsItsFramesAfterTheyHaveEndedAndPassedACleanUp() {
    Closure guarded = compiler.function(
        "guarded",
        Signature.objects(0),
        b -> b.answer(b.tryCatch(
            attempt -> attempt.tryFinally(
                inner -> {
                  failAt(5).accept(inner);
                  return inner.nil();
                },
                cleanup -> {
                  cleanup.line(6);
                  note(cleanup, "cleaned");
                }),
            IllegalStateException.class,
            (h, e) -> e)));
    repeat(() ->
        assertThat(GuestFrame.of((Throwable) guarded.call())).hasToString("[guarded (line 5)]"));
  }

  @Test
  void anExceptionThatJavaCodeCatchesHasThemToo() {
    DynObject relay = declare("Relay")
        .method("inJava", Implementation.of(call -> new IllegalStateException()))
        .method("start", b -> {
          b.line(7);
          b.answer(b.send(b.self(), "inJava"));
        })
        .register()
        .newInstance();
    repeat(() -> assertThat(GuestFrame.of((Throwable) relay.send("start")))
        .hasToString("[Relay start (line 7)]"));
  }

  @Test
  void aGeneratorsFrameStandsOnThatOfWhoeverResumedIt() {
    Closure drain = compiler.function("drain", Signature.objects(0), b -> {
      b.line(1);
      Value numbers = b.generator("numbers", g -> {
        g.yieldValue(g.nil());
        failAt(3).accept(g);
      });
      numbers.call("next");
      b.line(5);
      b.answer(numbers.call("next"));
    });
    assertFrames(drain::call, "numbers (line 3)", "drain (line 5)");
  }

  @Test
  void bodiesThatAreCompiledApartDoNotTakeEachOthersNames() {
    List<String> names = List.of("+", "-", "plus");
    Consumer<Body> inAClosure =
        b -> b.answer(b.callClosure(b.closure(Signature.objects(0), failAt(1))));
    List<Closure> functions = names.stream()
        .map(name -> (Closure) evaluate(b -> b.function(name, Signature.objects(0), inAClosure)))
        .toList();
    names.forEach(name -> root.methods().add(name, compiler.method(name, inAClosure)));
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      assertFrames(functions.get(i)::call, "closure in " + name + " (line 1)", name);
      assertFrames(() -> root.newInstance().send(name), "closure in " + name + " (line 1)", name);
    }
  }

  @Test
  void aClosureWhoseArgumentsAreConvertedIsOneFrame() {
    Closure typed = compiler.function("typed", Signature.of(Object.class, long.class), failAt(1));
    assertFrames(() -> typed.call(1), "typed (line 1)");
    assertFrames(() -> typed.call("no number"));
  }

  @Test
  void aFunctionIsOneFrameThoughAnotherOfItsNameHasOtherParameters() {
    Closure optional = compiler.function("twin", Signature.objects(0).withOptional(1), failAt(1));
    Closure fixed = compiler.function("twin", Signature.objects(1), failAt(2));
    assertFrames(() -> fixed.callWith(1), "twin (line 2)");
    assertFrames(() -> optional.callWith(1), "twin (line 1)");
  }

  @Test
  void aMethodNamedRunThatSendsCallIsAFrame() {
    DynObject task = declare("Task")
        .method("run", b -> b.answer(b.send(b.self(), "call")))
        .method("call", b -> b.raise(b.construct(IllegalStateException.class)))
        .register()
        .newInstance();
    assertFrames(() -> task.send("run"), "Task call", "Task run");
  }

  @Test
  void aJavaMethodWithTheNameOfAGuestsIsNoFrame() {
    DynObject main = declare("Main").method("main", failAt(1)).register().newInstance();
    Exception fromJava = new Exception();
    fromJava.setStackTrace(new StackTraceElement[] {
      new StackTraceElement("app", null, null, "Main", "main", "Main.java", 3)
    });
    assertThat(GuestFrame.of(fromJava)).isEmpty();
    assertFrames(() -> main.send("main"), "Main main (line 1)");
  }

  @Test
  void aLazyBodyHasTheSameFrames() {
    Closure lazy =
        compiler.sourceFile("lazy.st").lazy().function("late", Signature.objects(0), failAt(2));
    assertFrames(lazy::call, "late (lazy.st:2)");
    assertThat(GuestFrame.of(new Exception())).isEqualTo(List.of());
  }

  @Test
  void framesGoPastTheJvmsLimitOnATrace() throws Exception {
    Closure down = compiler.function("down", Signature.of(Object.class, int.class), b -> {
      b.when(b.argument(0).equalTo(b.constant(0)), bottom -> {
        note(bottom, bottom.callStatic(GuestFrame.class, "current").call("size"));
        bottom.line(1);
        bottom.callStatic(Integer.class, "parseInt", bottom.constant("no number"));
      });
      b.line(2);
      b.answer(b.callClosure(b.thisClosure(), b.argument(0).minus(b.constant(1))));
    });
    FutureTask<Throwable> deep = new FutureTask<>(() -> catchThrowable(() -> down.call(1500)));
    new Thread(null, deep, "deep", 32 << 20).start();

    List<GuestFrame> frames = GuestFrame.of(deep.get());
    assertThat(frames).hasSize(1501).first().hasToString("down (line 1)");
    assertThat(frames.subList(1, 1501)).map(GuestFrame::toString).containsOnly("down (line 2)");
    assertThat(log).containsExactly(1501);
  }

  @Test
  void aLineMayBeAnyNumber() {
    List<Integer> lines = List.of(65_534, 65_535, 65_536, 70_000, Integer.MAX_VALUE);
    Closure failing = compiler.function("f", Signature.of(void.class, int.class), b -> {
      for (int line : lines) {
        b.when(b.argument(0).equalTo(b.constant(line)), failAt(line));
      }
    });

    lines.forEach(line -> assertFrames(() -> failing.call(line), "f (line " + line + ")"));
  }

  @Test
  void aFunctionDoesNotTakeTheLabelOfAMethodWithItsJvmName() {
    DynObject handler = declare("Handler")
        .sourceFile("a.rb")
        .method("call", failAt(7))
        .register()
        .newInstance();
    Closure function =
        compiler.sourceFile("b.js").function("Handler", Signature.objects(0), failAt(7));

    assertFrames(() -> handler.send("call"), "Handler call (a.rb:7)");
    assertFrames(function::call, "Handler (b.js:7)");
  }

  @Test
  void javasOwnTraceStartsInTheGuest() {
    DynObject counter = declare("Counter")
        .sourceFile("Counter.st")
        .method("fail", failAt(20))
        .method("cast:", b -> {
          b.line(21);
          b.answer(b.argument(0).cast(String.class).call("trim"));
        })
        .register()
        .newInstance();

    repeat(() -> {
      assertThat(catchThrowable(() -> counter.send("fail")).getStackTrace()[0])
          .hasToString("Counter.fail(Counter.st:20)");
      assertThat(catchThrowable(() -> counter.send("cast:", 1)).getStackTrace()[0])
          .hasToString("Counter.cast:(Counter.st:21)");
    });
  }

  @Test
  void theCauseOfAnExceptionHasItsFramesToo() {
    DynObject relay = declare("Relay")
        .method("inJava", Implementation.of(call -> {
          throw new IllegalStateException(new ArithmeticException());
        }))
        .method("start", b -> b.answer(b.send(b.self(), "inJava")))
        .register()
        .newInstance();

    repeat(() -> assertThat(
            GuestFrame.of(catchThrowable(() -> relay.send("start")).getCause()))
        .hasToString("[Relay start]"));
  }

  /** What HotSpot throws once Java code has divided by zero often enough. */
  private static final class Omitted {
    @SuppressWarnings("StaticAssignmentOfThrowable") // The JVM shares it as well.
    static final ArithmeticException EXCEPTION = find();

    private static ArithmeticException find() {
      for (int i = 0; ; i++) {
        try {
          var unused = divide(i, i & 1);
        } catch (ArithmeticException e) {
          if (e.getMessage() == null || i > 2_000_000) {
            return e;
          }
        }
      }
    }

    private static int divide(int a, int b) {
      return a / b;
    }
  }

  @Test
  void anExceptionWhoseTraceHotSpotOmittedHasFrames() {
    assumeTrue(Omitted.EXCEPTION.getStackTrace().length == 0);
    ArithmeticException emptied = new ArithmeticException();
    emptied.setStackTrace(new StackTraceElement[0]);
    Closure raise = compiler.function("raise", Signature.of(void.class, Throwable.class), b -> {
      b.line(3);
      b.raise(b.argument(0));
    });

    assertFrames(() -> raise.call(Omitted.EXCEPTION), "raise (line 3)");
    assertThat(catchThrowable(() -> raise.call(emptied))).isSameAs(emptied);
    assertThat(emptied.getStackTrace()).isEmpty();
  }

  @Test
  void theInnermostFramesAreTheFirstOfAll() {
    Closure down = compiler.function("down", Signature.objects(2), b -> {
      Value depth = b.argument(0).cast(int.class);
      b.line(1);
      b.when(
          depth.greaterThan(b.constant(0)),
          t ->
              t.answer(t.callClosure(t.global("down"), depth.minus(t.constant(1)), b.argument(1))));
      b.line(2);
      b.answer(b.callStatic(
          List.class,
          "of",
          b.callStatic(GuestFrame.class, "current", b.argument(1).cast(int.class)),
          b.callStatic(GuestFrame.class, "current")));
    });
    runtime.global("down").set(down);
    repeat(() -> {
      for (int limit : new int[] {0, 1, 3, 50}) {
        List<?> both = (List<?>) down.call(8, limit);
        assertThat(both.get(0)).isEqualTo(((List<?>) both.get(1)).subList(0, Math.min(limit, 9)));
      }
    });
  }

  @Test
  void aGuestExceptionThatWasCaughtNearbyHasAllItsFramesIfItEscapes() {
    Closure fail = compiler.function("fail", Signature.objects(0), b -> {
      b.line(1);
      Value made = b.construct(GuestException.class, b.constant("no"));
      b.line(2);
      b.raise(made);
    });
    Closure attempt = compiler.function(
        "attempt",
        Signature.objects(1),
        b -> b.answer(b.tryCatch(
            t -> {
              t.line(10);
              return t.callClosure(t.constant(fail));
            },
            GuestException.class,
            (t, e) -> {
              t.line(11);
              t.when(b.argument(0).isNil(), again -> again.raise(e));
              return e;
            })));
    Closure outer = compiler.function("outer", Signature.objects(1), b -> {
      b.line(20);
      b.answer(b.callClosure(b.constant(attempt), b.argument(0)));
    });
    Throwable caught = null;
    for (int round = 0; round < 100; round++) {
      caught = (Throwable) outer.call(true);
    }
    assertThat(caught.getStackTrace().length == 0).isEqualTo(specializes);
    assertThat(GuestFrame.of(caught))
        .map(GuestFrame::toString)
        .startsWith("fail (line 2)", "attempt (line 10)");
    assertFrames(() -> outer.call(null), "fail (line 2)", "attempt (line 10)", "outer (line 20)");
    assertFrames(fail::call, "fail (line 2)");
  }
}
