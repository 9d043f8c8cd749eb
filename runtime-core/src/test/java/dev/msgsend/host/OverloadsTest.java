package dev.msgsend.host;

import static dev.msgsend.host.JavaHost.statics;
import static dev.msgsend.host.Sites.send;
import static java.lang.invoke.MethodType.methodType;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.Message;
import dev.msgsend.host.Fixtures.Overloaded;
import dev.msgsend.link.Sender;
import dev.msgsend.objc.ObjcRuntime;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Where it can, a test lets javac make the same call and compares the two choices. */
@ParameterizedClass
@EnumSource(Sites.class)
@SuppressWarnings("UnnecessaryStringBuilder") // They are receivers.
class OverloadsTest {
  private final Overloaded java = new Overloaded();
  private final Integer boxed = 1;

  @Parameter
  Sites sites;

  private ObjcRuntime runtime;

  @BeforeEach
  void open() {
    runtime = sites.openRuntime();
  }

  @Test
  void oneSitePicksJavasOverloadForEachArgumentInTurn() {
    Sender one = Sender.of(runtime.selector("one:"), 1);
    for (int round = 0; round < 200; round++) {
      assertThat(one.send(java, boxed)).isEqualTo(java.one(boxed));
      assertThat(one.send(java, "s")).isEqualTo(java.one("s"));
      assertThat(one.send(java, null)).isEqualTo(java.one(null));
      assertThat(one.send(java, runtime.root())).isEqualTo(java.one(runtime.root()));
    }
  }

  @Test
  void theChoiceStaysRightPastEveryCacheLimit() {
    Sender two = Sender.of(runtime.selector("two::"), 2);
    List<Object> values = new ArrayList<>();
    for (int depth = 1; depth <= 17; depth++) {
      values.add(Array.newInstance(int.class, new int[depth]));
    }
    values.forEach(first -> values.forEach(
        second -> assertThat(two.send(java, first, second)).isEqualTo("Object,Object")));
    Sender one = Sender.of(runtime.selector("one:"), 1);
    values.forEach(value -> assertThat(one.send(java, value)).isEqualTo("Object"));
    assertThat(one.send(java, "s")).isEqualTo("String");
  }

  @Test
  void subtypingBeatsUnboxingWhichBeatsVarargs() {
    assertThat(send(runtime, java, "two::", boxed, "s")).isEqualTo(java.two(boxed, "s"));
    assertThat(send(runtime, java, "two::", boxed, null)).isEqualTo(java.two(boxed, null));
    assertThat(send(runtime, java, "many::", boxed, null)).isEqualTo(java.many(boxed, null));
    assertThat(send(runtime, java, "many::", "a", "b")).isEqualTo(java.many("a", "b"));
    assertThat(send(runtime, java, "number:", boxed)).isEqualTo(java.number(boxed));
    assertThat(send(runtime, java, "number:", 1.5f)).isEqualTo(java.number(1.5f));
    assertThat(send(runtime, java, "number:", 'c')).isEqualTo(java.number('c'));
  }

  @Test
  void aPrimitiveAtTheSiteCountsAsOne() throws Throwable {
    MethodHandle one = typed("one:", int.class);
    MethodHandle two = typed("two::", int.class, Object.class);
    assertThat((Object) one.invoke(java, 1)).isEqualTo(java.one(1));
    assertThat((Object) two.invoke(java, 1, null)).isEqualTo(java.two(1, null));
    assertThat((Object) typed("number:", char.class).invoke(java, 'c')).isEqualTo("long");
    assertThat((Object) typed("append:", int.class).invoke(new StringBuilder(), 65))
        .hasToString("65");
  }

  private MethodHandle typed(String selector, Class<?>... arguments) {
    return Sender.of(Message.of(
            runtime.selector(selector), methodType(Object.class, Object.class, arguments)))
        .handle();
  }

  @Test
  void varargsTakeSeparateArgumentsOrAnArray() {
    assertThat(send(runtime, java, "sum")).isEqualTo(0);
    assertThat(send(runtime, java, "sum:::", 1, 2, 3)).isEqualTo(6);
    Sender sum = Sender.of(runtime.selector("sum:"), 1);
    assertThat(sum.send(java, 4)).isEqualTo(4);
    assertThat(sum.send(java, new int[] {4, 5})).isEqualTo(9);
    assertThat(send(runtime, statics(String.class), "format:::", "%s-%s", 1, null))
        .isEqualTo("1-null");
  }

  @Test
  void aNumberIsNarrowedLastAndOnlyIfItFits() {
    assertThat(send(runtime, "abc", "charAt:", 1L)).isEqualTo('b');
    assertThat(send(runtime, java, "narrow:", 1L)).isEqualTo("int");
    assertThat(send(runtime, new StringBuilder("ac"), "insert::", 1L, "b")).hasToString("abc");
    assertThatThrownBy(() -> send(runtime, "abc", "charAt:", 1L << 40))
        .isInstanceOf(ClassCastException.class)
        .hasMessage(
            "argument 0 of -[java.lang.String charAt:] must be int, not Long 1099511627776");
  }

  @Test
  void anAmbiguousCallListsTheCandidatesAndOneCanBeNamed() {
    assertThatThrownBy(() -> send(runtime, java, "cross::", "a", "b"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageEndingWith("is ambiguous for (String, String); name one of "
            + "cross(Object,String), cross(String,Object) in the selector");
    assertThatThrownBy(() -> send(runtime, new StringBuilder(), "append:", (Object) null))
        .hasMessageContainingAll("ambiguous for (nil)", "append(String)", "append(char[])");
    assertThat(send(runtime, java, "cross(Object,String)::", "a", "b")).isEqualTo("Object,String");
    assertThat(send(runtime, java, "cross(java.lang.String, Object)::", "a", "b"))
        .isEqualTo("String,Object");
    assertThat(send(runtime, new ArrayList<>(List.of(5, 0)), "remove(int):", 0)).isEqualTo(5);
    assertThat(send(runtime, statics(StringBuilder.class), "new(String):", "a")).hasToString("a");
  }

  @Test
  void aCallThatNoOverloadTakesListsThemAndLeavesTheSiteWorking() {
    Sender number = Sender.of(runtime.selector("number:"), 1);
    assertThatThrownBy(() -> number.send(java, "x"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageEndingWith("cannot take (String); there is number(double), number(long)");
    assertThat(number.send(java, 1.0)).isEqualTo("double");
  }
}
