package dev.msgsend.objc;

import static dev.msgsend.objc.Observation.Option.INITIAL;
import static dev.msgsend.objc.Observation.Option.PRIOR;
import static dev.msgsend.testing.Fixtures.answering;
import static dev.msgsend.testing.Fixtures.define;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.testing.Fixtures;
import dev.msgsend.testing.InEveryState;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Observing key paths and dependent keys, and the options. */
class PathObservingTest extends InEveryState {
  private DynObject rex;
  private DynObject fido;
  private DynObject spot;

  @BeforeEach
  void makeFriends() {
    runtime.addProperty(dog, Property.stored("age", int.class));
    runtime.addProperty(dog, Property.stored("friend", Object.class));
    rex = dog(1);
    fido = dog(2);
    spot = dog(3);
    send(rex, "setFriend:", fido);
  }

  private DynObject dog(int age) {
    DynObject made = dog.newInstance();
    send(made, "setAge:", age);
    return made;
  }

  private Observation watch(DynObject object, String path, Observation.Option... options) {
    return runtime.observe(object, path, change -> log.add(change.toString()), options);
  }

  /** Gives dogs the key total: the age, plus the friend's total. */
  private void addTotal() {
    dog.methods().add("total", Implementation.of(call -> {
      int total = 0;
      for (Object each = call.self(); each != null; each = runtime.send(each, "friend")) {
        total += (int) runtime.send(each, "age");
      }
      return total;
    }));
    dog.metaclass()
        .methods()
        .add("keyPathsForValuesAffectingTotal", answering(Set.of("age", "friend.total")));
  }

  @Test
  void anObservationMovesToTheObjectThatReplacesOneOnItsPath() {
    Observation observation = watch(rex, "friend.age");
    send(fido, "setAge:", 20);
    send(rex, "setFriend:", spot);
    send(fido, "setAge:", 21);
    assertThat(fido.isa()).isSameAs(dog);
    send(spot, "setAge:", 30);
    send(rex, "setFriend:", (Object) null);
    send(rex, "setFriend:", fido);
    observation.close();
    send(fido, "setAge:", 22);

    assertThat(log)
        .containsExactly(
            "friend.age: 2 -> 20",
            "friend.age: 20 -> 3",
            "friend.age: 3 -> 30",
            "friend.age: 30 -> null",
            "friend.age: null -> 21");
    assertThat(List.of(rex, fido, spot)).extracting(DynObject::isa).containsOnly(dog);
  }

  @Test
  void theChangeNamesWhereThePathStarts() {
    runtime.observe(
        rex, "friend.age", change -> log.add((change.object() == rex) + " " + change.key()));
    watch(fido, "age");
    send(fido, "setAge:", 5);

    assertThat(log).containsExactly("true friend.age", "age: 2 -> 5");
  }

  @Test
  void anObjectThatThePathMeetsTwiceNotifiesOnce() {
    send(rex, "setFriend:", rex);
    watch(rex, "friend.friend.age");
    send(fido, "setFriend:", spot);
    send(rex, "setFriend:", fido);

    assertThat(log).containsExactly("friend.friend.age: 1 -> 3");
  }

  @Test
  void aPathIsFollowedThroughMapsAndIntoTheElementsOfLists() {
    send(rex, "setFriend:", Map.of("pack", List.of(fido, spot)));
    watch(rex, "friend.pack.@sum.age");
    send(spot, "setAge:", 10);
    send(rex, "setFriend:", Map.of("pack", List.of(fido)));
    send(spot, "setAge:", 11);

    assertThat(log)
        .containsExactly("friend.pack.@sum.age: 5 -> 12", "friend.pack.@sum.age: 12 -> 2");
  }

  @Test
  void aDependentKeyChangesWithEveryKeyThatItDependsOnInTurn() {
    addTotal();
    watch(rex, "total");
    send(rex, "setAge:", 10);
    send(fido, "setFriend:", spot);
    send(spot, "setValue:forKey:", 4, "age");
    send(rex, "setFriend:", (Object) null);
    send(spot, "setAge:", 5);

    assertThat(log)
        .containsExactly("total: 3 -> 12", "total: 12 -> 15", "total: 15 -> 16", "total: 16 -> 10");
  }

  @Test
  void aDependentKeyMayStandInTheMiddleOfAPath() {
    dog.methods().add("best", Implementation.of(call -> call.sendSelf("friend")));
    dog.metaclass()
        .methods()
        .add(
            "keyPathsForValuesAffectingValueForKey:",
            Implementation.of(call ->
                call.argument(0).equals("best") ? new String[] {"friend"} : call.proceed()));
    addTotal();
    watch(rex, "best.total");
    send(rex, "setFriend:", spot);
    send(spot, "setAge:", 4);

    assertThat(log).containsExactly("best.total: 2 -> 3", "best.total: 3 -> 4");
  }

