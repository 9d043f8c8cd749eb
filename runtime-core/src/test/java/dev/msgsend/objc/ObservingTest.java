package dev.msgsend.objc;

import static dev.msgsend.testing.Fixtures.answering;
import static dev.msgsend.testing.Fixtures.define;
import static java.lang.invoke.MethodType.methodType;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.Message;
import dev.msgsend.Signature;
import dev.msgsend.link.Sender;
import dev.msgsend.testing.Fixtures;
import dev.msgsend.testing.InEveryState;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ObservingTest extends InEveryState {
  private DynObject rex;

  @BeforeEach
  void giveAnimalsAnAge() {
    runtime.addProperty(animal, Property.stored("age", int.class));
    rex = Fixtures.draftPoint(runtime, "Puppy", dog).register().newInstance();
    ask(rex, "setAge:", 1);
  }

  private Observation watch(DynObject object, String key) {
    return runtime.observe(object, key, change -> log.add(change.toString()));
  }

  @Test
  void anObserverHearsEveryChangeUntilItIsClosed() {
    Observation observation = watch(rex, "age");
    ask(rex, "setAge:", 2);
    send(rex.dynClass().newInstance(), "setAge:", 3);
    observation.close();
    observation.close();
    send(rex, "setAge:", 4);

    assertThat(log).containsExactly("age: 1 -> 2", "age: 2 -> 2");
  }

  @Test
  void observedObjectsShareAHiddenSubclassUntilTheLastObserverLeaves() {
    DynClass puppy = rex.isa();
    DynObject other = puppy.newInstance();
    Observation first = watch(rex, "age");
    Observation second = watch(rex, "x");
    watch(other, "y");

    assertThat(rex.isa()).isSameAs(other.isa()).hasToString("NSKVONotifying_Puppy");
    assertThat(rex.isa().superclass()).isSameAs(puppy);
    assertThat(ask(rex, "class")).isSameAs(puppy);
    assertThat(ask(rex, "isMemberOfClass:", puppy)).isEqualTo(true);
    first.close();
    assertThat(rex.isa().isHidden()).isTrue();
    second.close();
    assertThat(rex.isa()).isSameAs(puppy);
  }

  @Test
  void onlyTheObservedKeyOfTheObservedObjectIsAnnounced() {
    DynObject other = rex.isa().newInstance();
    watch(rex, "age");
    watch(other, "x");

    ask(other, "setAge:", 5);
    assertThat(log).isEmpty();
  }

  @Test
  void aTypedSiteAnnouncesAndKeepsTheSettersResult() throws Throwable {
    dog.methods().add("setAge:", Implementation.of(Signature.of(long.class, int.class), call -> {
      call.proceed();
      return 9L;
    }));
    MethodHandle site = Sender.of(Message.of(
            runtime.selector("setAge:"), methodType(long.class, Object.class, int.class)))
        .handle();
    watch(rex, "age");

    assertThat((long) site.invokeExact((Object) rex, 2)).isEqualTo(9);
    assertThat((long) site.invokeExact((Object) rex, 3)).isEqualTo(9);
    assertThat(log).containsExactly("age: 1 -> 2", "age: 2 -> 3");
  }

  @Test
  void laterChangesToTheSetterAndGetterShowThrough() {
    watch(rex, "age");
    send(rex, "setAge:", 2);
    dog.methods().add("setAge:", Implementation.of(call -> call.superSend("setAge:", 10)));
    send(rex, "setAge:", 3);
    dog.methods().add("age", answering("secret"));
    send(rex, "setAge:", 4);

    assertThat(log).containsExactly("age: 1 -> 2", "age: 2 -> 10", "age: secret -> secret");
  }

  @Test
  void overriddenAnnouncementsAreSent() {
    watch(rex, "age");
    send(rex, "setAge:", 2);
    for (String selector : List.of("willChangeValueForKey:", "didChangeValueForKey:")) {
      dog.methods().add(selector, Implementation.of(call -> {
        log.add(selector);
        return call.proceed();
      }));
    }
    send(rex, "setAge:", 3);

    assertThat(log)
        .containsExactly(
            "age: 1 -> 2", "willChangeValueForKey:", "didChangeValueForKey:", "age: 2 -> 3");
  }

  @Test
  void keyValueCodingNotifiesOnceAndAnIvarWriteNever() {
    watch(rex, "age");
    watch(rex, "x");

    send(rex, "setValue:forKey:", 2, "age");
    send(rex, "setValue:forKey:", 3, "x");
    rex.setIvar("x", 4);
    assertThat(log).containsExactly("age: 1 -> 2", "x: 0 -> 3");
  }

  @Test
  void aSetterThatCallsItsUnderscoreTwinNotifiesOnce() {
    dog.methods().add("_setX:", Implementation.of(call -> {
      call.setIvar("x", call.argument(0));
      return null;
    }));
    watch(rex, "x");
    send(rex, "_setX:", 1);
    dog.methods()
        .add("setX:", Implementation.of(call -> send(call.self(), "_setX:", call.argument(0))));
    send(rex, "setX:", 2);

    assertThat(log).containsExactly("x: 0 -> 1", "x: 1 -> 2");
  }

  @Test
  void aKeyThatIsNotAutomaticNotifiesOnlyByHand() {
    dog.metaclass().methods().add("automaticallyNotifiesObserversForKey:", answering(false));
    watch(rex, "age");

    send(rex, "setAge:", 2);
    send(rex, "willChangeValueForKey:", "age");
    send(rex, "setAge:", 3);
    send(rex, "didChangeValueForKey:", "age");
    assertThat(log).containsExactly("age: 2 -> 3");
  }

  @Test
  void theInitialOptionNotifiesDuringRegistration() {
    runtime.observe(rex, "age", change -> log.add(change.toString()), Observation.Option.INITIAL);
    DynObject other = dog.newInstance();

    assertThat(log).containsExactly("age: null -> 1");
    assertThatThrownBy(
            () -> runtime.observe(other, "nothing", change -> {}, Observation.Option.INITIAL))
        .isInstanceOf(UndefinedKeyException.class);
    assertThat(other.isa()).isSameAs(dog);
  }

  @Test
  void anObserverClosedByAnotherHearsNoMore() {
    List<Observation> both = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      both.add(runtime.observe(rex, "age", change -> {
        log.add("heard");
        both.forEach(Observation::close);
      }));
    }

    send(rex, "setAge:", 2);
    assertThat(log).containsExactly("heard");
  }

  @Test
  void aSetterOrObserverThatThrowsLeavesObservingIntact() {
    IllegalStateException thrown = new IllegalStateException();
    Observation failing = runtime.observe(rex, "x", change -> {
      throw thrown;
    });
    assertThatThrownBy(() -> send(rex, "setValue:forKey:", 1, "x")).isSameAs(thrown);
    watch(rex, "x");
    failing.close();
    assertThatThrownBy(() -> send(rex, "setValue:forKey:", "text", "x"))
        .isInstanceOf(ClassCastException.class);

    send(rex, "didChangeValueForKey:", "x");
    send(rex, "setValue:forKey:", 2, "x");
    assertThat(log).containsExactly("x: 1 -> 2");
  }

  @Test
  void aGetterAddedAfterACollectionIsStillNoticed() {
    watch(rex, "age");
    send(rex, "setAge:", 2);
    System.gc(); // Nothing but the cached setter has heard of the selector getAge.
    dog.methods().add("getAge", answering("better"));
    send(rex, "setAge:", 3);

    assertThat(log).containsExactly("age: 1 -> 2", "age: better -> better");
  }

  @Test
  void aResolverAddedLaterIsAskedForABetterGetter() {
    watch(rex, "age");
    send(rex, "setAge:", 2);
    dog.metaclass()
        .methods()
        .add(
            "resolveInstanceMethod:",
            Implementation.of(call -> call.argument(0).toString().equals("getAge")
                && dog.methods().add("getAge", answering("resolved"))));
    send(rex, "setAge:", 3);

    assertThat(log).containsExactly("age: 1 -> 2", "age: resolved -> resolved");
  }

  @Test
  void aKeyMayBeginWithACapital() {
    runtime.addProperty(dog, Property.stored("URL", String.class));
    watch(rex, "URL");
    ask(rex, "setURL:", "a");

    assertThat(log).containsExactly("URL: null -> a", "URL: a -> a");
  }

  @Test
  void anObserverAddedDuringANoticeHearsOnlyLaterChanges() {
    runtime.observe(rex, "age", change -> watch(rex, "age"));
    send(rex, "setAge:", 2);
    send(rex, "setAge:", 3);

    assertThat(log).containsExactly("age: 2 -> 3");
  }

  @Test
  void aSelectorThatOnlyStartsLikeASetterAnnouncesNothing() {
    dog.methods().add("up", answering(1));
    dog.methods().add("setup:", answering("done"));
    watch(rex, "up");
    assertThat(ask(rex, "setup:", 2)).isEqualTo("done");
    assertThat(log).isEmpty();
  }

  @Test
  void aMethodOnTheHiddenSubclassReachesNoOtherClass() {
    DynClass cat = define("Cat", animal);
    DynObject tom = cat.newInstance();
    DynObject moved = dog.newInstance();
    DynObject fido = dog.newInstance();
    animal.methods().add("speak", answering("plain"));
    List.of(tom, moved, fido).forEach(each -> watch(each, "age"));
    moved.setClass(cat);
    fido.isa().methods().add("speak", answering("patched"));
    send(moved, "setAge:", 2);

    assertThat(List.of(tom, moved, fido))
        .extracting(each -> ask(each, "speak"))
        .containsExactly("plain", "plain", "patched");
    assertThat(moved.isa()).isSameAs(tom.isa());
    assertThat(log).containsExactly("age: 0 -> 2");
  }

  @Test
  void anUndefinedKeyIsToldOnceWhetherOrNotItsHookAnnounces() {
    Map<Object, Object> bag = new HashMap<>();
    dog.methods()
        .add("valueForUndefinedKey:", Implementation.of(call -> bag.get(call.argument(0))));
    dog.methods().add("setValue:forUndefinedKey:", Implementation.of(call -> {
      boolean byHand = call.argument(1).equals("loud");
      call.sendSelf("willChangeValueForKey:", byHand ? "loud" : "other");
      bag.put(call.argument(1), call.argument(0));
      return call.sendSelf("didChangeValueForKey:", byHand ? "loud" : "other");
    }));
    watch(rex, "quiet");
    watch(rex, "loud");
    send(rex, "setValue:forKey:", 1, "quiet");
    send(rex, "setValue:forKey:", 2, "loud");

    assertThat(log).containsExactly("quiet: null -> 1", "loud: null -> 2");
  }

  @Test
  void afterANestedChangeEveryObserverEndsWithTheCurrentValue() {
    runtime.observe(rex, "age", change -> {
      if ((int) change.newValue() > 10) {
        send(rex, "setAge:", 10);
      }
    });
    watch(rex, "age");
    send(rex, "setAge:", 99);
    watch(rex, "self.self.age");
    log.add("with a path");
    send(rex, "setAge:", 50);

    assertThat(log)
        .containsExactly(
            "age: 99 -> 10",
            "age: 1 -> 10",
            "with a path",
            "age: 50 -> 10",
            "self.self.age: 50 -> 10",
            "age: 10 -> 10",
            "self.self.age: 10 -> 10");
  }

  @Test
  void aGetterMayFillItsOwnKey() {
    runtime.addProperty(animal, Property.stored("toy", Object.class));
    dog.methods().add("toy", Implementation.of(call -> {
      if (call.proceed() == null) {
        call.sendSelf("setToy:", "stick");
      }
      return call.proceed();
    }));
    watch(rex, "toy");
    send(rex, "setToy:", "ball");
    runtime.observe(rex, "toy", change -> {}, Observation.Option.PRIOR);
    send(rex, "setToy:", (Object) null);

    assertThat(log).containsExactly("toy: stick -> ball", "toy: ball -> stick");
  }

  @Test
  void bothKeysOfOneSetterAreTold() {
    dog.methods().add("Age", answering("capital"));
    watch(rex, "age");
    watch(rex, "Age");
    send(rex, "setAge:", 2);

    assertThat(log).containsExactly("age: 1 -> 2", "Age: capital -> capital");
  }
}
