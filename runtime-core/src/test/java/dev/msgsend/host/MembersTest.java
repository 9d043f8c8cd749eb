package dev.msgsend.host;

import static dev.msgsend.host.JavaHost.statics;
import static dev.msgsend.host.Sites.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.LinkRequest;
import dev.msgsend.Policy;
import dev.msgsend.StandIn;
import dev.msgsend.UnrecognizedSelectorException;
import dev.msgsend.host.Fixtures.Bean;
import dev.msgsend.host.Fixtures.Greeter;
import dev.msgsend.link.Sender;
import dev.msgsend.objc.ObjcRuntime;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Sites.class)
class MembersTest {
  @Parameter
  Sites sites;

  @Test
  void theTextBeforeTheFirstColonNamesTheMethod() {
    ObjcRuntime runtime = sites.openRuntime();
    Map<String, Integer> map = new HashMap<>();
    send(runtime, map, "put:value:", "a", 1);
    send(runtime, map, "put::", "b", 2);
    assertThat(map).isEqualTo(Map.of("a", 1, "b", 2));
    assertThat(send(runtime, map, "clear")).isNull();
    assertThat(map).isEmpty();
  }

  @Test
  void aClassThatIsNotPublicIsReachedThroughItsPublicTypes() {
    ObjcRuntime runtime = sites.openRuntime();
    Object proxy = Proxy.newProxyInstance(
        Greeter.class.getClassLoader(),
        new Class<?>[] {Greeter.class},
        (self, method, arguments) -> "proxy " + arguments[0]);
    Sender greet = Sender.of(runtime.selector("greet:"), 1);

    assertThat(send(runtime, new HashMap<>(Map.of(1, 2)).keySet(), "size")).isEqualTo(1);
    assertThat(send(runtime, List.of(1, 2, 3), "get:", 1)).isEqualTo(2);
    assertThat(greet.send(Fixtures.privateGreeter(), "you")).isEqualTo("hello you!");
    assertThat(greet.send(proxy, "you")).isEqualTo("proxy you");
    assertThat(greet.send((Greeter) name -> "lambda", "you")).isEqualTo("lambda");
    assertThatThrownBy(() -> send(runtime, Fixtures.privateGreeter(), "extra"))
        .isInstanceOf(UnrecognizedSelectorException.class);
  }

  @Test
  void propertiesAndFieldsAreReadAndWritten() {
    ObjcRuntime runtime = sites.openRuntime();
    Bean bean = new Bean();
    send(runtime, bean, "name:", "x");
    send(runtime, bean, "weight:", 11);
    assertThat(send(runtime, bean, "name")).isEqualTo("set x");
    assertThat(send(runtime, bean, "weight")).isEqualTo(11L);
    assertThat(send(runtime, bean, "heavy")).isEqualTo(true);
    assertThat(send(runtime, bean, "id")).isEqualTo(7);
    assertThatThrownBy(() -> send(runtime, bean, "id:", 8))
        .isInstanceOf(UnrecognizedSelectorException.class);
  }

  @Test
  void theStaticSideHasConstructorsMethodsAndFields() {
    ObjcRuntime runtime = sites.openRuntime();
    Object beans = statics(Bean.class);
    assertThat(((Bean) send(runtime, beans, "new")).getName()).isEqualTo("none");
    assertThat(((Bean) send(runtime, beans, "new:", "b")).getName()).isEqualTo("b");
    assertThat(((Bean) send(runtime, beans, "new:", 3)).weight).isEqualTo(3);
    assertThat(send(runtime, beans, "KIND")).isEqualTo("bean");
    send(runtime, beans, "instances:", sites.name().length());
    assertThat(Bean.instances).isEqualTo(sites.name().length());
    assertThat(send(runtime, statics(Fixtures.SubBean.class), "twice:", "a")).isEqualTo("aa");
    assertThat(send(runtime, statics(List.class), "of::", 1, 2)).isEqualTo(List.of(1, 2));
    assertThat(send(runtime, statics(Math.class), "max::", 1, 2L)).isEqualTo(2L);
  }

  @Test
  void oneSiteServesTheStaticSidesOfManyClasses() {
    ObjcRuntime runtime = sites.openRuntime();
    Sender size = Sender.of(runtime.selector("SIZE"), 0);
    for (int round = 0; round < 3; round++) {
      assertThat(size.send(statics(Byte.class))).isEqualTo(8);
      assertThat(size.send(statics(Long.class))).isEqualTo(64);
      assertThatThrownBy(() -> size.send(statics(String.class)))
          .isInstanceOf(UnrecognizedSelectorException.class);
    }
  }

