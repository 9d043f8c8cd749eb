package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynObjects;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.MethodContext;
import dev.msgsend.OpenPolicy;
import dev.msgsend.Policy;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.UnrecognizedSelectorException;
import dev.msgsend.link.Sender;
import dev.msgsend.link.SiteReport;
import dev.msgsend.spi.Internals;
import dev.msgsend.spi.MethodCode;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each kind of access is cached in every tier, and inlined by the specializer as a send is. */
@InEveryTier
class CachedAccessTest extends CacheFixture {
  private static final Signature OPTIONAL =
      Signature.objects(1).named("a").withOptional("b", "default");
  private static final Signature REST = Signature.objects(0).withRest();
  private static final Signature KEYWORDS = Signature.objects(0).withKeywordRest();

  CachedAccessTest(Tier tier) {
    super(tier, Policy.class);
  }

  private static Value both(Body body) {
    return list(body, body.argument(0), body.argument(1));
  }

  private static Send call(Body body) {
    return body.message(Selector.CALL);
  }

  @Test
  void aClosureWithAnOptionalParameter() {
    Closure callee = callee(OPTIONAL, CachedAccessTest::both);
    assertInlined(callee, (b, f, value) -> b.callClosure(f, value), v -> List.of(v, "default"));
    assertInlined(callee, (b, f, value) -> b.callClosure(f, value, value), v -> List.of(v, v));
  }

  @Test
  void aClosureThatIsCalledWithNames() {
    assertInlined(
        callee(OPTIONAL, CachedAccessTest::both),
        (b, f, value) ->
            call(b).named("b", value).named("a", b.constant("first")).sendTo(f),
        v -> List.of("first", v));
  }

  @Test
  void aClosureWithARestParameter() {
    assertInlined(
        callee(REST, b -> listOf(b, b.argument(0))),
        (b, f, value) -> b.callClosure(f, value, b.constant("last")),
        v -> List.of(v, "last"));
  }

  @Test
  void closuresWithOtherSignaturesAtAWarmSiteGetTheirOwnArguments() {
    Closure caller = assertInlined(
        callee(OPTIONAL, CachedAccessTest::both),
        (b, f, value) -> b.callClosure(f, value),
        v -> List.of(v, "default"));
    Closure rest = callee(REST, b -> listOf(b, b.argument(0)));
    Closure none = callee(Signature.objects(0), Body::nil);
    for (int i = 0; i < 12; i++) {
      Closure other = callee(Signature.objects(1).withOptional("b", i), CachedAccessTest::both);
      List<Object> expected = List.of("v", i);
      repeat(() -> assertThat(caller.call(other, "v")).isEqualTo(expected));
      assertThat(caller.call(rest, "v")).isEqualTo(List.of("v"));
      assertThatThrownBy(() -> caller.call(none, "v")).isInstanceOf(IllegalArgumentException.class);
    }
  }

  @Test
  void aMethodWithAKeywordRestParameter() {
    things.methods().add("m", method(KEYWORDS, b -> b.argument(0)));
    assertInlined(
        thing, (b, r, value) -> b.message("m").named("k", value).sendTo(r), v -> Map.of("k", v));
  }

  private void defineForwarder() {
    things.methods().add("second", method(Signature.objects(2), b -> b.argument(1)));
    things
        .methods()
        .add(
            "forward",
            method(
                REST,
                b -> b.message("second")
                    .spreading(b.argument(0).cast(Object[].class))
                    .sendTo(b.self())));
  }

  @Test
  void aSpreadOfWhatWasJustCollected() {
    defineForwarder();
    assertInlined(thing, (b, r, value) -> b.send(r, "forward", r, value), v -> v);
  }

  @Test
  void aRestArrayAndAKeywordMapThatStayInInlinedCodeAreNotMade() {
    defineForwarder();
    things
        .methods()
        .add(
            "k", method(KEYWORDS, b -> b.argument(0).cast(Map.class).call("get", b.constant("k"))));
    long rounds = 500;
    Closure caller = caller((b, r, value) -> {
      Variable last = b.variable("last", Object.class, b.nil());
      HotFixture.count(
          b,
          rounds,
          (round, i) -> last.set(
              round.message("k").named("k", round.send(r, "forward", r, value)).sendTo(r)));
      return last.get();
    });
    repeat(() -> assertThat(caller.call(thing, "v")).isEqualTo("v"));
    long bytes = Garbage.madeBy(() -> caller.call(thing, "v"));
    assertThat(specializes() ? bytes : 0).isLessThan(rounds);
  }

