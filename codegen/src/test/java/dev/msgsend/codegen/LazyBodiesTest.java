package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.MethodTable;
import dev.msgsend.Signature;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

@InEveryTier
class LazyBodiesTest extends Fixture {
  LazyBodiesTest(Tier tier) {
    super(tier);
  }

  private Consumer<Body> answering(String text) {
    return b -> {
      log.add("recorded " + text);
      b.answer(b.constant(text));
    };
  }

  @Test
  void aBodyIsRecordedOnceWhenItIsFirstCalled() {
    Closure script = compiler.lazy().script(answering("script"));
    DynClass shape = declare("Shape")
        .lazy()
        .method("used", answering("used"))
        .method("unused", answering("unused"))
        .register();
    shape.methods().add("added", compiler.lazy().method("added", answering("added")));
    DynObject object = shape.newInstance();
    assertThat(shape.findMethod(runtime.selector("unused")).orElseThrow().signature())
        .isEqualTo(Signature.objects(0));
    assertThat(log).isEmpty();

    repeat(() -> assertThat(new Object[] {script.call(), object.send("used"), object.send("added")})
        .containsExactly("script", "used", "added"));

    assertThat(log).containsExactly("recorded script", "recorded used", "recorded added");
  }

  @Test
  void aMethodIsRefusedWhereItsIvarsAreMissingAsAnEagerOneIs() {
    DynClass account = declare("Account").ivar("balance", int.class).register();
    DynClass lamp = declare("Lamp").method("value", answering("works")).register();
    Supplier<Implementation> needy =
        () -> compiler.lazy().method(account, "value", b -> b.answer(b.ivar("balance")));
    MethodTable mixin = runtime.newMixin("Needy");
    mixin.add("value", needy.get());

    for (ThrowingCallable route : List.<ThrowingCallable>of(
        () -> lamp.methods().replace("value", needy.get()),
        () -> lamp.methods().add("other", needy.get()),
        () -> lamp.newInstance().setOwnMethod("value", needy.get()),
        () -> lamp.prepend(mixin),
        () -> declare("Other").method("value", needy.get()).register(),
        () -> ClassBuilder.reload(lamp).method("value", needy.get()).register())) {
      assertThatThrownBy(route).hasMessageContaining("needs the ivars of Account");
    }

    assertThat(lamp.newInstance().send("value")).isEqualTo("works");
    lamp.methods().replace("value", compiler.lazy().method(account, "value", answering("free")));
    assertThat(lamp.newInstance().send("value")).isEqualTo("free");
  }

  @Test
  void aBranchThatIsNotTakenRecordsNoneOfItsCallees() {
    DynObject object = declare("Shape")
        .lazy()
        .method("rare", answering("rare"))
        .method(
            "run:",
            b -> b.answer(
                b.choose(b.argument(0).isNil(), then -> then.send(then.self(), "rare"), Body::nil)))
        .register()
        .newInstance();
    repeat(() -> object.send("run:", 1));
    assertThat(log).isEmpty();
    assertThat(object.send("run:", (Object) null)).isEqualTo("rare");
  }

  @Test
  void itReachesTypedIvarsSuperAndItsClosures() {
    DynClass base = declare("Base")
        .ivar("count", int.class)
        .method("step", b -> b.answer(b.constant(10)))
        .register();
    DynObject counter = ClassBuilder.subclass(base, "Counter")
        .ivar("total", long.class)
        .lazy()
        .method("step", Signature.of(long.class), b -> {
          b.setIvar("count", b.ivar("count").plus(b.constant(1)));
          b.callClosure(b.closure(
              Signature.of(void.class),
              c -> c.setIvar("total", c.ivar("total").plus(c.superSend("step").cast(int.class)))));
          b.answer(b.ivar("total").plus(b.ivar("count")));
        })
        .register()
        .newInstance();
    for (long i = 1; i <= 20; i++) {
      assertThat(counter.send("step")).isEqualTo(11 * i);
    }
  }

  @Test
  void aMistakeComesFromEveryCallAndSparesTheOtherMethods() {
    DynObject object = declare("Shape")
        .sourceFile("Shape.st")
        .lazy()
        .method("good", answering("good"))
        .method("bad", b -> {
          b.line(4);
          b.answer(b.ivar("missing"));
        })
        .register()
        .newInstance();
    repeat(() -> assertThatThrownBy(() -> object.send("bad"))
        .isInstanceOf(BuildException.class)
        .hasMessageStartingWith("-[Shape bad], Shape.st:4: "));
    assertThat(object.send("good")).isEqualTo("good");
  }

  @Test
  void anExceptionOfTheLambdaPassesThroughAsItIs() {
    RuntimeException syntaxError = new RuntimeException();
    Closure script = compiler.lazy().script(b -> {
      throw syntaxError;
    });
    repeat(() -> assertThatThrownBy(script::call).isSameAs(syntaxError));
  }

  @Test
  void theLambdaMayRunOtherLazyCode() {
    Closure macro = compiler.lazy().script(answering("expanded"));
    assertThat(compiler.lazy().script(b -> b.answer(b.constant(macro.call()))).call())
        .isEqualTo("expanded");
  }

  @Test
  void threadsThatRaceToTheFirstCallAllRunOneRecording() {
    repeat(() -> {
      AtomicInteger recordings = new AtomicInteger();
      Closure script =
          compiler.lazy().script(b -> b.answer(b.constant(recordings.incrementAndGet())));
      assertThat(IntStream.range(0, 64).parallel().mapToObj(i -> script.call()).distinct())
          .hasSize(1);
    });
  }
}
