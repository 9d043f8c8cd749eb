package dev.msgsend;

import static dev.msgsend.spi.Internals.MODEL;
import static dev.msgsend.testing.Fixtures.define;
import static dev.msgsend.testing.Fixtures.draftPoint;
import static dev.msgsend.testing.Fixtures.survivors;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.link.Sender;
import dev.msgsend.testing.InEveryBareState;
import java.lang.invoke.MethodType;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RedeclaredIvarsTest extends InEveryBareState {
  private DynClass point;
  private DynObject old;

  @BeforeEach
  void makeAPoint() {
    point = draftPoint(runtime, "Point", thing).register();
    old = define("Sub", point).newInstance();
    old.setIvar("x", 3);
    old.setIvar("y", 4);
  }

  @Test
  void instancesKeepTheirValuesByName() {
    Map<String, Class<?>> ivars = new LinkedHashMap<>();
    ivars.put("z", double.class);
    ivars.put("y", int.class);

    Ivar.redeclare(point, ivars);

    assertThat(point.ivars()).extracting(Ivar::name).containsExactly("z", "y");
    assertThat(old.getIvar("y")).isEqualTo(4);
    assertThat(old.getIvar("z")).isEqualTo(0.0);
    assertThat(point.findIvar("y").orElseThrow().jvmField()).isPresent();
    assertThatThrownBy(() -> old.getIvar("x")).hasMessage("Sub has no ivar called x");
  }

  @Test
  void aValueSurvivesANewTypeThatCanHoldIt() {
    Ivar.redeclare(point, Map.of("x", long.class, "y", String.class));

    assertThat(old.getIvar("x")).isEqualTo(3L);
    assertThat(old.getIvar("y")).isNull();
    assertThat(DynObjects.copy(old).getIvar("x")).isEqualTo(3L);
  }

  @Test
  void aNewInstanceReadsNilWhereAPrimitiveBecameAReference() {
    Ivar.redeclare(point, Map.of("x", Object.class));

    assertThat(old.getIvar("x")).isEqualTo(3);
    assertThat(old.dynClass().newInstance().getIvar("x")).isNull();
    assertThat(point.newInstance().getIvar("x")).isNull();
    assertThat(DynObjects.copy(old).getIvar("x")).isEqualTo(3);
  }

  @Test
  void aZeroThatWasNeverAssignedSurvivesInALateIvarToo() {
    point.addLateIvar("z", int.class);
    Ivar.redeclare(point, Map.of("z", Object.class));
    DynObject young = old.dynClass().newInstance();

    assertThat(old.getIvar("z")).isEqualTo(0);
    assertThat(DynObjects.copy(old).getIvar("z")).isEqualTo(0);
    assertThat(young.getIvar("z")).isNull();

    Ivar.redeclare(point, Map.of("z", Number.class));
    assertThat(old.getIvar("z")).isEqualTo(0);
    assertThat(young.getIvar("z")).isNull();
    assertThat(point.newInstance().getIvar("z")).isNull();
  }

  @Test
  void anIvarThatComesBackStartsAfresh() {
    Ivar.redeclare(point, Map.of());
    Ivar.redeclare(point, Map.of("x", int.class));

    assertThat(old.getIvar("x")).isEqualTo(0);
  }

  @Test
  void aValueGoesThroughEveryTypeHoweverMany() {
    for (int i = 0; i < 5_000; i++) {
      Class<?> y = i == 2_500 ? String.class : i % 2 == 0 ? long.class : int.class;
      Ivar.redeclare(point, Map.of("x", i % 2 == 0 ? double.class : long.class, "y", y));
    }

    assertThat(old.getIvar("x")).isEqualTo(3L);
    assertThat(old.getIvar("y")).isEqualTo(0);
  }

  @Test
  void anOverwrittenValueOfAnEarlierTypeIsCollected() {
    point.addLateIvar("data", byte[].class).set(old, new byte[1]);
    Reference<?> first = new WeakReference<>(old.getIvar("data"));
    Ivar.redeclare(point, Map.of("data", Object.class));

    old.setIvar("data", "other");

    assertThat(survivors(List.of(first))).isZero();
    assertThat(old.getIvar("data")).isEqualTo("other");
  }

  @Test
  void anIvarFromBeforeReachesTheSameValue() {
    Ivar before = point.findIvar("x").orElseThrow();
    Ivar.redeclare(point, Map.of("x", long.class));

    old.setIvar("x", 1L << 40);
    assertThatThrownBy(() -> before.get(old)).hasMessageContaining("Point.x must be int");
    before.set(old, 0);
    assertThat(old.getIvar("x")).isEqualTo(0L);
  }

  @Test
  void aValueThatAnOldGetterCouldNotReadIsRefused() {
    point
        .methods()
        .add("oldX", Implementation.of(point.findIvar("x").orElseThrow().getter()));
    Ivar.redeclare(point, Map.of("x", Object.class));

    old.setIvar("x", 7L);
    assertThatThrownBy(() -> old.setIvar("x", "seven")).hasMessageContaining("-[Point oldX]");
    assertThat(ask(old, "oldX")).isEqualTo(7);
  }

  @Test
  void anIvarThatWasHiddenAllAlongKeepsItsOwnValue() {
    DynClass sub = old.dynClass();
    point.addLateIvar("z", int.class).set(old, 1);
    sub.addLateIvar("z", int.class).set(old, 2);

    Ivar.redeclare(sub, Map.of());

    assertThat(old.getIvar("z")).isEqualTo(1);
  }

  @Test
  void aNewInstanceOfAClassWithNoJvmClassReadsNilToo() {
    DynClass plain = define("Plain", thing);
    plain.addLateIvar("n", int.class);
    Ivar.redeclare(plain, Map.of("n", Object.class));

    assertThat(plain.newInstance().getIvar("n")).isNull();
  }

  @Test
  void warmSitesFollow() {
    Sender read =
        Sender.of(MODEL.ivarAccess(runtime.selector("x"), MethodType.genericMethodType(1)));
    Sender write = Sender.of(MODEL.ivarAccess(
        runtime.selector("x"), MethodType.methodType(void.class, Object.class, Object.class)));
    write.send(old, 5);
    assertThat(read.send(old)).isEqualTo(5);

    Ivar.redeclare(point, Map.of("x", Object.class));
    write.send(old, "five");
    assertThat(read.send(old)).isEqualTo("five");

    Ivar.redeclare(point, Map.of());
    assertThatThrownBy(() -> read.send(old)).hasMessage("Sub has no ivar called x");
  }

  @Test
  void aRefusalChangesNothing() {
    assertThatThrownBy(() -> Ivar.redeclare(point, Map.of("z", void.class)))
        .hasMessage("the ivar z cannot have the type void");

    assertThat(point.ivars()).extracting(Ivar::name).containsExactly("x", "y");
  }
}
