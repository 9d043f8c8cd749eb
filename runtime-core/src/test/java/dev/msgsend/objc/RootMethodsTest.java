package dev.msgsend.objc;

import static dev.msgsend.testing.Fixtures.answering;
import static dev.msgsend.testing.Fixtures.define;
import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.JavaSelectors;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.testing.Fixtures;
import dev.msgsend.testing.InEveryState;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RootMethodsTest extends InEveryState {
  private static final List<String> UNARY = List.of("description", "hash", "copy");

  private DynObject rex;

  @BeforeEach
  void makeADog() {
    rex = dog.newInstance();
  }

  /** An object with a method of its own for each of {@link #UNARY}. */
  private DynObject target() {
    DynClass target = define("Target", root);
    UNARY.forEach(selector -> target.methods().add(selector, answering("its " + selector)));
    return target.newInstance();
  }

  private void assertTheTargetAnswers() {
    UNARY.forEach(selector -> assertThat(ask(rex, selector)).isEqualTo("its " + selector));
  }

  @Test
  void anObjectIsDescribedAndComparedByIdentity() {
    runtime.observe(rex, "age", change -> {});

    assertThat(ask(rex, "description")).asString().matches("<Dog: 0x[0-9a-f]+>");
    assertThat(ask(rex, "isEqual:", rex)).isEqualTo(true);
    assertThat(ask(rex, "isEqual:", dog.newInstance())).isEqualTo(false);
    assertThat(ask(rex, "isEqual:", (Object) null)).isEqualTo(false);
    assertThat(ask(rex, "hash")).isEqualTo(System.identityHashCode(rex));
  }

  @Test
  void aClassGivesItsNameAndKnowsItsSuperclasses() {
    assertThat(ask(dog, "description")).isEqualTo("Dog");
    assertThat(ask(dog, "copy")).isSameAs(dog);
    assertThat(ask(dog, "isSubclassOfClass:", dog)).isEqualTo(true);
    assertThat(ask(dog, "isSubclassOfClass:", root)).isEqualTo(true);
    assertThat(ask(animal, "isSubclassOfClass:", dog)).isEqualTo(false);
    assertThat(ask(dog, "isSubclassOfClass:", (Object) null)).isEqualTo(false);
    assertUnrecognized(rex, "isSubclassOfClass:", dog);
  }

  @Test
  void copyGoesToCopyWithZoneIfThereIsOne() {
    dog.methods().add("copyWithZone:", Implementation.of(call -> "zone " + call.argument(0)));

    assertThat(ask(rex, "copy")).isEqualTo("zone null");
  }

  @Test
  void introspectionAndKeysSeeThem() {
    assertThat(ask(rex, "respondsToSelector:", "isEqual:")).isEqualTo(true);
    assertThat(ask(rex, "respondsToSelector:", "isSubclassOfClass:")).isEqualTo(false);
    assertThat(ask(dog, "respondsToSelector:", "isSubclassOfClass:")).isEqualTo(true);
    assertThat(ask(dog, "instancesRespondToSelector:", "hash")).isEqualTo(true);
    assertThat(ask(rex, "methodSignatureForSelector:", "hash")).isEqualTo(Signature.of(int.class));
    assertThat(ask(rex, "valueForKey:", "description")).isEqualTo(send(rex, "description"));
    assertThat(runtime.implementationFor(dog, "hash").invoke(runtime.selector("hash"), rex))
        .isEqualTo(send(rex, "hash"));
  }

  @Test
  void anOverrideReachesThemThroughSuper() {
    Object plain = ask(rex, "description");
    dog.methods().add("description", Fixtures.wrapping("dog"));

    assertThat(ask(rex, "description")).isEqualTo("dog(" + plain + ")");
  }

  @Test
  void theyAreListedAndCanBeExchanged() {
    Object plain = ask(rex, "description");
    root.methods().add("loud", Implementation.of(call -> call.sendSelf("loud") + "!"));
    DynMethod description = runtime.findMethod(dog, "description").orElseThrow();
    description.exchangeImplementations(root.methods().find("loud").orElseThrow());

    assertThat(root.methods().list()).contains(description);
    assertThat(root.methods().add("hash", answering(1))).isFalse();
    assertThat(ask(rex, "description")).isEqualTo(plain + "!");
    assertThat(rex).hasToString(plain + "!");
    assertThat(ask("text", "description")).isEqualTo("text");
  }

  @Test
  void anIvarServesItsKey() {
    dog.addLateIvar("_description", String.class).set(rex, "good dog");

    assertThat(ask(rex, "valueForKey:", "description")).isEqualTo("good dog");
  }

  @Test
  void noHookOfForwardingSeesThem() {
    dog.metaclass().methods().add("resolveInstanceMethod:", logging(call -> "resolve"));
    dog.methods().add("forwardingTargetForSelector:", answering(target()));

    assertThat(ask(rex, "isEqual:", rex)).isEqualTo(true);
    assertThat(ask(rex, "hash")).isEqualTo(System.identityHashCode(rex));
    assertThat(ask(rex, "description")).asString().startsWith("<Dog");
    assertThat(log).isEmpty();
  }

  @Test
  void aProxyForwardsThemAndLeavesItsNameFree() {
    DynObject target = target();
    DynClass proxy = define("Proxy", runtime.proxyRoot());
    proxy.methods().add("methodSignatureForSelector:", Implementation.of(call -> {
      Object own = call.proceed();
      return own != null ? own : target.send("methodSignatureForSelector:", call.argument(0));
    }));
    proxy.methods().add("forwardInvocation:", Implementation.of(call -> {
      call.argument(0, Invocation.class).invokeWithTarget(target);
      return null;
    }));
    rex = (DynObject) send(proxy, "new");

    assertTheTargetAnswers();
    assertThat(ask(rex, "isKindOfClass:", target.dynClass())).isEqualTo(true);
    assertThat(ask(rex, "valueForKeyPath:", "hash")).isEqualTo("its hash");
    assertThat(runtime.findClass("Proxy")).containsSame(proxy);
    assertUnrecognized(rex, "nothing");
  }

  @Test
  void javaUsesThemUnlessTheOptionsSayOtherwise() {
    for (JavaSelectors asked : Arrays.asList(null, JavaSelectors.none())) {
      ObjcRuntime objc =
          asked == null ? runtime : ObjcRuntime.create(state.options().withJavaSelectors(asked));
      DynClass coin = objc.draftClass("Coin", objc.root())
          .method("isEqual:", answering(true))
          .method("hash", answering(5))
          .method("description", answering("5c"))
          .register();
      Set<Object> coins = new HashSet<>(List.of(coin.newInstance(), coin.newInstance()));

      assertThat(coins).hasSize(asked == null ? 1 : 2);
      assertThat(coins.toString().equals("[5c]")).isEqualTo(asked == null);
    }
  }

  @Test
  void anOverrideThatAsksJavaAboutItsReceiverGetsJavasOwnAnswer() {
    String label = rex.toString();
    dog.methods().add("description", Implementation.of(call -> "dog " + call.self()));
    dog.methods().add("hash", Implementation.of(call -> call.self().hashCode() ^ 1));
    dog.methods().add("isEqual:", Implementation.of(call -> call.self().equals(call.argument(0))));

    assertThat(ask(rex, "description")).isEqualTo("dog " + label);
    assertThat(rex).hasToString("dog " + label).isNotEqualTo(dog.newInstance());
    assertThat(rex.hashCode()).isEqualTo(System.identityHashCode(rex) ^ 1);
  }

  @Test
  void javaNeitherInitializesAClassNorMindsItsDisposal() {
    dog.metaclass().methods().add("initialize", logging(call -> "initialize"));
    Set<Object> all = new HashSet<>(List.of(rex));
    String label = rex.toString();
    dog.dispose();

    assertThat(all.remove(rex)).isTrue();
    assertThat(rex).hasToString(label);
    assertThat(log).isEmpty();
  }

  @Test
  void theForwarderForwardsTheSelectorThatWasSent() {
    dog.methods().add("fetch:", answering("real"));
    dog.methods().add("forwardInvocation:", Implementation.of(call -> {
      Invocation invocation = call.argument(0, Invocation.class);
      invocation.setResult(invocation.selector() + "" + invocation.argument(0));
      return null;
    }));
    Implementation forwarder = runtime.implementationFor(dog, "nothing");

    assertThat(forwarder.invoke(runtime.selector("fetch:"), rex, "stick")).isEqualTo("fetch:stick");
    dog.methods().replace("fetch:", forwarder);
    assertThat(ask(rex, "fetch:", "ball")).isEqualTo("fetch:ball");
  }

  @Test
  void aNumberThatForwardsToItselfInAnotherBoxHasNoTarget() {
    runtime.bindType(Long.class, animal);
    animal
        .methods()
        .add("forwardingTargetForSelector:", Implementation.of(call -> call.self(Long.class) + 0));

    assertUnrecognized(1_000L, "nothing");
  }

  @Test
  void warmAnswersAboutAClassFollowEveryChange() {
    Protocol pet = Protocol.of("Pet", List.of(), List.of());
    DynClass robot = define("Robot", root);
    Selector bark = runtime.selector("bark");
    Supplier<List<Object>> answers = () -> {
      List<Object> last = null;
      for (int i = 0; i < 80; i++) {
        last = List.of(
            send(rex, "isKindOfClass:", robot),
            send(rex, "conformsToProtocol:", pet),
            send(rex, "respondsToSelector:", bark),
            send(rex, "methodSignatureForSelector:", bark) != null);
      }
      return last;
    };

    assertThat(answers.get()).containsExactly(false, false, false, false);
    animal.setSuperclass(robot);
    assertThat(answers.get()).containsExactly(true, false, false, false);
    runtime.addProtocol(robot, Protocol.of("Dog", List.of(pet), List.of()));
    robot.methods().add("bark", answering("woof"));
    assertThat(answers.get()).containsExactly(true, true, true, true);
    dog.methods().add("class", answering(root));
    animal.methods().undefine("bark");
    assertThat(answers.get()).containsExactly(false, false, false, false);
  }

  @Test
  void aClassWithARootOfItsOwnHasNone() {
    assertUnrecognized(runtime.draftClass("Alone", null).register().newInstance(), "description");
  }
}
