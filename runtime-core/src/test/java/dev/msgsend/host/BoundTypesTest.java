package dev.msgsend.host;

import static dev.msgsend.host.Sites.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.Call;
import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.Implementation;
import dev.msgsend.UnrecognizedSelectorException;
import dev.msgsend.objc.ObjcRuntime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Java's members stand behind the methods of the class that their type is bound to. */
@ParameterizedClass
@EnumSource(Sites.class)
class BoundTypesTest {
  private final ObjcRuntime runtime;
  private final DynClass bag;
  private final List<Object> list = new ArrayList<>(List.of("a", "b"));

  BoundTypesTest(Sites sites) {
    runtime = sites.closedRuntime();
    bag = runtime.draftClass("Bag", runtime.root()).register();
    runtime.bindType(Collection.class, bag);
  }

  @Test
  void aSuperSendReachesTheMemberOfEachReceiverUnderTheRulesOfTheDay() {
    bag.methods().add("size", Implementation.of(call -> 10 * (int) call.proceed()));
    assertThatThrownBy(() -> send(runtime, list, "size"))
        .isInstanceOf(UnrecognizedSelectorException.class);

    JavaHost.enable(runtime, member -> true);
    assertThat(List.of(send(runtime, list, "size"), send(runtime, Set.of(1), "size")))
        .containsExactly(20, 10);
    assertThatThrownBy(() -> send(runtime, bag.newInstance(), "size"))
        .isInstanceOf(UnrecognizedSelectorException.class);

    JavaHost.enable(runtime, member -> false);
    assertThatThrownBy(() -> send(runtime, list, "size")).isInstanceOf(SecurityException.class);
  }

  @Test
  void aSuperSendChoosesAmongOverloadsUnlessASuperclassUndefinesThem() {
    JavaHost.enable(runtime, member -> true);
    bag.methods().add("remove:", Implementation.of(Call::proceed));
    assertThat(send(runtime, list, "remove:", "a")).isEqualTo(true);
    runtime.root().methods().undefine("remove:");
    assertThatThrownBy(() -> send(runtime, list, "remove:", "b"))
        .isInstanceOf(UnrecognizedSelectorException.class);
  }

  @Test
  void aMemberCanBeAliasedAndExchanged() {
    assertThat(JavaHost.findMethod(bag, "size")).isEmpty();
    JavaHost.enable(runtime, member -> !member.name().equals("clear"));
    assertThat(JavaHost.findMethod(bag, "clear")).isEmpty();

    DynMethod size = runtime.findMethod(bag, "size").orElseThrow();
    bag.methods().add("count", size.implementation());
    bag.methods().add("my_size", Implementation.of(call -> 1 + (int) call.sendSelf("my_size")));
    assertThat(send(runtime, list, "size")).isEqualTo(2);
    size.exchangeImplementations(bag.methods().find("my_size").orElseThrow());
    assertThat(List.of(send(runtime, list, "size"), send(runtime, list, "count")))
        .containsExactly(3, 2);
  }

  @Test
  void anArgumentThatTheSelectorHasNoColonForReachesNoOtherMember() {
    JavaHost.enable(runtime, member -> true);
    StringBuilder text = new StringBuilder("kept");
    assertThatThrownBy(() -> send(runtime, text, "length", 0))
        .isInstanceOf(UnrecognizedSelectorException.class);
    runtime.bindType(StringBuilder.class, bag);
    assertThat(send(runtime, text, "performSelector:withObject:", "length", 0)).isEqualTo(4);
    assertThat(text).hasToString("kept");
    assertThat(send(runtime, "%s%s", "formatted:", 1, 2)).isEqualTo("12");
  }
}
