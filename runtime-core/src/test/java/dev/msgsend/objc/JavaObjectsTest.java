package dev.msgsend.objc;

import static dev.msgsend.testing.Fixtures.answering;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.Signature;
import dev.msgsend.host.JavaHost;
import dev.msgsend.testing.InEveryState;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the root's methods see of plain Java objects. */
public class JavaObjectsTest extends InEveryState {
  public static final class Bean {
    public final int id = 7;
    public String label = "none";
    private int size = 1;

    public int getSize() {
      return size;
    }

    public void setSize(int newSize) {
      size = newSize;
    }

    public String getSecret() {
      return "secret";
    }

    public String getDescription() {
      return "a bean";
    }

    public long add(int one, long other) {
      return one + other;
    }
  }

  private final Bean bean = new Bean();

  @BeforeEach
  void allowAllButTheSecret() {
    JavaHost.enable(runtime, member -> !member.name().equals("getSecret"));
  }

  private void assertIntrospectionSeesTheAllowedMembers() {
    for (String selector : List.of("size", "setSize:", "add:to:", "label:", "id", "valueForKey:")) {
      assertThat(ask(bean, "respondsToSelector:", selector)).as(selector).isEqualTo(true);
    }
    for (String selector : List.of("secret", "getSecret", "add:", "id:", "nothing")) {
      assertThat(ask(bean, "respondsToSelector:", selector)).as(selector).isEqualTo(false);
      assertThat(ask(bean, "methodSignatureForSelector:", selector))
          .as(selector)
          .isNull();
    }
    assertThat(ask(bean, "methodSignatureForSelector:", "add:to:"))
        .isEqualTo(Signature.of(long.class, int.class, long.class));
  }

  @Test
  void introspectionSeesTheAllowedMembersWhetherOrNotTheTypeIsBound() {
    assertIntrospectionSeesTheAllowedMembers();
    assertThat(ask(JavaHost.statics(Math.class), "respondsToSelector:", "abs:")).isEqualTo(true);
    runtime.bindType(Bean.class, animal);
    assertIntrospectionSeesTheAllowedMembers();

    JavaHost.enable(runtime, member -> false);
    assertThat(ask(bean, "respondsToSelector:", "size")).isEqualTo(false);
  }

  @Test
  void aProxyForwardsInvocationsToAJavaTarget() {
    dog.methods()
        .add(
            "methodSignatureForSelector:",
            Implementation.of(
                call -> runtime.send(bean, "methodSignatureForSelector:", call.argument(0))));
    dog.methods().add("forwardInvocation:", Implementation.of(call -> {
      call.argument(0, Invocation.class).invokeWithTarget(bean);
      return null;
    }));
    dog.setSuperclass(runtime.proxyRoot());
    DynObject proxy = dog.newInstance();

    send(proxy, "setSize:", 5);
    assertThat(ask(proxy, "size")).isEqualTo(5);
    assertThat(ask(proxy, "add:to:", 1, 2)).isEqualTo(3L);
    assertThat(ask(proxy, "description")).isEqualTo("a bean");
    assertUnrecognized(proxy, "secret");
  }

  @Test
  void keysAreTheAllowedAccessorsAndFields() {
    Map<String, Bean> holder = Map.of("bean", bean);
    send(holder, "setValue:forKeyPath:", 4, "bean.size");
    send(bean, "setValue:forKey:", "tag", "label");

    assertThat(ask(holder, "valueForKeyPath:", "bean.size")).isEqualTo(4);
    assertThat(ask(holder, "valueForKeyPath:", "bean.label.length")).isEqualTo(3);
    assertThatThrownBy(() -> send(bean, "valueForKey:", "secret"))
        .isInstanceOf(UndefinedKeyException.class);
    assertThatThrownBy(() -> send(bean, "setValue:forKey:", 1, "id"))
        .isInstanceOf(UndefinedKeyException.class);
    assertThatThrownBy(() -> send(bean, "setValue:forKey:", null, "size"))
        .hasMessageStartingWith("cannot set the key size");
  }

