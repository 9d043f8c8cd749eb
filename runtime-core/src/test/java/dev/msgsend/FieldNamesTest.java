package dev.msgsend;

import static dev.msgsend.DynRuntime.ABSENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Listing and walking the fields of an object while they change. */
class FieldNamesTest {
  private final DynRuntime runtime = new DynRuntime(new Policy() {}, RuntimeOptions.defaults());
  private final DynClass plain = runtime.draftClass("Plain", null).register();

  private static List<String> walk(DynObject object, boolean removes) {
    List<String> names = new ArrayList<>();
    for (String name = null;
        (name = DynObjects.nextFieldName(object, name).orElse(null)) != null; ) {
      names.add(name);
      if (removes) {
        object.setField(name, ABSENT);
      }
    }
    return names;
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 60, 400})
  void aListKeepsTheNamesOfItsMoment(int count) {
    Random random = new Random(count);
    for (DynObject object : List.of(plain.newInstance(), plain)) {
      Set<String> expected = new LinkedHashSet<>();
      List<List<String>> taken = new ArrayList<>();
      List<List<String>> copies = new ArrayList<>();
      for (int step = 0; step < 3000; step++) {
        String name = "f" + random.nextInt(count);
        boolean removes = random.nextInt(3) == 0;
        object.setField(name, removes ? ABSENT : null);
        var unused = removes ? expected.remove(name) : expected.add(name);
        if (step % 50 == 0) {
          taken.add(object.fieldNames());
          copies.add(List.copyOf(expected));
          assertThat(walk(object, false)).containsExactlyElementsOf(expected);
        }
      }
      assertThat(walk(object, true)).containsExactlyElementsOf(expected);
      assertThat(object.fieldNames()).isEmpty();
      assertThat(taken).isEqualTo(copies);
    }
  }

  @Test
  void aLargeSetOfCollidingNamesIsDrainedFromItsFront() {
    DynObject set = plain.newInstance();
    List<String> names = IntStream.range(1 << 16, 1 << 17)
        .mapToObj(i -> Integer.toBinaryString(i).replace("0", "Aa").replace("1", "BB"))
        .toList();
    names.forEach(name -> set.setField(name, true));
    for (String name : names) {
      assertThat(set.fieldNames().get(0)).isSameAs(name);
      set.setField(name, ABSENT);
    }
    assertThat(set.fieldNames()).isEmpty();
  }

  @Test
  void noFieldFollowsOneThatTheObjectNeverHad() {
    DynObject object = plain.newInstance();
    object.setField("a", 1);
    assertThatThrownBy(() -> DynObjects.nextFieldName(object, "b"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("no field follows b");
  }
}
