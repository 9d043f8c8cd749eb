package dev.msgsend.codegen;

import static dev.msgsend.DynRuntime.ABSENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.BoundMethod;
import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.LinkRequest;
import dev.msgsend.Message;
import dev.msgsend.OpenPolicy;
import dev.msgsend.Signature;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Class attributes, modules, properties, and functions as methods. */
@InEveryTier
class AttributesTest extends CacheFixture {
  private final DynClass subs;
  private final DynObject sub;

  AttributesTest(Tier tier) {
    super(tier, OpenPolicy.class);
    subs = runtime.draftClass("Sub", things).register();
    sub = subs.newInstance();
    hooks.answers.put(
        "missingField",
        request -> request
            .classField()
            .orElseGet(() -> request.method().isPresent() ? request.binder() : null));
    hooks.answers.put("miss", LinkRequest::callField);
  }

  private Closure reader(Object receiver, String name, Object expected) {
    return assertCached(receiver, (b, object, value) -> b.field(object, name), value -> expected);
  }

  private static void assertGives(Closure caller, Object receiver, Object expected) {
    for (int round = 0; round < 30; round++) {
      assertThat(caller.call(receiver, "v")).isEqualTo(expected);
    }
  }

  @Test
  void anInstanceReadsTheNearestFieldOfItsClasses() {
    things.setField("legs", 4L);
    Closure legs = reader(sub, "legs", 4L);
    things.setField("legs", 6L);
    assertGives(legs, sub, 6L);
    subs.setField("legs", 2L);
    assertGives(legs, sub, 2L);
    assertGives(legs, thing, 6L);
    sub.setField("legs", 1L);
    assertGives(legs, sub, 1L);
    sub.setField("legs", ABSENT);
    subs.setField("legs", ABSENT);
    assertGives(legs, sub, 6L);
    assertGives(legs, subs, 6L);
    things.setField("legs", ABSENT);
    assertGives(legs, sub, ABSENT);
    assertGives(legs, things, ABSENT);
  }

  @Test
  void aClassFieldFollowsTheAncestorsAndYieldsToANearerMethod() {
    DynClass other = runtime.draftClass("Other", null).register();
    things.setField("name", "thing");
    other.setField("name", "other");
    Closure name = reader(sub, "name", "thing");
    subs.include(other.methods());
    assertGives(name, sub, "other");
    subs.methods().add("name", method(Signature.objects(0), Body::nil));
    assertThat(name.call(sub, null)).isInstanceOf(BoundMethod.class);
  }

  @Test
  void aClassCounterIsNeverStale() {
    things.setField("count", 0L);
    Closure increment = caller((b, object, value) -> {
      b.setField(
          b.constant(things),
          "count",
          b.field(object, "count").cast(long.class).plus(b.constant(1L)));
      return b.field(object, "count");
    });
    for (long round = 1; round <= 200; round++) {
      assertThat(increment.call(round % 2 == 0 ? sub : things, null)).isEqualTo(round);
    }
    things.setField("count", ABSENT);
    things.setField("count", -5L);
    assertThat(increment.call(sub, null)).isEqualTo(-4L);
    assertThat(things.getField("count")).isEqualTo(-4L);
  }

  @Test
  void aModuleOfManyNamesHasItsFunctionsInlined() {
    List<String> names = IntStream.range(0, 200).mapToObj(i -> "name" + i).toList();
    names.forEach(name -> things.setField(
        name, callee(Signature.objects(1), b -> list(b, b.constant(name), b.argument(0)))));
    Closure call = assertInlined(
        things,
        (b, module, value) -> b.send(module, "name199", value),
        value -> List.of("name199", value));
    assertThat(things.fieldNames()).isEqualTo(names);
    for (int change = 0; change < 8; change++) {
      things.setField("name199", things.getField("name" + change));
      assertGives(call, things, List.of("name" + change, "v"));
    }
  }

  @Test
  void aSendReachesAStaticMethodThroughAnInstance() {
    things.setField("make", callee(Signature.objects(1), b -> list(b, b.argument(0))));
    assertInlined(sub, (b, object, value) -> b.send(object, "make", value), List::of);
  }

