package dev.msgsend.objc;

import static dev.msgsend.testing.Fixtures.answering;
import static dev.msgsend.testing.Fixtures.define;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.testing.InEveryState;
import org.junit.jupiter.api.Test;

class ShapedSendsTest extends InEveryState {
  private String withBlock(String selector) {
    return runtime.selector(selector).withBlock().spelling();
  }

  @Test
  void aBlockIsDroppedWhateverAnswers() {
    DynObject rex = (DynObject) send(dog, withBlock("new"), "block");
    runtime.addProperty(dog, Property.stored("age", int.class));
    runtime.observe(rex, "age", change -> log.add(change.toString()));
    DynClass proxy = define("Proxy", root);
    proxy.methods().add("forwardingTargetForSelector:", answering(rex));

    send(rex, withBlock("setAge:"), 3, "block");

    assertThat(log).containsExactly("age: 0 -> 3");
    assertThat(ask(rex, withBlock("isEqual:"), rex, "block")).isEqualTo(true);
    assertThat(ask(proxy.newInstance(), withBlock("age"), "block")).isEqualTo(3);
  }

  @Test
  void aResolverIsAskedForThePlainSelector() {
    dog.metaclass().methods().add("resolveInstanceMethod:", Implementation.of(call -> {
      log.add(call.argument(0).toString());
      return dog.methods().add("sit", answering("sat"));
    }));

    assertThat(ask(dog.newInstance(), withBlock("sit"), "block")).isEqualTo("sat");
    assertThat(log).containsExactly("sit");
  }

  @Test
  void aNamedArgumentIsRefusedUnlessTheReceiverIsNil() {
    String named = runtime.selector("roll").withNames("seed").spelling();

    assertThatThrownBy(() -> send(dog.newInstance(), named, 1))
        .hasMessage("-[Dog roll(seed:)]: an Objective-C method takes no named arguments");
    assertThat(ask(null, named, 1)).isNull();
  }
}
