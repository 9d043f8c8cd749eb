package dev.msgsend.objc;

import static dev.msgsend.testing.Fixtures.answering;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.DynArray;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.testing.InEveryState;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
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

  @Test
  void anEntryOrElementWinsOverAMethodOfTheBoundClass() {
    animal.methods().add("age", answering("method"));
    animal.methods().add("setAge:", logging(call -> "method"));
    runtime.bindType(Map.class, animal);
    runtime.bindType(List.class, animal);
    Map<String, Object> row = new HashMap<>(Map.of("class", "economy"));
    send(row, "setValue:forKey:", 5, "age");
    send(row, "setValue:forKey:", "blank", "");

    assertThat(ask(row, "valueForKey:", "class")).isEqualTo("economy");
    assertThat(ask(row, "valueForKey:", "description")).isNull();
    assertThat(ask(List.of(row), "valueForKey:", "")).isEqualTo(List.of("blank"));
    assertThat(at(List.of(row, rex), "age")).isEqualTo(List.of(5, 3));
    assertThat(log).isEmpty();
  }

  private Object stored(Class<?> type, Object value) {
    String key = "of" + type.getSimpleName();
    runtime.addProperty(dog, Property.stored(key, type));
    if (dog.findIvar("bare" + key).isEmpty()) {
      dog.addLateIvar("bare" + key, type);
    }
    send(rex, "setValue:forKey:", value, key);
    send(rex, "setValue:forKey:", value, "bare" + key);
    assertThat(at(rex, "bare" + key)).isEqualTo(at(rex, key));
    return at(rex, key);
  }

  @Test
  void numbersAndBooleansConvertToTheTypeOfTheKey() {
    assertThat(stored(float.class, 0.8)).isEqualTo(0.8f);
    assertThat(stored(int.class, -3.7)).isEqualTo(-3);
    assertThat(stored(Long.class, true)).isEqualTo(1L);
    assertThat(stored(long.class, new BigDecimal("12.5"))).isEqualTo(12L);
    assertThat(stored(long.class, BigInteger.valueOf(Long.MAX_VALUE))).isEqualTo(Long.MAX_VALUE);
    assertThat(stored(boolean.class, 0.5)).isEqualTo(true);
    assertThat(stored(boolean.class, 0)).isEqualTo(false);
    assertThat(stored(char.class, 65)).isEqualTo('A');
    assertThat(stored(BigDecimal.class, 0.1)).isEqualTo(new BigDecimal("0.1"));
    assertThat(stored(Object.class, true)).isEqualTo(true);
    assertThat(at(List.of(true, false, true), "@sum.self")).isEqualTo(2L);
    assertThat(at(List.of(true, 0.5), "@max.self")).isEqualTo(true);
  }

  @Test
  void aNumberOutsideTheRangeOfTheKeyIsRefused() {
    Map.of(int.class, 1L << 40, long.class, 0x1p63, short.class, Double.NaN, float.class, 1e300)
        .forEach((type, value) ->
            assertThatThrownBy(() -> stored(type, value)).isInstanceOf(ClassCastException.class));
  }

  @Test
  void aDynArrayIsACollection() {
    DynArray array = new DynArray(0);
    pack.forEach(array::add);
    rex.send("setFriend:", array);

    assertThat(at(rex, "friend.@count")).isEqualTo(3);
    assertThat(at(List.of(rex), "@unionOfArrays.friend")).isEqualTo(pack);
    send(array, "setValue:forKey:", 2, "age");
    assertThat(at(array, "@sum.age")).isEqualTo(6L);
  }

  private Object hot(String key) {
    Object value = null;
    for (int i = 0; i < 80; i++) {
      value = send(rex, "valueForKey:", key);
    }
    return value;
  }

  @Test
  void aHotKeyFollowsEveryChangeOfItsClass() {
    dog.methods().add("valueForUndefinedKey:", answering("undefined"));
    assertThat(hot("toy")).isEqualTo("undefined");
    animal.addLateIvar("toy", String.class).set(rex, "ivar");
    assertThat(hot("toy")).isEqualTo("ivar");
    animal.metaclass().methods().add("accessInstanceVariablesDirectly", answering(false));
    assertThat(hot("toy")).isEqualTo("undefined");
    animal.methods().add("isToy", answering("getter"));
    assertThat(hot("toy")).isEqualTo("getter");
    animal.methods().replace("isToy", answering("replaced"));
    assertThat(hot("TOY".toLowerCase(Locale.ROOT))).isEqualTo("replaced");
    assertThat(hot("name")).isEqualTo("Rex");
  }

  @Test
  void aHotWriteStillConvertsAndFollowsItsClass() {
    for (int i = 0; i < 80; i++) {
      assertThat(send(rex, "setValue:forKey:", i, "age")).isNull();
    }
    send(rex, "setValue:forKey:", 2.5, "age");
    dog.methods().remove("setAge:");
    assertThat(at(rex, "age")).isEqualTo(2);
    animal.methods().add("_setAge:", answering("ignored"));

    assertThat(send(rex, "setValue:forKey:", 7, "age")).isNull();
    assertThat(at(rex, "age")).isEqualTo(2);
  }
}