  @Test
  void anExitMakesTheRestArrayAndTheKeywordMapAsTheyThenStand() {
    things.methods().add("m", method(REST.withKeywordRest(), b -> {
      Value rest = b.argument(0).cast(Object[].class);
      Value alias = b.variable("alias", Object[].class, rest).get();
      rest.setElement(b.constant(1), b.constant("changed"));
      return b.choose(
          rest.element(b.constant(0)).isNil(),
          rare -> list(rare, listOf(rare, alias), rare.argument(1), alias.identicalTo(rest)),
          usual -> rest.element(usual.constant(0)));
    }));
    Closure caller = assertInlined(
        thing,
        (b, r, value) -> b.message("m")
            .with(value, r)
            .named("z", r)
            .named("a", b.constant(1L))
            .sendTo(r),
        v -> v);
    repeat(() -> {
      List<?> made = (List<?>) caller.call(thing, null);
      assertThat(made)
          .isEqualTo(List.of(Arrays.asList(null, "changed"), Map.of("z", thing, "a", 1L), true));
      assertThat(List.<Object>copyOf(((Map<?, ?>) made.get(1)).keySet())).containsExactly("z", "a");
    });
  }

  @Test
  void aSendThatAFieldShadows() {
    CacheFixture open = new CacheFixture(tier, OpenPolicy.class);
    open.hooks.answers.put("fieldShadows", request -> true);
    open.thing.setField("f", open.callee(OPTIONAL, CachedAccessTest::both));
    open.assertInlined(
        open.thing, (b, r, value) -> b.send(r, "f", value), v -> List.of(v, "default"));
  }

  @Test
  void classesWhoseFieldsHoldOneKindOfCallableEachKeepTheirCase() {
    CacheFixture open = new CacheFixture(tier, OpenPolicy.class);
    open.hooks.answers.put("fieldShadows", request -> request.selector().name().equals("f"));
    open.hooks.answers.put("call", request -> Implementation.of(call -> call.argument(0)));
    List<DynObject> objects = Stream.generate(
            () -> open.runtime.draftClass("Owner", null).register().newInstance())
        .limit(12)
        .toList();
    objects.forEach(object -> object.setField("f", open.thing));
    Closure caller = open.caller((b, r, value) -> b.send(r, "f", value));
    repeat(() -> objects.forEach(object -> assertThat(caller.call(object, "v")).isEqualTo("v")));
    assertThat(SiteReport.of(open.runtime)).isNotEmpty().allSatisfy(site -> {
      assertThat(site.state()).isNotEqualTo("unstable");
      assertThat(site.relinks()).isLessThan(objects.size());
    });
  }

  @Test
  void aPrototypesFieldThroughEachChange() {
    DynObject far = things.newInstance();
    DynObject near = things.newInstance();
    far.setField("x", "far");
    DynObjects.setPrototype(near, far);
    DynObjects.setPrototype(thing, near);
    Closure caller = assertCached(thing, (b, r, value) -> b.field(r, "x"), v -> "far");
    for (DynObject holder : List.of(far, near, thing)) {
      holder.setField("x", holder);
      repeat(() -> assertThat(caller.call(thing, "v")).isSameAs(holder));
    }
    thing.setField("x", DynRuntime.ABSENT);
    repeat(() -> assertThat(caller.call(thing, "v")).isSameAs(near));
    DynObjects.setPrototype(thing, null);
    repeat(() -> assertThat(caller.call(thing, "v")).isSameAs(DynRuntime.ABSENT));
  }

  @Test
  void anIvarByName() {
    DynObject object = declare("Box").ivar("x", Object.class).register().newInstance();
    assertCached(
        object,
        (b, r, value) -> {
          b.setIvar(r, "x", value);
          return b.ivar(r, "x");
        },
        v -> v);
    assertThat(object.getIvar("x")).isEqualTo("v39");
  }

  @Test
  void anOpenFieldOfAPlainObjectAndOfABuiltClass() {
    Use swap = (b, r, value) -> {
      b.setField(r, "y", value);
      return list(b, b.field(r, "y"), b.field(r, "none"));
    };
    DynObject built = declare("Box").ivar("x", Object.class).register().newInstance();
    for (DynObject object : List.of(thing, built)) {
      assertCached(object, swap, v -> List.of(v, DynRuntime.ABSENT));
      assertThat(object.getField("y")).isEqualTo("v39");
    }
  }