  @Test
  void aMethodThatInspectsItsCallerCanBeCalled() {
    assertThat(send(sites.openRuntime(), statics(System.class), "getLogger:", "x"))
        .isInstanceOf(System.Logger.class);
  }

  @Test
  void arraysAreMadeReadAndWritten() {
    ObjcRuntime runtime = sites.openRuntime();
    Object array = send(runtime, statics(int[].class), "new:", 2);
    send(runtime, array, "set:to:", 1, 9);
    assertThat((int[]) array).containsExactly(0, 9);
    assertThat(send(runtime, array, "get:", 1)).isEqualTo(9);
    assertThat(send(runtime, array, "length")).isEqualTo(2);
  }

  @Test
  void anExceptionPassesThroughUnwrapped() {
    IOException thrown = new IOException();
    assertThatThrownBy(() -> send(sites.openRuntime(), new Bean(), "fail:", thrown))
        .isSameAs(thrown);
  }

  @Test
  void aDynamicMethodWinsEvenAtAWarmSite() {
    ObjcRuntime runtime = sites.openRuntime();
    DynClass text = runtime.draftClass("Text", runtime.root()).register();
    runtime.bindType(String.class, text);
    Sender length = Sender.of(runtime.selector("length"), 0);
    assertThat(length.send("abc")).isEqualTo(3);
    text.methods().add("length", Implementation.of(call -> "dynamic"));
    assertThat(length.send("abc")).isEqualTo("dynamic");
  }

  @Test
  void aJavaObjectIsAForwardingTarget() {
    ObjcRuntime runtime = sites.openRuntime();
    StringBuilder text = new StringBuilder();
    DynObject front = runtime
        .draftClass("Front", runtime.root())
        .method("forwardingTargetForSelector:", Implementation.of(call -> text))
        .register()
        .newInstance();
    Sender append = Sender.of(runtime.selector("append:"), 1);
    List.of("a", 1, 'c', 2.5).forEach(piece -> append.send(front, piece));
    assertThat(text).hasToString("a1c2.5");
    assertThatThrownBy(() -> send(runtime, front, "fly"))
        .isInstanceOf(UnrecognizedSelectorException.class);
  }

  @Test
  void aStandInIsItsObjectAsAReceiverAndAsAResult() {
    ObjcRuntime runtime = sites.openRuntime();
    DynObject object = runtime.root().newInstance();
    StandIn standIn = () -> object;
    assertThat(send(runtime, standIn, "self")).isSameAs(object);
    assertThat(send(runtime, List.of(standIn), "get:", 0)).isSameAs(object);
  }

  @Test
  void oddSelectorsAreMisses() {
    ObjcRuntime runtime = sites.openRuntime();
    for (String selector :
        List.of(":", "(", "()", "(int):", "length(", "length(,)", "+", "<init>")) {
      Object[] arguments = selector.endsWith(":") ? new Object[] {1} : new Object[0];
      assertThatThrownBy(() -> send(runtime, "abc", selector, arguments))
          .isInstanceOf(UnrecognizedSelectorException.class);
    }
  }

  @Test
  void aLanguageWithoutColonsUsesPlainNamesAndKeepsItsMisses() {
    Policy policy = new Policy() {
      @Override
      public Implementation miss(LinkRequest request) {
        return Implementation.of(call -> "missing " + call.selector());
      }
    };
    DynRuntime runtime = new DynRuntime(policy, sites.closedRuntime().options());
    JavaHost.enable(runtime, member -> true);
    assertThat(send(runtime, "abcd", "substring", 1)).isEqualTo("bcd");
    assertThat(send(runtime, "abcd", "substring", 1, 2)).isEqualTo("b");
    assertThat(send(runtime, "abcd", "substring", 1, 2, 3)).isEqualTo("missing substring");
    assertThat(send(runtime, statics(ArrayList.class), "fly")).isEqualTo("missing fly");
  }

  @Test
  void varargsAreInheritedFromAClassThatIsNotPublic() {
    assertThat(send(sites.openRuntime(), new Fixtures.Revealed(), "count:::", "a", "b", "c"))
        .isEqualTo(3);
  }

  @Test
  void theStaticSideGivesItsClassAndIsNamedInAMiss() {
    ObjcRuntime runtime = sites.openRuntime();
    assertThat(send(runtime, statics(Bean.class), "class")).isSameAs(Bean.class);
    assertThatThrownBy(() -> send(runtime, statics(Math.class), "nope"))
        .hasMessageStartingWith("+[java.lang.Math nope]: unrecognized selector sent to class");
  }
}
