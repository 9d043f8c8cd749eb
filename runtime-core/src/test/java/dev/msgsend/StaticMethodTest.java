package dev.msgsend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.msgsend.objc.ObjcRuntime;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A static Java method as an implementation. */
class StaticMethodTest {
  static String repeat(Object self, MethodContext context, int count) {
    return context.selector().name().repeat(count);
  }

  static void overloaded(Object self) {}

  static void overloaded(Object self, int count) {}

  void notStatic(Object self) {}

  static void noSelf() {}

  @Test
  void itTakesSelfTheContextAndTypedArguments() {
    ObjcRuntime objc = ObjcRuntime.create();
    Implementation code = Implementation.of(MethodHandles.lookup(), "repeat");
    objc.root().methods().add("ha:", code);

    assertThat(code.signature()).isEqualTo(Signature.of(String.class, int.class));
    assertThat(objc.root().newInstance().send("ha:", 2L)).isEqualTo("ha:ha:");
    assertThat(code).isEqualTo(Implementation.of(MethodHandles.lookup(), "repeat"));
  }

  @Test
  void aMistakeIsRefusedAtOnce() {
    for (String name : List.of("missing", "overloaded", "notStatic", "noSelf")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Implementation.of(MethodHandles.lookup(), name));
    }
    Lookup stranger = MethodHandles.publicLookup().in(StaticMethodTest.class);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Implementation.of(stranger, "repeat"))
        .withMessageContaining("MethodHandles.lookup()");
  }
}
