package dev.msgsend.objc;

import static dev.msgsend.testing.Fixtures.define;
import static dev.msgsend.testing.Growth.assertLinear;
import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Fills each collection that a program can fill, at two sizes. */
class GrowthTest {
  private static void observeAndClose(ObjcRuntime runtime, List<String> keys) {
    DynObject object = runtime.root().newInstance();
    List<Observation> all = new ArrayList<>();
    keys.forEach(key -> all.add(runtime.observe(object, key, change -> {})));
    all.forEach(Observation::close);
    assertThat(object.isa()).isSameAs(runtime.root());
  }

  @Test
  void observersOfOneKey() {
    assertLinear((runtime, size) -> observeAndClose(runtime, Collections.nCopies(size, "x")));
  }

  @Test
  void observedKeysOfOneObject() {
    assertLinear((runtime, size) -> observeAndClose(
        runtime, IntStream.range(0, size).mapToObj(i -> "key" + i).toList()));
  }

  @Test
  void pathsThroughOneObjectAndElementsOnOnePath() {
    assertLinear((runtime, size) -> {
      runtime.addProperty(runtime.root(), Property.stored("link", Object.class));
      DynObject shared = runtime.root().newInstance();
      List<DynObject> owners = new ArrayList<>();
      int[] heard = {0};
      for (int i = 0; i < size; i++) {
        owners.add(runtime.root().newInstance());
        owners.get(i).send("setLink:", shared);
        runtime.observe(owners.get(i), "link.link", change -> heard[0]++);
      }
      DynObject top = runtime.root().newInstance();
      top.send("setLink:", owners);
      runtime.observe(top, "link.link.link", change -> heard[0]++);
      shared.send("setLink:", 1);
      assertThat(heard[0]).isEqualTo(size + 1);
      assertThat(top.send("link")).isSameAs(owners);
    });
  }

  @Test
  void propertiesAndProtocolsOfOneClass() {
    assertLinear((runtime, size) -> {
      List<Protocol> parent = List.of();
      for (int i = 0; i < size; i++) {
        runtime.addProperty(runtime.root(), Property.dynamic("p" + i, int.class));
        parent = List.of(Protocol.of("P" + i, parent, List.of()));
        runtime.addProtocol(runtime.root(), parent.get(0));
      }
      assertThat(runtime.propertiesOf(runtime.root())).hasSize(size);
      assertThat(runtime.protocolsOf(runtime.root())).hasSize(size);
    });
  }

  @Test
  void keysThatAreReadOnce() {
    assertLinear((runtime, size) -> {
      DynObject object = define("Record", runtime.root()).newInstance();
      object.setOwnMethod("valueForUndefinedKey:", Implementation.of(call -> call.argument(0)));
      for (int i = 0; i < size; i++) {
        object.send("valueForKey:", "key" + i);
      }
      assertThat(runtime.keys.size()).isLessThan(5_000);
    });
  }
}