  @Test
  void keysMayDependOnEachOther() {
    dog.metaclass()
        .methods()
        .add("keyPathsForValuesAffectingAge", answering(List.of("age", "friend.age")));
    send(fido, "setFriend:", rex);
    watch(rex, "age");
    send(fido, "setAge:", 5);

    assertThat(log).containsExactly("age: 1 -> 1");
  }

  @Test
  void aClassThatForwardsEverythingIsNotAskedAboutDependencies() {
    dog.metaclass().methods().add("resolveClassMethod:", logging(call -> "resolve"));
    dog.metaclass().methods().add("forwardingTargetForSelector:", logging(call -> "forward"));
    watch(rex, "age");
    send(rex, "setAge:", 2);

    assertThat(log).containsExactly("age: 1 -> 2");
  }

  @Test
  void thePriorNoticeComesBeforeTheSetterAlsoWhereItIsWarm() {
    watch(fido, "age");
    ask(fido, "setAge:", 2);
    log.clear();
    runtime.observe(
        fido, "age", change -> log.add(change.isPrior() + " at " + fido.send("age")), PRIOR);
    watch(rex, "friend.age", PRIOR, INITIAL);
    send(fido, "setAge:", 5);

    assertThat(log)
        .containsExactly(
            "friend.age: null -> 2",
            "true at 2",
            "friend.age: 2 -> ?",
            "age: 2 -> 5",
            "false at 5",
            "friend.age: 2 -> 5");
  }

  @Test
  void oneKeyCanBeMadeManualByAMethodNamedForIt() {
    dog.metaclass().methods().add("automaticallyNotifiesObserversOfAge", answering(false));
    watch(rex, "friend.age");
    send(fido, "setAge:", 5);
    send(fido, "willChangeValueForKey:", "age");
    send(fido, "setAge:", 6);
    send(fido, "didChangeValueForKey:", "age");
    send(rex, "setFriend:", spot);

    assertThat(log).containsExactly("friend.age: 5 -> 6", "friend.age: 6 -> 3");
  }

  @Test
  void aPathThatCannotBeFollowedIsRefusedAndLeavesNoTrace() {
    assertThatThrownBy(() -> watch(rex, "friend.owner.name"))
        .isInstanceOf(UndefinedKeyException.class);
    assertThatThrownBy(() -> watch(rex, "friend.")).isInstanceOf(IllegalArgumentException.class);
    dog.metaclass().methods().add("keyPathsForValuesAffectingAge", answering("friend"));
    assertThatThrownBy(() -> watch(rex, "friend.age"))
        .hasMessage(
            "the key paths that affect age in Dog must be a collection of strings, not friend");

    assertThat(List.of(rex, fido)).extracting(DynObject::isa).containsOnly(dog);
  }

  @Test
  void anObserverOrSetterThatThrowsLeavesNoPathBehind() {
    IllegalStateException thrown = new IllegalStateException();
    Observation failing = runtime.observe(rex, "friend", change -> {
      throw thrown;
    });
    watch(rex, "friend.age");
    assertThatThrownBy(() -> send(rex, "setFriend:", spot)).isSameAs(thrown);
    failing.close();
    send(spot, "setAge:", 4);
    rex.setOwnMethod("setFriend:", Implementation.of(call -> {
      call.proceed();
      throw thrown;
    }));
    assertThatThrownBy(() -> send(rex, "setFriend:", fido)).isSameAs(thrown);
    send(fido, "setAge:", 5);

    assertThat(log).containsExactly("friend.age: 3 -> 4", "friend.age: 2 -> 5");
  }

  @Test
  void anObjectOnAPathDoesNotKeepTheObservedOneAlive() {
    watch(rex, "friend.age");
    watch(spot, "friend.age");
    send(spot, "setFriend:", fido);
    WeakReference<DynObject> dropped = new WeakReference<>(rex);
    rex = null;
    assertThat(Fixtures.survivors(List.of(dropped))).isZero();

    log.clear();
    send(fido, "setAge:", 5);
    assertThat(log).containsExactly("friend.age: 2 -> 5");
    send(spot, "setFriend:", (Object) null);
    assertThat(fido.isa()).isSameAs(dog);
  }

