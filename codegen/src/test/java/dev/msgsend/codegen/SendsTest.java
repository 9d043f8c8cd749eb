package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.LinkRequest;
import dev.msgsend.MethodTable;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Signature;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SendsTest {
  static Stream<RuntimeOptions> siteStates() {
    RuntimeOptions eager = RuntimeOptions.defaults().withColdCalls(0);
    return Stream.of(
        eager.withColdCalls(Integer.MAX_VALUE),
        eager,
        eager.withInlineLimit(0),
        eager.withRelinkBudget(0));
  }

  private static Fixture fixture(RuntimeOptions options) {
    return new Fixture(new Fixture.Colons(), options);
  }

  private static void assertAlways(Closure code, Object argument, Object expected) {
    for (int i = 0; i < 5; i++) {
      assertThat(code.call(argument)).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @MethodSource("siteStates")
  void aSiteSeesAMethodCompiledForALiveClass(RuntimeOptions options) {
    Fixture f = fixture(options);
    DynClass box = f.declare("Box")
        .ivar("n", int.class)
        .method("get", b -> b.answer(b.ivar("n")))
        .register();
    Closure get = f.function(
        Signature.objects(1), b -> b.message("get").returning(long.class).sendTo(b.argument(0)));
    assertAlways(get, box.newInstance(), 0L);
    box.methods()
        .replace(
            "get", f.compiler.method(box, "get", b -> b.answer(b.ivar("n").plus(b.constant(1)))));
    assertAlways(get, box.newInstance(), 1L);
  }

  @ParameterizedTest
  @MethodSource("siteStates")
  void oneMixinMethodFindsTheIvarsAndSuperOfEachClass(RuntimeOptions options) {
    Fixture f = fixture(options);
    MethodTable counting = f.runtime.newMixin("Counting");
    counting.add("size", f.compiler.className("Counting").method("size", b -> {
      b.setIvar("seen", b.superSend("size"));
      b.answer(b.ivar("seen"));
    }));
    DynClass one = f.declare("One")
        .ivar("seen", int.class)
        .method("size", b -> b.answer(b.constant(1)))
        .register();
    DynClass two = f.declare("Two")
        .ivar("seen", Object.class)
        .method("size", b -> b.answer(b.constant(2)))
        .register();
    one.prepend(counting);
    two.prepend(counting);
    Closure size = f.function(Signature.objects(1), b -> b.send(b.argument(0), "size"));
    assertAlways(size, one.newInstance(), 1);
    assertAlways(size, two.newInstance(), 2);
  }

  @ParameterizedTest
  @MethodSource("siteStates")
  void selectorsCanBeComputedAndArgumentsSpread(RuntimeOptions options) {
    Fixture f = fixture(options);
    DynClass parent = f.declare("Parent")
        .method(
            "a:b:",
            Signature.of(int.class, int.class, int.class),
            b -> b.answer(b.argument(0).minus(b.argument(1))))
        .register();
    DynObject child = ClassBuilder.subclass(parent, "Child")
        .method(
            "a:b:",
            b -> b.answer(
                b.message(b.selector()).with(b.argument(1), b.argument(0)).sendToSuper()))
        .register()
        .newInstance();
    assertAlways(
        f.function(
            Signature.objects(1),
            b -> b.message("a:b:")
                .spreading(b.argument(0))
                .returning(int.class)
                .sendTo(b.constant(child))),
        new Object[] {1, 5},
        4);
    assertAlways(
        f.function(
            Signature.objects(1),
            b -> b.message(b.argument(0))
                .with(b.constant(1), b.constant(5))
                .sendTo(b.constant(child))),
        f.runtime.selector("a:b:"),
        4);
  }

  @ParameterizedTest
  @MethodSource("siteStates")
  void thePolicyGetsTheTagAndTheCallingClass(RuntimeOptions options) {
    Object tag = new Object();
    Fixture f = new Fixture(
        new Fixture.Colons() {
          @Override
          public Implementation miss(LinkRequest request) {
            List<Object> seen = List.of(
                request.tag().orElseThrow(),
                request.callingClass().orElseThrow().name());
            return Implementation.of(call -> seen);
          }
        },
        options);
    DynObject caller = f.declare("Caller")
        .method(
            "go", b -> b.answer(b.message("missing").tagged(tag).fromCaller().sendTo(b.self())))
        .register()
        .newInstance();
    assertAlways(
        f.function(Signature.objects(1), b -> b.send(b.argument(0), "go")),
        caller,
        List.of(tag, "Caller"));
  }

  @Test
  void globalsOpenFieldsAndOtherObjectsIvars() {
    Fixture f = new Fixture();
    DynObject object = f.declare("Open").ivar("n", long.class).register().newInstance();
    f.run(b -> {
      Value it = b.constant(object);
      f.note(b, b.global("g"));
      f.note(b, b.field(it, "x"));
      b.setGlobal("g", b.constant(1));
      b.setField(it, "x", b.global("g"));
      b.setIvar(it, "n", b.constant(2));
      f.note(b, b.field(it, "x"));
      b.answer(f.note(b, b.ivar(it, "n")));
    });
    assertThat(f.log).containsExactly(DynRuntime.ABSENT, DynRuntime.ABSENT, 1, 2L);
  }

  @Test
  void aClassMethodCompiledLaterReachesClassIvars() {
    Fixture f = new Fixture();
    DynClass owner = f.declare("Owner").classIvar("n", int.class).register();
    owner.setIvar("n", 7);
    owner
        .metaclass()
        .methods()
        .add(
            "n",
            f.compiler.method(owner.metaclass(), "n", b -> b.answer(b.ivar("n").negated())));
    assertThat(owner.send("n")).isEqualTo(-7);
  }
}
