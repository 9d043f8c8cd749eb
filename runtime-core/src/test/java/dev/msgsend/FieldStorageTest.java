package dev.msgsend;

import static dev.msgsend.DynRuntime.ABSENT;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.msgsend.testing.Fixtures;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What fields and associations cost, and that racing threads lose none. */
class FieldStorageTest {
  private static final List<String> NAMES =
      IntStream.range(0, 1000).mapToObj(i -> "f" + i).toList();

  private final DynRuntime runtime = new DynRuntime(new Policy() {}, RuntimeOptions.defaults());
  private final DynClass plain = runtime.draftClass("Plain", null).register();

  /** The bytes allocated for each of many objects, once as many again have been made. */
  private static long bytesEach(IntFunction<Object> maker) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Object[] kept = new Object[4000];
    long before = 0;
    for (int i = 0; i < kept.length; i++) {
      before = i == kept.length / 2 ? threads.getCurrentThreadAllocatedBytes() : before;
      kept[i] = maker.apply(i);
    }
    return (threads.getCurrentThreadAllocatedBytes() - before) / (kept.length / 2);
  }

  private static DynObject withFields(DynClass dynClass, int count) {
    DynObject made = dynClass.newInstance();
    for (int i = 0; i < count; i++) {
      made.setField(NAMES.get(i), dynClass);
    }
    return made;
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2, 6, 16})
  void laterObjectsAreBornWithRoomForTheirFieldsAlone(int count) {
    assertThat(bytesEach(i -> withFields(plain, count))).isEqualTo(24 + 4 * count);
  }

  @Test
  void aClassWithAJvmClassOfItsOwnLearnsTheSizeToo() {
    DynClass point = Fixtures.draftPoint(runtime, "Point", null).register();
    long bare = bytesEach(i -> point.newInstance());
    assertThat(bytesEach(i -> withFields(point, 4))).isEqualTo(bare + 24 + 4 * 4);
    assertThat(bytesEach(i -> withFields(point, 30))).isLessThanOrEqualTo(bare + 72 + 4 * 30);
  }

  @Test
  void oneOddObjectDoesNotEnlargeTheOthersButAChangeOfHabitDoes() {
    bytesEach(i -> withFields(plain, 2));
    withFields(plain, 40);
    assertThat(bytesEach(i -> withFields(plain, 2))).isEqualTo(32);
    assertThat(bytesEach(i -> withFields(plain, 8))).isEqualTo(56);
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 64, 300})
  void anObjectUsedAsADictionaryCostsAboutWhatAHashMapDoes(int count) {
    Random random = new Random(1);
    long map = bytesEach(i -> {
      Map<String, Object> made = new HashMap<>();
      for (int k = 0; k < count; k++) {
        made.put(NAMES.get(random.nextInt(NAMES.size())), plain);
      }
      return made;
    });
    long object = bytesEach(i -> {
      DynObject made = plain.newInstance();
      for (int k = 0; k < count; k++) {
        made.setField(NAMES.get(random.nextInt(NAMES.size())), plain);
      }
      return made;
    });
    assertThat(object).isLessThan(map * 5 / 4 + 200);
  }

  @ParameterizedTest
  @ValueSource(ints = {40, 200})
  void listingTheFieldsCopiesNoName(int count) {
    DynObject object = withFields(plain, count);
    assertThat(object.fieldNames()).hasSize(count);
    assertThat(bytesEach(i -> object.fieldNames())).isLessThan(100);
  }

  @Test
  void aClassThatHasHadDictionariesStillLearnsANewShape() {
    for (int i = 0; i < 2000; i++) {
      plain.newInstance().setField("key" + i, i);
    }
    assertThat(bytesEach(i -> withFields(plain, 6))).isLessThanOrEqualTo(88);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 20, 50})
  void racingThreadsLoseNoField(int each) throws Exception {
    withFields(plain, 2 * each);
    DynClass point = Fixtures.draftPoint(runtime, "Point", null).register();
    List<DynObject> objects = new ArrayList<>();
    for (int i = 0; i < 3000; i++) {
      objects.add((i % 2 == 0 ? plain : point).newInstance());
    }

    Fixtures.race(3, thread -> {
      for (DynObject object : objects) {
        for (String name : NAMES.subList(thread * each, (thread + 1) * each)) {
          object.setField(name, thread);
          object.setField(name, thread == 2 ? ABSENT : null);
          object.setField(name, name);
        }
      }
    });

    List<String> all = NAMES.subList(0, 3 * each);
    assertThat(objects)
        .allMatch(object -> object.fieldNames().size() == all.size()
            && all.stream().allMatch(name -> name.equals(object.getField(name))));
  }

  @Test
  void associationsCompareByIdentityAtAnyCount() {
    DynObject owner = plain.newInstance();
    List<String> keys =
        IntStream.range(0, 50_000).mapToObj(i -> new String("key")).toList();
    for (int i = 0; i < keys.size(); i++) {
      owner.setAssociated(keys.get(i), -1);
      owner.setAssociated(keys.get(i), i % 3 == 0 ? null : i);
    }
    for (int i = 0; i < keys.size(); i++) {
      assertThat(owner.getAssociated(keys.get(i))).isEqualTo(i % 3 == 0 ? null : i);
    }
    assertThat(owner.fieldNames()).isEmpty();
  }
}
