package dev.msgsend;

import static dev.msgsend.DynRuntime.ABSENT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.spi.InlineObject;
import dev.msgsend.testing.Fixtures;
import dev.msgsend.testing.OpenSites;
import dev.msgsend.testing.Sites;
import dev.msgsend.testing.State;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Fields through sites behave as a {@link LinkedHashMap} does, whatever their storage. */
@ParameterizedClass
@EnumSource(State.class)
class FieldSitesTest {
  private final State state;

  FieldSitesTest(State state) {
    this.state = state;
  }

  private RuntimeOptions unboxing() {
    return state.options().withAdaptiveCompilation(true).withNumberIdentity(false);
  }

  /**
   * Each object gains the first {@code usual} names in order, but for a rare slip, so that its
   * class predicts them. Then it has random fields written and removed.
   */
  @ParameterizedTest
  @CsvSource({"0, 3, false", "3, 4, true", "6, 8, false", "20, 24, true", "70, 90, false"})
  void randomWritesAndRemovalsMatchAMap(int usual, int names, boolean open) {
    DynRuntime runtime = open
        ? new DynRuntime(new OpenPolicy() {}, unboxing())
        : new DynRuntime(new Policy() {}, state.options());
    OpenSites sites = new OpenSites(runtime);
    List<DynClass> classes = List.of(
        runtime.draftClass("Plain", null).register(),
        Fixtures.draftPoint(runtime, "Point", null).register());
    Random random = new Random(names);

    for (int round = 0; round < 120; round++) {
      DynObject object = classes.get(round % 2).newInstance();
      Map<String, Object> expected = new LinkedHashMap<>();
      int steps = round < 80 ? usual : usual + random.nextInt(200);
      for (int step = 0; step < steps; step++) {
        boolean inOrder = step < usual && (round < 100 || random.nextInt(10) > 0);
        String name = "f" + (inOrder ? step : random.nextInt(names));
        Object[] values = {null, "text", (long) step, step + 0.5, ABSENT};
        Object value = values[random.nextInt(inOrder ? 4 : 5)];
        Class<?> type = value instanceof Long ? long.class : double.class;
        sites.write(
            object, name, value instanceof Number && step % 5 > 0 ? type : Object.class, value);
        expected.put(name, value);
        expected.remove(name, ABSENT);

        String other = "f" + random.nextInt(names);
        assertThat(sites.read(object, other)).isEqualTo(expected.getOrDefault(other, ABSENT));
        assertThat(object.getField(name)).isEqualTo(value);
      }
      assertThat(object.fieldNames()).containsExactlyElementsOf(expected.keySet());
    }
  }

  @Test
  void anyStringIsAFieldName() {
    DynRuntime runtime = new DynRuntime(new OpenPolicy() {}, state.options());
    OpenSites sites = new OpenSites(runtime);
    DynObject object = runtime.draftClass("Plain", null).register().newInstance();
    Selector named = runtime.selector("f").withNames("x");
    List<String> names = List.of("", "n".repeat(5000), "\0", Selector.CALL, named.spelling());

    for (String name : names) {
      assertThat(sites.read(object, name)).isSameAs(ABSENT);
      sites.write(object, name, name);
      assertThat(sites.read(object, name)).isEqualTo(name);
    }
    assertThat(object.fieldNames()).isEqualTo(names);
  }

  @Test
  void fieldsAreReachedFromAnotherRuntimeAndOutliveTheirClass() {
    OpenSites foreign = new OpenSites(new DynRuntime(new Policy() {}, state.options()));
    DynRuntime runtime = new DynRuntime(new Policy() {}, unboxing());
    OpenSites own = new OpenSites(runtime);
    DynClass doomed = runtime.draftClass("Doomed", null).register();
    DynObject object = doomed.newInstance();
    doomed.dispose();

    for (double value = 0; value < 3; value++) {
      own.write(object, "x", double.class, value);
      assertThat(foreign.read(object, "x")).isEqualTo(value);
      foreign.write(object, "y", value);
      assertThat(own.read(object, "y")).isEqualTo(value);
      assertThat(List.of(own.read(object, "z"), foreign.read(object, "z"))).containsOnly(ABSENT);
    }
  }

  @Test
  void racingSitesLoseNoField() throws Exception {
    DynRuntime runtime = new DynRuntime(new OpenPolicy() {}, state.options());
    OpenSites sites = new OpenSites(runtime);
    DynClass plain = runtime.draftClass("Plain", null).register();
    plain.newInstance().setField("a0", 0);
    List<DynObject> objects = new ArrayList<>();
    for (int i = 0; i < 20_000; i++) {
      objects.add(plain.newInstance());
    }

    Fixtures.race(
        2,
        thread -> objects.forEach(object -> {
          sites.write(object, "a" + thread, thread);
          sites.write(object, "b" + thread, thread);
        }));

    assertThat(objects)
        .allMatch(object -> List.of(0, 1, 0, 1)
            .equals(
                List.of("a0", "a1", "b0", "b1").stream().map(object::getField).toList()));
  }

  @Test
  void aNumberThatIsOverwrittenInPlaceNeverChangesUnderItsReader() {
    DynRuntime runtime = new DynRuntime(new OpenPolicy() {}, unboxing());
    OpenSites sites = new OpenSites(runtime);
    DynObject object = runtime.draftClass("Plain", null).register().newInstance();
    DynObject child = object.dynClass().newInstance();
    DynObjects.setPrototype(child, object);
    for (double value = 1; value <= 3; value++) {
      sites.write(object, "x", double.class, value);
    }
    List<Object> read =
        List.of(sites.read(object, "x"), sites.read(child, "x"), object.getField("x"));
    DynObject copy = DynObjects.copy(object);

    sites.write(object, "x", double.class, -0.0);

    assertThat(read).containsOnly(3.0);
    assertThat(copy.getField("x")).isEqualTo(3.0);
    assertThat(sites.read(object, "x")).isEqualTo(-0.0);
    assertThat(object.holder().content(0)).isSameAs(InlineObject.BARE);
  }

  @Test
  void aSiteThatAllocatesGivesTheSizeThatTheClassHasLearnt() {
    DynRuntime runtime = new DynRuntime(new Policy() {}, state.options());
    DynClass plain = runtime.draftClass("Plain", null).register();
    plain.metaclass().methods().add("new", Implementation.allocator());
    Sites sends = new Sites(runtime);

    for (int count : new int[] {0, 3, 8}) {
      DynObject made = null;
      for (int i = 0; i < 100; i++) {
        made = (DynObject) sends.send(plain, "new");
        for (int field = 0; field < count; field++) {
          made.setField("f" + field, field);
        }
      }
      assertThat(made instanceof InlineObject inline ? inline.capacity() : 0)
          .isBetween(count, count + 1);
    }
  }
}