  @Test
  void afterRacingReplacementsItFollowsTheOneThatStayed() throws Exception {
    watch(rex, "friend.age");
    for (int round = 0; round < 200; round++) {
      Fixtures.race(2, thread -> send(rex, "setFriend:", thread == 0 ? fido : spot));
      log.clear();
      send(fido, "setAge:", 2);
      send(spot, "setAge:", 3);

      Object age = rex.send("valueForKeyPath:", "friend.age");
      assertThat(log).containsExactly("friend.age: " + age + " -> " + age);
    }
  }

  @Test
  void aPathLeadsThroughAProxyToItsTarget() {
    DynClass byTarget = runtime.draftClass("ByTarget", null).register();
    byTarget.methods().add("forwardingTargetForSelector:", answering(fido));
    DynClass byInvocation = define("ByInvocation", runtime.proxyRoot());
    byInvocation
        .methods()
        .add(
            "methodSignatureForSelector:",
            Implementation.of(call -> spot.send("methodSignatureForSelector:", call.argument(0))));
    byInvocation.methods().add("forwardInvocation:", Implementation.of(call -> {
      call.argument(0, Invocation.class).invokeWithTarget(spot);
      return null;
    }));
    send(rex, "setFriend:", byTarget.newInstance());
    watch(rex, "friend.age");
    send(fido, "setAge:", 20);
    send(rex, "setFriend:", byInvocation.newInstance());
    send(fido, "setAge:", 21);
    send(rex, "setValue:forKeyPath:", 30, "friend.age");

    assertThat(log)
        .containsExactly("friend.age: 2 -> 20", "friend.age: 20 -> 3", "friend.age: 3 -> 30");
  }

  @Test
  void aSetterThatMovesThePathLeavesItsObserverWithTheCurrentValue() {
    fido.setOwnMethod("setAge:", Implementation.of(call -> {
      call.proceed();
      return send(rex, "setFriend:", spot);
    }));
    watch(rex, "friend.age");
    send(fido, "setAge:", 20);

    assertThat(log).containsExactly("friend.age: 20 -> 3", "friend.age: 2 -> 3");
  }

  @Test
  void manyGettersOnAPathMayFillTheirKeys() {
    DynClass lazy = define("Lazy", dog);
    lazy.methods().add("age", Implementation.of(call -> {
      if (call.proceed().equals(0)) {
        call.sendSelf("setAge:", 1);
      }
      return call.proceed();
    }));
    List<DynObject> pack = new ArrayList<>();
    for (int i = 0; i < 500; i++) {
      pack.add(lazy.newInstance());
    }
    send(rex, "setFriend:", pack);
    watch(rex, "friend.@sum.age");
    send(pack.get(0), "setAge:", 5);

    assertThat(log).containsExactly("friend.@sum.age: 500 -> 504");
  }

  @Test
  void aChangeInACollectionReadsNoOtherElement() {
    List<DynObject> pack = List.of(fido, dog(4), dog(5));
    send(rex, "setFriend:", pack);
    dog.methods().add("happy", answering(true));
    dog.metaclass()
        .methods()
        .add("keyPathsForValuesAffectingHappy", answering(Set.of("friend.friend.age")));
    pack.get(1).setOwnMethod("friend", logging(call -> "read"));
    watch(rex, "happy");
    log.clear();
    send(fido, "setFriend:", spot);
    send(spot, "setAge:", 9);

    assertThat(log).containsExactly("happy: true -> true", "happy: true -> true");
  }

  /**
   * Random rewiring, with cycles and shared objects, against a plain search for what is reached.
   */
  @Test
  void exactlyTheObjectsThatAreReachedStayObserved() {
    dog.methods().add("total", answering(0));
    dog.metaclass()
        .methods()
        .add("keyPathsForValuesAffectingTotal", answering(List.of("age", "friend.total")));
    List<DynObject> all = new ArrayList<>(List.of(rex, fido, spot, dog(4), dog(5), dog(6), dog(7)));
    Observation observation = watch(rex, "total");
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      List<DynObject> friends =
          random.ints(random.nextInt(3), 0, all.size()).mapToObj(all::get).toList();
      send(
          all.get(random.nextInt(all.size())),
          "setFriend:",
          friends.size() == 1 ? friends.get(0) : friends);

      List<Object> reached = new ArrayList<>(List.of(rex));
      for (int i = 0; i < reached.size(); i++) {
        Object next = runtime.send(reached.get(i), "friend");
        for (Object each : next instanceof List<?> list ? list : Arrays.asList(next)) {
          if (each != null && !reached.contains(each)) {
            reached.add(each);
          }
        }
      }
      assertThat(
              all.stream().<Object>map(each -> each.isa() == dog ? rex : each).distinct())
          .containsExactlyInAnyOrderElementsOf(reached);
    }
    observation.close();
    assertThat(all).extracting(DynObject::isa).containsOnly(dog);
  }
}