  @Test
  void aSiteForObjectsWithoutFieldsDoesNotTakeAClassForOne() {
    Closure read = reader(thing, "x", ABSENT);
    things.metaclass().setField("x", "meta");
    assertGives(read, things.metaclass(), "meta");
  }

  @Test
  void aPropertyThatIsAddedLateOutranksTheField() {
    hooks.answers.put(
        "readField", request -> request.method().map(getter -> request.implementation()));
    sub.setField("size", "stored");
    thing.setField("size", "stored");
    Closure size = reader(sub, "size", "stored");
    subs.methods().add("size", method(Signature.objects(0), b -> b.constant("computed")));
    assertGives(size, sub, "computed");
    assertGives(size, thing, "stored");
    assertThat(Message.fieldRead(runtime, "size", Object.class).send(sub)).isEqualTo("computed");
    assertThat(sub.getField("size")).isEqualTo("stored");
    subs.methods().remove("size");
    assertGives(size, sub, "stored");
  }

  @Test
  void aFunctionSendsToTheSuperThatItsReceiverHas() {
    things
        .methods()
        .add(
            "tell", method(Signature.objects(1), b -> list(b, b.constant("thing"), b.argument(0))));
    Closure tell = assertInlined(
        sub,
        (b, self, value) -> b.message("tell").with(value).sendToSuper(b.constant(subs), self),
        value -> List.of("thing", value));
    subs.methods().add("tell", Implementation.of(tell));
    assertThat(sub.send("tell", 1)).isEqualTo(List.of("thing", 1));

    DynClass side = runtime
        .draftClass("Side", things)
        .method("tell", method(Signature.objects(1), b -> b.constant("side")))
        .register();
    DynClass diamond = runtime.draftClass("Diamond", things).register();
    diamond.include(side.methods());
    diamond.include(subs.methods());
    assertGives(tell, diamond.newInstance(), "side");
    assertGives(tell, sub, List.of("thing", "v"));
    diamond.exclude(subs.methods());
    for (DynObject stranger : List.of(thing, diamond.newInstance())) {
      assertThatThrownBy(() -> tell.call(stranger, 1))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("not an ancestor of " + stranger.dynClass());
    }
  }

  @Test
  void aFunctionWithOnlyARestParameterGetsSelfInIt() {
    things
        .methods()
        .add(
            "all",
            Implementation.of(
                callee(Signature.objects(0).withRest(), b -> listOf(b, b.argument(0)))));
    assertInlined(
        thing, (b, self, value) -> b.send(self, "all", value), value -> List.of(thing, value));
    assertThat(thing.send("all")).isEqualTo(List.of(thing));
  }

  @Test
  void anArgumentCannotHaveTheNameOfSelf() {
    things
        .methods()
        .add(
            "m",
            Implementation.of(
                callee(Signature.objects(1).named("self").withKeywordRest(), b -> b.argument(1))));
    assertThat(runtime.selector("m").withNames("other").send(thing, 1))
        .isEqualTo(Map.of("other", 1));
    assertThatThrownBy(() -> runtime.selector("m").withNames("self").send(thing, 1))
        .hasMessageContaining("got the argument self twice");
  }

  @Test
  void boundMethodsAreEqualIfTheirCodeAndReceiversAre() {
    things.methods().add("click", method(Signature.objects(0), Body::nil));
    DynMethod click = things.findMethod(runtime.selector("click")).orElseThrow();
    Closure bind = caller((b, object, value) -> b.field(object, "click"));
    Object first = bind.call(sub, null);
    assertGives(bind, sub, first);
    assertThat(first).hasSameHashCodeAs(click.bindTo(sub)).isNotEqualTo(bind.call(thing, null));
    assertThat(((BoundMethod) first).receiver()).isSameAs(sub);
    assertThat(((BoundMethod) first).method()).isSameAs(click);
    click.setImplementation(method(Signature.objects(0), Body::self));
    assertThat(bind.call(sub, null)).isNotEqualTo(first);
  }
}
