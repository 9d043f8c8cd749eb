package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.Closure;
import dev.msgsend.DynArray;
import dev.msgsend.Signature;
import org.junit.jupiter.api.Test;

/** A helper that has met every kind of value, inlined in a caller that has met one. */
class SharedHelpersTest extends HotFixture {
  private final Closure next;

  SharedHelpersTest() {
    ListPrimitives.install(root);
    Closure first = compiler.function(
        "first", Signature.objects(1), b -> b.answer(b.send(b.argument(0), "at:", b.constant(0L))));
    repeat(() -> {
      first.call(DynArray.of("text"));
      first.call(DynArray.of(1000L));
    });
    next = function(
        Signature.objects(1),
        b -> b.send(b.callClosure(b.constant(first), b.argument(0)), "+", b.constant(1L)));
    repeat(() -> assertThat(next.call(DynArray.of(1000L))).isEqualTo(1001L));
  }

  @Test
  void theCallerGetsABareNumber() {
    assertThat(report("f").inlined()).containsExactly("first");
    assertThat(report("f").remarks()).isEmpty();
    assertThat(report("f").versions()).isEqualTo(1);
  }

  @Test
  void theCallerSettlesOnceItMeetsOtherKinds() {
    for (int i = 0; i < 100 * THRESHOLD; i++) {
      assertThat(next.call(DynArray.of(1000L))).isEqualTo(1001L);
      assertThat(next.call(DynArray.of(0.5))).isEqualTo(1.5);
      assertThat(next.call(DynArray.of("a"))).isEqualTo("a1");
    }
    assertThat(report("f").tier()).isEqualTo("specialized");
    assertThat(report("f").versions()).isLessThan(4);
  }
}