  @Test
  void aFieldWhoseNameIsComputed() {
    thing.setField("name", "x");
    Closure caller = assertCached(
        thing,
        (b, r, value) -> {
          Value name = b.field(r, "name").cast(String.class);
          b.setField(r, name, value);
          return b.field(r, name);
        },
        v -> v);
    for (int i = 0; i < 30; i++) {
      thing.setField("name", "x" + i);
      assertThat(caller.call(thing, i)).isEqualTo(i);
      assertThat(thing.getField("x" + i)).isEqualTo(i);
    }
    assertThat(thing.getField("x")).isEqualTo("v39");
  }

  @Test
  void aSendWhoseSelectorIsComputed() {
    things.methods().add("one", method(Signature.objects(1), b -> b.argument(0)));
    things.methods().add("other", method(Signature.objects(1), b -> b.self()));
    thing.setField("selector", runtime.selector("one"));
    Closure caller = assertInlined(
        thing,
        (b, r, value) ->
            b.message(b.field(r, "selector").cast(Selector.class)).with(value).sendTo(r),
        v -> v);
    thing.setField("selector", runtime.selector("other"));
    repeat(() -> assertThat(caller.call(thing, "v")).isSameAs(thing));
  }

  @Test
  void aVariantRunsForASendFromJava() {
    things
        .methods()
        .add(
            "m",
            Implementation.of(Signature.objects(0).withOptional(1), call -> "code")
                .withVariants(CachedAnswersTest.class, "variant"));
    Sender sender = Sender.of(runtime.selector("m"), 1);
    repeat(() -> {
      assertThat(List.of(thing.send("m", "v"), sender.send(thing, "v"))).containsOnly("variant");
      assertThat(List.of(thing.send("m", 1), sender.send(thing, 1))).containsOnly("code");
    });
  }

  /** Code that counts the requests for its handle. */
  private static final class Counting implements MethodCode {
    int handles;

    @Override
    public MethodHandle handle() {
      handles++;
      return MethodHandles.identity(Object.class);
    }

    @Override
    public Object run(Object self, MethodContext context, Object[] parameters) {
      return self;
    }
  }

  private DynObject instanceOfNewClass(MethodCode code) {
    return runtime
        .draftClass("Local", things)
        .method("m", Internals.MODEL.implementation(code, Signature.objects(0)))
        .register()
        .newInstance();
  }

  @Test
  void aNewClassBuildsNoHandleUntilItIsHot() {
    Closure caller = caller((b, r, value) -> b.send(r, "m"));
    for (int i = 0; i < 40; i++) {
      caller.call(instanceOfNewClass(new Counting()), "v");
    }
    Counting code = new Counting();
    for (int i = 0; i < 100; i++) {
      DynObject object = instanceOfNewClass(code);
      assertThat(caller.call(object, "v")).isSameAs(object);
      assertThat(code.handles).isZero();
      code = new Counting();
    }
    DynObject hot = instanceOfNewClass(code);
    for (int i = 0; i < 200; i++) {
      caller.call(hot, "v");
    }
    assertThat(code.handles).isEqualTo(tier == Tier.INTERPRETED ? 0 : 1);
  }

  @Test
  void aSiteWhoseCasesEachRunOnceStopsMakingThem() {
    Closure caller = caller((b, r, value) -> b.send(r, "m"));
    for (int i = 0; i < 200; i++) {
      Object round = i;
      things.methods().replace("m", Implementation.of(call -> round));
      assertThat(caller.call(thing, "v")).isEqualTo(round);
    }
    assertThat(SiteReport.of(runtime)).isNotEmpty().allMatch(site -> site.relinks() < 100);
  }

  @Test
  void manySubclassesAllSeeAChangeAboveTheirSuperclass() {
    things.methods().add("m", Implementation.of(call -> "old"));
    DynClass middle = runtime.draftClass("Middle", things).register();
    List<DynObject> objects = Stream.generate(
            () -> runtime.draftClass("Leaf", middle).register().newInstance())
        .limit(40)
        .toList();
    Closure caller = caller((b, r, value) -> b.send(r, "m"));
    Function<Object, Object> send = object -> caller.call(object, "v");
    repeat(() -> assertThat(objects).map(send).containsOnly("old"));
    things.methods().replace("m", Implementation.of(call -> "new"));
    assertThat(objects).map(send).containsOnly("new");
    middle.methods().add("m", Implementation.of(call -> "middle"));
    assertThat(objects).map(send).containsOnly("middle");
    middle.methods().undefine("m");
    assertThat(objects)
        .allSatisfy(object -> assertThatThrownBy(() -> send.apply(object))
            .isInstanceOf(UnrecognizedSelectorException.class));
  }
}
