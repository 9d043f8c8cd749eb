package dev.msgsend;

import static dev.msgsend.DynRuntime.ABSENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Field;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class DynMapTest {
  private record Point(int x, int y) {}

  private final DynRuntime runtime = new DynRuntime(new Policy() {}, RuntimeOptions.defaults());
  private final List<String> sent = new ArrayList<>();
  private Runnable inHash = () -> {};
  private Runnable inEqual = () -> {};
  private final DynMap map = newMap(false);

  /** A point's hash is its x. */
  private DynMap newMap(boolean numbersByValue) {
    DynClass point = runtime
        .draftClass("Point", null)
        .method("hash", Implementation.of(call -> {
          sent.add("hash");
          inHash.run();
          return call.self(Point.class).x();
        }))
        .method("=", Implementation.of(call -> {
          sent.add("=");
          inEqual.run();
          return call.self().equals(call.argument(0));
        }))
        .register();
    runtime.bindType(Point.class, point);
    return new DynMap(
        DynMap.Keys.sending(runtime.selector("hash"), runtime.selector("="), numbersByValue));
  }

  @Test
  void anyRunOfChangesLeavesWhatALinkedHashMapWouldHold() {
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(seed);
      DynMap own = map.copy();
      Map<Object, Object> model = new LinkedHashMap<>();
      for (int step = 0; step < 500; step++) {
        int n = random.nextInt(60);
        Object key = Arrays.asList(
                null, "k" + n, (long) n << 32 | n, n, n / 2.0, n < 9, new Point(n % 2, n))
            .get(random.nextInt(7));
        Object old = model.getOrDefault(key, ABSENT);
        assertThat(own.get(key)).isEqualTo(old);
        if (random.nextInt(4) == 0) {
          assertThat(own.remove(key)).isEqualTo(old);
          model.remove(key);
        } else {
          assertThat(own.put(key, step)).isEqualTo(old);
          model.put(key, step);
        }
        own = step % 170 == 0 ? own.copy() : own;
      }
      assertThat(List.copyOf(own.asMap().entrySet())).isEqualTo(List.copyOf(model.entrySet()));
    }
  }

  @Test
  void directKeysAreSentNothingAndOthersAreHashedOnce() {
    for (long i = 0; i < 100; i++) {
      map.put("k" + i, i);
      map.put(i, i);
      map.put(i + 0.5, i);
    }
    assertThat(sent).isEmpty();
    map.put(new Point(1, 1), "a");
    for (long i = 100; i < 1000; i++) {
      map.put(i, i);
    }
    assertThat(map.copy().put(new Point(1, 1), "b")).isEqualTo("a");
    assertThat(sent).containsExactly("hash", "hash", "=");
  }

  @Test
  void numbersCanBeOneKeyByTheirValueAndTheFirstIsShown() {
    DynMap numbers = newMap(true);
    for (Object key : List.of(
        1.0,
        1L,
        1,
        BigInteger.ONE,
        -0.0,
        0L,
        0x1p63,
        BigInteger.ONE.shiftLeft(63),
        -0x1p63,
        Long.MIN_VALUE,
        Long.MAX_VALUE,
        1.5)) {
      numbers.put(key, key);
    }
    assertThat(numbers.asMap().keySet())
        .containsExactly(1.0, -0.0, 0x1p63, -0x1p63, Long.MAX_VALUE, 1.5);
    assertThat(numbers.get(1L)).isEqualTo(BigInteger.ONE);
  }

  @Test
  void anIterationMeetsWhatIsAddedAndSkipsWhatIsRemoved() {
    List.of("a", "b", "c", "d").forEach(key -> map.put(key, null));
    List<Object> met = new ArrayList<>();
    for (DynMap.Entry each = map.first(); each != null; each = each.next()) {
      met.add(each.key());
      if (met.size() == 2) {
        List.of("b", "a", "c").forEach(map::remove);
        map.put("a", null);
      } else if (met.size() == 4) {
        map.clear();
        map.put("z", null);
      }
    }
    assertThat(met).containsExactly("a", "b", "d", "a", "z");
  }

  @Test
  void entriesCanBeWalkedBackwardsAndRemovedOnlyFromTheirOwnMap() {
    List.of("a", "b", "c").forEach(key -> map.put(key, null));
    DynMap.Entry last = map.last();
    assertThat(map.copy().removeEntry(last)).isFalse();
    int changes = map.changeCount();
    map.put("a", 1);
    assertThat(map.changeCount()).isEqualTo(changes);
    assertThat(map.removeEntry(last)).isTrue();
    assertThat(map.removeEntry(last)).isFalse();
    assertThat(map.changeCount()).isNotEqualTo(changes);
    map.remove("b");
    assertThat(last.previous().key()).isEqualTo("a");
    assertThat(last.previous().previous()).isNull();
  }

  @Test
  void theViewChangesTheMap() {
    map.asMap().putAll(Map.of("a", 1, "b", 2));
    map.asMap().entrySet().forEach(entry -> entry.setValue((int) entry.getValue() * 10));
    map.asMap().keySet().removeIf("a"::equals);
    assertThat(map.asMap()).isEqualTo(Map.of("b", 20));
  }

  @Test
  void aHashOrEqualityThatRaisesChangesNothing() {
    map.put(new Point(1, 1), "kept");
    RuntimeException guests = new RuntimeException();
    inEqual = () -> {
      throw guests;
    };
    assertThatThrownBy(() -> map.put(new Point(1, 2), 0)).isSameAs(guests);
    assertThatThrownBy(() -> map.remove(new Point(1, 1))).isSameAs(guests);
    inHash = inEqual;
    assertThatThrownBy(() -> map.put(new Point(2, 2), 0)).isSameAs(guests);
    assertThatThrownBy(() -> map.put("a", ABSENT)).hasMessageContaining("cannot hold ABSENT");
    assertThat(map.asMap().values()).containsExactly("kept");
  }

  @Test
  void aSearchStartsAgainWhenEqualityChangesTheMap() {
    map.put(new Point(1, 1), "old");
    inEqual = map::clear;
    assertThat(map.put(new Point(1, 1), "new")).isSameAs(ABSENT);
    assertThat(map.asMap().values()).containsExactly("new");

    inEqual = () -> map.put((long) map.size(), null);
    assertThatThrownBy(() -> map.get(new Point(1, 2)))
        .isInstanceOf(ConcurrentModificationException.class);
  }

  @Test
  void keysWithOneJavaHashDoNotShareABucket() throws ReflectiveOperationException {
    List<IntFunction<Object>> families = List.of(
        i -> Integer.toBinaryString(i | 4096).replace("0", "Aa").replace("1", "BB"),
        i -> (long) i << 32 | i,
        i -> Double.longBitsToDouble((long) i << 32 | i),
        i -> BigInteger.valueOf(i + 1).shiftLeft(32).add(BigInteger.valueOf(1_000_000 - 31L * i)),
        i -> i << 16 | i);
    Field buckets = DynMap.class.getDeclaredField("buckets");
    buckets.setAccessible(true);
    for (IntFunction<Object> family : families) {
      DynMap flooded = map.copy();
      for (int i = 0; i < 4096; i++) {
        flooded.put(family.apply(i), i);
      }
      assertThat(flooded.get(family.apply(7))).isEqualTo(7);
      assertThat(Arrays.stream((Object[]) buckets.get(flooded))
              .filter(each -> each != null)
              .count())
          .isGreaterThan(2500);
    }
  }
}