  @Test
  void aMethodThatTakesOneArgumentIsASetterOnlyIfItsKeyCanBeRead() {
    StringBuilder text = new StringBuilder("a");
    for (String key : List.of("append", "equals")) {
      assertThatThrownBy(() -> send(text, "setValue:forKey:", "b", key))
          .isInstanceOf(UndefinedKeyException.class);
    }
    assertThat(text).hasToString("a");

    ByteBuffer buffer = ByteBuffer.allocate(8);
    send(buffer, "setValue:forKey:", 3, "position");
    assertThat(buffer.position()).isEqualTo(3);
  }

  @Test
  void aMemberThatTheBoundClassUndefinesIsHiddenUntilThatIsTakenBack() {
    runtime.bindType(Bean.class, animal);
    assertThat(ask(bean, "respondsToSelector:", "id")).isEqualTo(true);

    animal.methods().undefine("id");
    assertUnrecognized(bean, "id");
    assertThat(ask(bean, "respondsToSelector:", "id")).isEqualTo(false);
    assertThat(ask(bean, "methodSignatureForSelector:", "id")).isNull();
    assertThatThrownBy(() -> send(bean, "valueForKey:", "id"))
        .isInstanceOf(UndefinedKeyException.class);

    animal.methods().remove("id");
    assertThat(ask(bean, "valueForKey:", "id")).isEqualTo(7);
  }

  @Test
  void theClassThatATypeIsBoundToComesBeforeAndAfterItsMembers() {
    runtime.bindType(Bean.class, animal);
    animal.methods().add("size", answering("dynamic"));
    animal.methods().add("valueForUndefinedKey:", answering("undefined"));

    assertThat(ask(bean, "valueForKey:", "size")).isEqualTo("dynamic");
    assertThat(ask(bean, "valueForKey:", "id")).isEqualTo(7);
    assertThat(ask(bean, "valueForKey:", "secret")).isEqualTo("undefined");
  }

  @Test
  void anAllowedMemberOutranksTheRootsMethodButNotTheProgramsOwn() {
    assertThat(ask(bean, "description")).isEqualTo("a bean");
    runtime.bindType(Bean.class, animal);
    assertThat(ask(bean, "description")).isEqualTo("a bean");
    assertThat(ask(bean, "valueForKey:", "description")).isEqualTo("a bean");

    JavaHost.enable(runtime, member -> member.name().equals("toString"));
    assertThat(ask(bean, "description")).asString().contains("Bean@");
    JavaHost.enable(runtime, member -> true);
    animal.methods().add("description", answering("an animal"));
    assertThat(ask(bean, "description")).isEqualTo("an animal");
  }

  @Test
  void theRootsMethodsAreJavasOwnMethods() {
    assertThat(ask(List.of(1), "description")).isEqualTo("[1]");
    assertThat(ask(List.of(1), "isEqual:", List.of(1))).isEqualTo(true);
    assertThat(ask("text", "hash")).isEqualTo("text".hashCode());
    assertThat(ask("text", "copy")).isEqualTo("text");
    assertUnrecognized(bean, "copy");
  }

  @Test
  void theAccessPredicateGovernsMapsCollectionsAndDefaults() {
    Map<String, Integer> map = new HashMap<>(Map.of("n", 1));
    JavaHost.enable(runtime, member -> member.name().equals("get"));

    assertThat(ask(map, "valueForKey:", "n")).isEqualTo(1);
    assertThat(ask(1, "description")).isEqualTo("1");
    assertThatThrownBy(() -> send(map, "setValue:forKey:", 2, "n"))
        .isInstanceOf(SecurityException.class)
        .hasMessageContaining("java.util.HashMap.put");
    assertThatThrownBy(() -> send(List.of(map), "valueForKey:", "n"))
        .isInstanceOf(SecurityException.class);
    assertThatThrownBy(() -> send(map, "description")).isInstanceOf(SecurityException.class);
    assertThat(map).containsEntry("n", 1);
  }
}
