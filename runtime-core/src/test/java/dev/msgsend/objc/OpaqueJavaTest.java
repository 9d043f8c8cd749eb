package dev.msgsend.objc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.host.JavaHost;
import dev.msgsend.testing.Fixtures;
import dev.msgsend.testing.InEveryState;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a program can do to Java objects before any member is allowed. */
public class OpaqueJavaTest extends InEveryState {
  public record Login(String password) {}

  private final Login login = new Login("secret");
  private final Map<String, Object> map = new HashMap<>(Map.of("n", 1));

  @Test
  void anObjectHasOnlyItsIdentityUntilItsMethodsAreAllowed() {
    runtime.bindType(Login.class, animal);
    assertThat((String) ask(login, "description")).matches("<.*Login: 0x\\p{XDigit}+>");
    assertThat(ask(login, "isEqual:", new Login("secret"))).isEqualTo(false);
    assertThat(ask(login, "isEqual:", login)).isEqualTo(true);
    assertThat(ask(login, "hash")).isEqualTo(System.identityHashCode(login));

    JavaHost.enable(runtime, member -> member.type() == Login.class);
    assertThat(ask(login, "description")).isEqualTo("Login[password=secret]");
    assertThat(ask(login, "isEqual:", new Login("secret"))).isEqualTo(true);
  }

  @Test
  void aContainerIsDescribedByItsElements() {
    dog.methods().add("description", Fixtures.answering("a dog"));
    List<Object> list = new ArrayList<>(List.of("text", new int[] {1, 2}, dog.newInstance(), map));
    list.add(null);
    list.add(list);
    assertThat(ask(list, "description")).isEqualTo("[text, [1, 2], a dog, {n=1}, nil, [...]]");
    assertThat((String) ask(Map.of(login, List.of(login)), "description"))
        .contains("Login: 0x")
        .doesNotContain("secret");
  }

  @Test
  void anOperatorDoesNotCompareOpaqueObjects() {
    List<LocalDate> days = List.of(LocalDate.MIN, LocalDate.MAX);
    assertThatThrownBy(() -> send(days, "valueForKeyPath:", "@max.self"))
        .isInstanceOf(SecurityException.class);
    assertThat(ask(List.of("a", "b"), "valueForKeyPath:", "@max.self")).isEqualTo("b");
  }

  @Test
  void aMapCanBeReadButNotWrittenOnAnyRoute() {
    assertThat(ask(map, "valueForKey:", "n")).isEqualTo(1);
    for (Object value : new Object[] {2, null, dog.newInstance()}) {
      for (Object receiver : List.of(map, List.of(map))) {
        assertThatThrownBy(() -> send(receiver, "setValue:forKey:", value, "n"))
            .isInstanceOf(SecurityException.class);
      }
    }
    assertThatThrownBy(() -> send(Map.of("inner", map), "setValue:forKeyPath:", 2, "inner.n"))
        .hasMessageStartingWith("java.util.HashMap.put is out of reach");
    assertThat(map).isEqualTo(Map.of("n", 1));
  }

  @Test
  void bindingItsTypeOpensAMapToWrites() {
    runtime.bindType(Map.class, animal);
    send(map, "setValue:forKey:", 2, "n");
    assertThat(map).containsEntry("n", 2);
  }
}
