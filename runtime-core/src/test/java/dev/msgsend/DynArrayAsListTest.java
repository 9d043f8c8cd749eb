package dev.msgsend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class DynArrayAsListTest {
  private static final List<List<Object>> KINDS = List.of(
      List.of(1L, 2L, 3000L),
      Arrays.asList(1L, null, Integer.MIN_VALUE + 0xDEADL),
      Arrays.asList(0.5, -0.0, Double.NaN, null),
      Arrays.asList(true, false, null),
      Arrays.asList("a", "b", null),
      Arrays.asList(1L, 2.5, true, "a", null),
      Collections.singletonList(null));

  private static List<Object> some(Random random, List<Object> kind, int count) {
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      values.add(kind.get(random.nextInt(kind.size())));
    }
    return values;
  }

  @Test
  void anyRunOfChangesLeavesWhatAnArrayListWouldHold() {
    for (int seed = 0; seed < 600; seed++) {
      Random random = new Random(seed);
      List<Object> kind = KINDS.get(seed % KINDS.size());
      List<Object> model = some(random, kind, random.nextInt(6));
      DynArray array = DynArray.of(model.toArray());
      for (int step = 0; step < 60; step++) {
        List<Object> now = random.nextInt(25) == 0 ? KINDS.get(random.nextInt(KINDS.size())) : kind;
        change(random, array, model, some(random, now, 1 + random.nextInt(5)));
        assertThat(array.toArray()).as("seed %d", seed).isEqualTo(model.toArray());
        assertThat(array.asList().equals(model)).isTrue();
        assertThatThrownBy(() -> array.get(model.size()))
            .isInstanceOf(IndexOutOfBoundsException.class);
      }
    }
  }

  private static void change(Random random, DynArray array, List<Object> model, List<Object> more) {
    int from = random.nextInt(model.size() + 1);
    int to = from + random.nextInt(model.size() - from + 1);
    Object value = more.get(0);
    switch (random.nextInt(12)) {
      case 0 -> {
        array.add(value);
        model.add(value);
      }
      case 1 -> {
        array.insert(from, value);
        model.add(from, value);
      }
      case 2 ->
        assertThat(from < to ? array.remove(from) : null)
            .isEqualTo(from < to ? model.remove(from) : null);
      case 3 -> {
        array.removeRange(from, to);
        model.subList(from, to).clear();
      }
      case 4 -> {
        boolean itself = random.nextInt(4) == 0;
        List<Object> added = itself ? new ArrayList<>(model) : more;
        array.replaceRange(from, to, itself ? array : DynArray.of(more.toArray()));
        model.subList(from, to).clear();
        model.addAll(from, added);
      }
      case 5 -> {
        int length = random.nextInt(random.nextBoolean() ? 3 : 30);
        array.setLength(length);
        model.addAll(Collections.nCopies(length, null));
        model.subList(length, model.size()).clear();
      }
      case 6 -> {
        array.fill(from, to, value);
        Collections.fill(model.subList(from, to), value);
      }
      case 7 -> {
        int at = random.nextInt(model.size() - (to - from) + 1);
        array.copyRange(array, from, to, at);
        Collections.copy(model.subList(at, model.size()), new ArrayList<>(model.subList(from, to)));
      }
      case 8 -> {
        array.addAll(array.slice(from, to));
        model.addAll(new ArrayList<>(model.subList(from, to)));
      }
      case 9 -> {
        array.reverse();
        Collections.reverse(model);
      }
      case 10 -> {
        Comparator<Object> byLength =
            Comparator.comparing(each -> String.valueOf(each).length());
        array.sort(byLength);
        model.sort(byLength);
      }
      default -> {
        for (List<Object> list : List.of(array.asList(), model)) {
          list.removeAll(Collections.singleton(value));
          list.addAll(0, more);
          list.set(0, value);
          list.subList(0, 1).clear();
        }
      }
    }
  }

  @Test
  void numbersStayBareThroughEveryChange() {
    DynArray array = new DynArray(0);
    array.addAll(DynArray.of(5000L, 3000L, 4000L));
    array.insert(1, 1000L);
    array.addLong(2000);
    array.remove(0);
    array.reverse();
    array.sort(Comparator.comparing(Object::toString));
    array.fill(0, 1, 9000L);
    array.sort(null);
    DynArray slice = array.slice(1, 4);
    for (int i = 0; i < 3; i++) {
      slice.replace(i, slice.getLong(i) + 1); // Only a bare element can be replaced.
    }
    assertThat(slice.asList()).containsExactly(3001L, 4001L, 9001L);

    array.setLength(0);
    array.addDouble(0.5);
    array.replace(0, 1.5);
    assertThat(array.asList()).containsExactly(1.5);
  }

  @Test
  void aBadRangeOrAFailedSortChangesNothing() {
    DynArray array = DynArray.of(3L, 1L, 2L);
    List<Consumer<DynArray>> mistakes = List.of(
        a -> a.insert(4, 0L),
        a -> a.remove(3),
        a -> a.removeRange(2, 1),
        a -> a.replaceRange(-1, 1, a),
        a -> a.fill(1, 4, 0L),
        a -> a.copyRange(a, 0, 2, 2),
        a -> a.slice(0, 4),
        a -> a.sort(Comparator.comparing(x -> x.equals(2L) ? a.getLong(9) : (Long) x)));
    for (Consumer<DynArray> mistake : mistakes) {
      assertThatThrownBy(() -> mistake.accept(array)).isInstanceOf(IndexOutOfBoundsException.class);
      assertThat(array.asList()).containsExactly(3L, 1L, 2L);
    }
  }

  @Test
  void aComparatorThatChangesTheLengthIsRefused() {
    DynArray array = DynArray.of("b", "a");
    assertThatThrownBy(() -> array.sort(Comparator.comparing(x -> x + "" + array.remove(0))))
        .isInstanceOf(ConcurrentModificationException.class);
  }

  @Test
  void theNaturalOrderIsJavas() {
    DynArray doubles = DynArray.of(Double.NaN, 0.0, -0.0, -1.0);
    doubles.sort(null);
    assertThat(doubles.asList()).containsExactly(-1.0, -0.0, 0.0, Double.NaN);
    DynArray withNil = DynArray.of(2L, 1L, null);
    assertThatThrownBy(() -> withNil.sort(null)).isInstanceOf(NullPointerException.class);
    assertThat(withNil.asList()).containsExactly(2L, 1L, null);
  }
}
