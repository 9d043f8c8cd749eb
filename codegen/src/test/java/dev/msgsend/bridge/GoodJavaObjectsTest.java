package dev.msgsend.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.Call;
import dev.msgsend.DynObject;
import dev.msgsend.DynObjects;
import dev.msgsend.JavaSelectors;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.StandIn;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Java code expects of any object, it can expect of views and peers. */
class GoodJavaObjectsTest {
  public static class Sheet implements Cloneable {
    public Sheet kept;
    public int width;

    public void setWidth(int value) {
      width = value;
    }

    public Sheet duplicate() throws CloneNotSupportedException {
      return (Sheet) super.clone();
    }

    public void keepACopy() throws CloneNotSupportedException {
      kept = (Sheet) super.clone();
    }
  }

  public static class Plain {}

  private final BridgeFixture f = new BridgeFixture(RuntimeOptions.defaults());

  private <T> T peer(Class<T> type) {
    f.bridge.extend(f.thing, type);
    return f.bridge.peer(f.object, type);
  }

  @Test
  @SuppressWarnings("unchecked")
  void overridesThatRunDuringCloningChangeTheClone() {
    List<Object> receivers = new ArrayList<>();
    LinkedList<Object> list = peer(LinkedList.class);
    list.add("a");
    f.define("add:", call -> receivers.add(call.self()) && (boolean) call.proceed());
    Object clone = list.clone();
    assertThat(receivers).singleElement().isSameAs(StandIn.unwrap(clone)).isNotSameAs(f.object);
    assertThat(List.of(list, clone)).containsOnly(List.of("a"));
  }

  @Test
  void aCloneThatPassesNoOverrideGetsItsOwnObjectToo() throws CloneNotSupportedException {
    f.define("setWidth:", Call::proceed);
    Sheet sheet = peer(Sheet.class);
    f.object.setField("tag", "then");
    Sheet returned = sheet.duplicate();
    f.object.setField("tag", "now");
    sheet.keepACopy();
    returned.setWidth(2);
    sheet.kept.setWidth(3);
    assertThat(List.of(sheet.width, returned.width, sheet.kept.width)).containsExactly(0, 2, 3);
    assertThat(((StandIn) returned).standsFor().getField("tag")).isEqualTo("then");
    assertThat(returned).isNotEqualTo(sheet);
  }

  @Test
  void aCopyHasACloneOfThePeer() {
    peer(ArrayList.class);
    f.object.send("add:", "a");
    DynObject copy = DynObjects.copy(f.object);
    copy.send("add:", "b");
    assertThat(List.of(f.object.send("toString"), copy.send("toString")))
        .containsExactly("[a]", "[a, b]");
  }

  @Test
  void aCopyThatWouldLoseJavasStateIsRefused() {
    f.bridge.extend(f.thing, Plain.class);
    assertThat(DynObjects.copy(f.object).dynClass()).isSameAs(f.thing);
    f.bridge.peer(f.object, Plain.class);
    assertThatThrownBy(() -> DynObjects.copy(f.object))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageEndingWith("Plain, which it extends, is not Cloneable");
  }

  @ParameterizedTest
  @ValueSource(classes = {Void.class, Plain.class, ArrayList.class})
  void anElementIsFoundAgainWhateverFormItIsHeldIn(Class<?> extended) {
    BridgeFixture own =
        new BridgeFixture(RuntimeOptions.defaults().withJavaSelectors(JavaSelectors.none()));
    own.openJava();
    if (extended != Void.class) {
      own.bridge.extend(own.thing, extended);
    }
    own.define("compareTo:", call -> 0);
    own.view(Runnable.class);
    for (Collection<Object> each : List.<Collection<Object>>of(
        new ArrayDeque<>(),
        new HashSet<>(),
        new TreeSet<>(),
        Collections.newSetFromMap(new IdentityHashMap<>()))) {
      each.add(own.view(Comparable.class));
      Object element = own.runtime.send(own.runtime.send(each, "iterator"), "next");
      assertThat(element).isSameAs(own.object);
      assertThat(own.runtime.send(each, "remove:", element))
          .as("%s", each.getClass())
          .isEqualTo(true);
    }
  }

  @Test
  void aKeyWithItsOwnHashCodeIsFoundAgain() {
    f.openJava();
    f.define("hashCode", call -> 7);
    Map<Object, String> map = new HashMap<>(Map.of(f.view(Runnable.class), "old"));
    assertThat(f.runtime.send(map, "put::", f.object, "new")).isEqualTo("old");
    assertThat(map).hasSize(1);
  }

  @Test
  void reflectionReachesTheirMethods() throws ReflectiveOperationException {
    for (Object each : List.of(peer(ArrayList.class), f.view(Collection.class))) {
      assertThat(Modifier.isPublic(each.getClass().getModifiers())).isTrue();
      assertThat(each.getClass().getMethod("isEmpty").invoke(each)).isEqualTo(true);
    }
  }

  @Test
  void whatIsSerializedIsTheObjectsReplacement() throws Exception {
    for (Object each : List.of(peer(RuntimeException.class), f.view(Serializable.class))) {
      f.thing.methods().remove("writeReplace");
      assertThatThrownBy(() -> roundTrip(each))
          .isInstanceOf(NotSerializableException.class)
          .hasMessage("Thing has no method writeReplace");
      f.define("writeReplace", call -> "stored");
      assertThat(roundTrip(each)).isEqualTo("stored");
    }
  }

  private static Object roundTrip(Object object) throws IOException, ClassNotFoundException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new ObjectOutputStream(bytes).writeObject(object);
    return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }

  @Test
  void anExceptionPrintsTheNameOfItsDynamicClass() {
    f.bridge.extend(f.thing, IOException.class);
    assertThat(f.bridge.newPeer(f.object, IOException.class, "boom")).hasToString("Thing: boom");
    assertThat(f.object.send("toString")).isEqualTo("Thing: boom");
  }
}
