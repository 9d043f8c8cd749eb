package dev.msgsend.objc;

import static dev.msgsend.testing.Fixtures.answering;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.testing.InEveryState;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class KeyPathTest extends InEveryState {
  private DynObject rex;
  private DynObject fido;
  private List<DynObject> pack;

  @BeforeEach
  void makeAPack() {
    runtime.addProperty(dog, Property.stored("name", String.class));
    runtime.addProperty(dog, Property.stored("age", int.class));
    runtime.addProperty(dog, Property.stored("friend", Object.class));
    rex = dog("Rex", 3);
    fido = dog("Fido", 8);
    pack = List.of(rex, fido, dog(null, 3));
  }

  private DynObject dog(String name, int age) {
    DynObject made = dog.newInstance();
    made.send("setName:", name);
    made.send("setAge:", age);
    return made;
  }

  private Object at(Object object, String path) {
    return ask(object, "valueForKeyPath:", path);
  }

  @Test
  void aPathLeadsThroughObjectsMapsAndListsAndEndsAtNil() {
    rex.send("setFriend:", Map.of("pack", pack, "@id", 7));

    assertThat(at(rex, "name")).isEqualTo("Rex");
    assertThat(at(rex, "friend.pack.name")).isEqualTo(Arrays.asList("Rex", "Fido", null));
    assertThat(at(rex, "friend.@id")).isEqualTo(7);
    assertThat(at(rex, "friend.@count")).isEqualTo(2);
    assertThat(at(rex, "friend.missing.name")).isNull();
    assertThat(at(fido, "friend.no.such.keys")).isNull();
    assertThat(at(pack.toArray(), "age")).isEqualTo(List.of(3, 8, 3));
    assertThat(at(Set.copyOf(pack), "name")).isEqualTo(Set.of("Rex", "Fido"));
  }

  @Test
  void aWriteReachesTheLastObjectOrEachElement() {
    Map<String, Object> notes = new HashMap<>(Map.of("pack", pack, "old", 1));
    runtime.bindType(Map.class, runtime.root());
    rex.send("setFriend:", notes);

    send(rex, "setValue:forKeyPath:", 5, "friend.pack.age");
    send(rex, "setValue:forKeyPath:", "bone", "friend.toy");
    send(rex, "setValue:forKeyPath:", null, "friend.old");
    send(fido, "setValue:forKeyPath:", 1, "friend.age");

    assertThat(at(pack, "age")).isEqualTo(List.of(5, 5, 5));
    assertThat(notes).isEqualTo(Map.of("pack", pack, "toy", "bone"));
  }

  @Test
  void anObjectOnTheWayMayTakeOverTheRest() {
    rex.send("setFriend:", fido);
    fido.setOwnMethod("valueForKeyPath:", Implementation.of(call -> "took " + call.argument(0)));
    fido.setOwnMethod("setValue:forKeyPath:", logging(call -> "set " + call.argument(1)));

    assertThat(at(rex, "friend.a.b")).isEqualTo("took a.b");
    send(rex, "setValue:forKeyPath:", 1, "friend.a.b");
    assertThat(log).containsExactly("set a.b");
  }

  @Test
  void aVeryLongPathTakesNoStack() {
    rex.send("setFriend:", rex);

    assertThat(send(rex, "valueForKeyPath:", "friend.".repeat(20_000) + "age")).isEqualTo(3);
  }

  @Test
  void theAggregatesSkipNilExceptThatTheAverageCountsIt() {
    List<Map<String, Integer>> rows = List.of(Map.of("n", 4), Map.of(), Map.of("n", 2));

    assertThat(at(rows, "@count")).isEqualTo(3);
    assertThat(ask(rows, "valueForKey:", "@count")).isEqualTo(3);
    assertThat(at(rows, "@sum.n")).isEqualTo(6L);
    assertThat(at(rows, "@avg.n")).isEqualTo(2.0);
    assertThat(at(rows, "@min.n")).isEqualTo(2);
    assertThat(at(rows, "@max.n")).isEqualTo(4);
    assertThat(at(pack, "@min.name")).isEqualTo("Fido");
    assertThat(at(List.of(), "@sum.n")).isEqualTo(0L);
    assertThat(at(List.of(), "@avg.n")).isNull();
    assertThat(at(List.of(), "@max.n")).isNull();
  }

  @Test
  void numbersOfMixedTypesLoseNothing() {
    long large = Long.MAX_VALUE;

    assertThat(at(List.of(large, 1), "@sum.self")).isEqualTo(BigInteger.ONE.shiftLeft(63));
    assertThat(at(List.of(1, 0.5f), "@sum.self")).isEqualTo(1.5);
    assertThat(at(List.of(1, new BigDecimal("0.10")), "@sum.self")).hasToString("1.10");
    assertThat(at(List.of(large - 1, large, 2.5), "@max.self")).isEqualTo(large);
    assertThat(at(List.of(1, Double.NEGATIVE_INFINITY), "@min.self"))
        .isEqualTo(Double.NEGATIVE_INFINITY);
    assertThat(at(new int[] {1, 2}, "@sum.self")).isEqualTo(3L);
  }

  @Test
  void dynamicObjectsAreOrderedAndToldApartByTheirOwnMethods() {
    dog.methods()
        .add(
            "compare:",
            Implementation.of(
                call -> (int) call.sendSelf("age") - (int) runtime.send(call.argument(0), "age")));
    assertThat(at(pack, "@max.self")).isSameAs(fido);
    assertThat(at(pack, "@distinctUnionOfObjects.self")).isEqualTo(pack);

    dog.methods().add("hash", answering(1L));
    dog.methods()
        .add(
            "isEqual:",
            Implementation.of(
                call -> call.sendSelf("compare:", call.argument(0)).equals(0)));
    assertThat(at(pack, "@distinctUnionOfObjects.self")).isEqualTo(List.of(rex, fido));
  }

  @Test
  void theUnionsKeepTheOrderOfFirstAppearance() {
    List<List<DynObject>> packs = List.of(pack, List.of(fido));

    assertThat(at(pack, "@unionOfObjects.age")).isEqualTo(List.of(3, 8, 3));
    assertThat(at(pack, "@distinctUnionOfObjects.age")).isEqualTo(List.of(3, 8));
    assertThat(at(packs, "@unionOfArrays.name")).isEqualTo(List.of("Rex", "Fido", "Fido"));
    assertThat(at(packs, "@distinctUnionOfArrays.age")).isEqualTo(List.of(3, 8));
    assertThat(at(Set.of(Set.of(rex), Set.of(rex, fido)), "@distinctUnionOfSets.age"))
        .isEqualTo(Set.of(3, 8));
    assertThat(at(packs, "@max.@sum.age")).isEqualTo(14L);
  }

  @Test
  void aBadPathSaysWhatIsWrongWithIt() {
    for (String path : List.of(".age", "age.", "friend..age")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> at(rex, path))
          .withMessage("the key path '" + path + "' has an empty key");
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> at(pack, "@median.age"))
        .withMessageStartingWith("@median is not a collection operator");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> at(pack, "@sum"))
        .withMessageEndingWith("write @sum.self");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> send(pack, "setValue:forKeyPath:", 1, "@max.age"))
        .withMessage("cannot set a value through the operator @max");
    assertThatThrownBy(() -> at(pack, "@sum.name"))
        .hasMessage("@sum.name needs numbers, not String");
    assertThatThrownBy(() -> at(pack, "@unionOfArrays.self"))
        .hasMessageContaining("needs collections");
    assertThatThrownBy(() -> at(pack, "@sum.weight")).isInstanceOf(UndefinedKeyException.class);
  }

  @Test
  void nilForAPrimitiveGoesToTheHookOrIsRefused() {
    dog.addLateIvar("_weight", double.class);
    for (String key : List.of("age", "weight")) {
      assertThatThrownBy(() -> send(rex, "setValue:forKey:", null, key))
          .isInstanceOf(ClassCastException.class)
          .hasMessageStartingWith("cannot set the key " + key + " of Dog to nil");
    }

    animal.methods().add("setNilValueForKey:", logging(call -> "nil " + call.argument(0)));
    for (String key : List.of("age", "weight", "name")) {
      send(rex, "setValue:forKey:", null, key);
    }
    assertThat(log).containsExactly("nil age", "nil weight");
    assertThat(Arrays.asList(at(rex, "age"), at(rex, "name"))).containsExactly(3, null);
  }
}
