package dev.msgsend.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.Policy;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.host.JavaHost;
import dev.msgsend.link.Sender;
import dev.msgsend.objc.Observation;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** A method that comes from Java is a method like any other. */
@ParameterizedClass
@MethodSource(BridgeFixture.STATES)
class InheritedMethodsTest {
  public static class Lamp {
    private Object watts = 40;

    public Object getWatts() {
      return watts;
    }

    public void setWatts(int value) {
      watts = value;
    }

    public void setWatts(Object value) {
      watts = "about " + value;
    }

    public String description() {
      return "a lamp";
    }

    public String hash() {
      return "c0ffee";
    }
  }

  public interface Service {
    default String init() {
      return "default";
    }
  }

  private final BridgeFixture f;

  InheritedMethodsTest(RuntimeOptions options) {
    f = new BridgeFixture(options);
  }

  private <T> T peer(Class<T> type) {
    f.bridge.extend(f.thing, type);
    return f.bridge.peer(f.object, type);
  }

  private DynMethod method(String selector) {
    return f.runtime.findMethod(f.thing, selector).orElseThrow();
  }

  @Test
  void anAliasKeepsTheOverloadsOfItsOriginal() {
    Lamp lamp = peer(Lamp.class);
    f.thing.methods().add("dim:", method("setWatts:").implementation());
    f.object.send("dim:", "half");
    assertThat(lamp.getWatts()).isEqualTo("about half");
  }

  @Test
  void anExchangeReachesSendsAndJavasCallsOfThatClassAlone() {
    LinkedList<?> peer = peer(LinkedList.class);
    DynClass other = f.runtime.draftClass("Other", f.runtime.root()).register();
    f.bridge.extend(other, LinkedList.class);
    DynObject untouched = other.newInstance();
    for (DynObject each : List.of(f.object, untouched)) {
      List.of("a", "b").forEach(element -> each.send("add:", element));
    }
    assertThat(peer.getFirst()).isEqualTo("a");

    method("getFirst").exchangeImplementations(method("getLast"));
    assertThat(List.of(f.object.send("getFirst"), peer.getFirst(), peer.getLast()))
        .containsExactly("b", "b", "a");
    assertThat(untouched.send("getFirst")).isEqualTo("a");
  }

  @Test
  void theUsualSwizzleEndsAtTheOverloadThatJavaCalled() {
    Lamp lamp = peer(Lamp.class);
    f.define("my_setWatts:", call -> call.sendSelf("my_setWatts:", 2 * (int) call.argument(0)));
    method("setWatts:").exchangeImplementations(method("my_setWatts:"));
    lamp.setWatts(30);
    assertThat(lamp.getWatts()).isEqualTo(60);
  }

  @Test
  void anObserverHearsJavasCallOfASetterWhichNoPredicateRefuses() {
    Lamp lamp = peer(Lamp.class);
    JavaHost.enable(f.runtime, member -> !member.name().equals("setWatts"));
    lamp.setWatts(50);
    List<String> heard = new ArrayList<>();
    try (Observation unused =
        f.runtime.observe(f.object, "watts", change -> heard.add(change.toString()))) {
      lamp.setWatts(60);
      lamp.setWatts((Object) 70);
      assertThatThrownBy(() -> f.object.send("setWatts:", 1)).isInstanceOf(SecurityException.class);
    }
    lamp.setWatts(80);
    assertThat(heard).containsExactly("watts: 50 -> 60", "watts: 60 -> about 70");
  }

  @Test
  void aWarmSendAsksThePredicateNoMoreButFollowsANewOne() {
    peer(Lamp.class);
    AtomicInteger asked = new AtomicInteger();
    JavaHost.enable(f.runtime, member -> asked.incrementAndGet() > 0);
    Sender get = Sender.of(f.runtime.selector("getWatts"), 0);
    get.send(f.object);
    asked.set(0);
    for (int round = 0; round < 50; round++) {
      assertThat(get.send(f.object)).isEqualTo(40);
    }
    assertThat(asked).hasValue(0);
    JavaHost.enable(f.runtime, member -> false);
    assertThatThrownBy(() -> get.send(f.object)).isInstanceOf(SecurityException.class);
  }

  @Test
  void javasDescriptionAndHashOutrankTheRootsButLeaveHashCodeAlone() {
    Lamp lamp = peer(Lamp.class);
    assertThat(f.object.send("description")).isEqualTo("a lamp");
    assertThat(f.object.send("hash")).isEqualTo("c0ffee");
    assertThat(lamp.hashCode()).isEqualTo(System.identityHashCode(f.object));
  }

  @Test
  void withoutColonsAnAliasServesEveryCount() {
    DynRuntime bare = new DynRuntime(new Policy() {}, f.runtime.options());
    DynClass list = bare.draftClass("List", null).register();
    JavaBridge.of(bare).extend(list, ArrayList.class);
    list.methods()
        .add("push", list.findMethod(bare.selector("add")).orElseThrow().implementation());
    DynObject object = list.newInstance();
    object.send("push", "b");
    object.send("push", 0, "a");
    assertThat(object.send("toString")).isEqualTo("[a, b]");
    assertThatThrownBy(() -> object.send("push")).hasMessageContaining("cannot take ()");
  }

  @Test
  void theRootHidesNoDefaultMethodOfAView() {
    assertThat(f.view(Service.class).init()).isEqualTo("default");
    f.define("init", call -> "own");
    assertThat(f.view(Service.class).init()).isEqualTo("own");
  }

  @Test
  void aBaseClassInALanguageWithoutARootDoesOverrideIt() {
    DynRuntime bare = new DynRuntime(new Policy() {}, f.runtime.options());
    DynClass base = bare.draftClass("Base", null)
        .method("init", Implementation.of(call -> "own"))
        .register();
    DynObject derived = bare.draftClass("Derived", base).register().newInstance();
    assertThat(JavaBridge.of(bare).view(derived, Service.class).init()).isEqualTo("own");
  }
}
