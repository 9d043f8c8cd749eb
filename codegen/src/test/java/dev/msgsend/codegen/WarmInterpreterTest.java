package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.Closure;
import dev.msgsend.Implementation;
import dev.msgsend.Signature;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An interpreted site that has long run one variant still notices whatever changes. */
class WarmInterpreterTest {
  private final HotFixture fixture =
      new HotFixture(HotFixture.options().withCompileThreshold(Integer.MAX_VALUE));
  private final Closure add =
      fixture.function(Signature.objects(2), b -> b.send(b.argument(0), "+", b.argument(1)));

  @BeforeEach
  void addManyLongs() {
    for (long i = 0; i < 200; i++) {
      assertThat(add.call(i, 1L)).isEqualTo(i + 1);
    }
    assertThat(fixture.generalAdditions).hasValue(0);
  }

  @Test
  void anotherMethod() {
    fixture
        .runtime
        .classOf(1L)
        .methods()
        .add("+", Implementation.of(Signature.objects(1), call -> "overridden"));
    assertThat(add.call(1L, 1L)).isEqualTo("overridden");
  }

  @Test
  void aVariantThatDeclines() {
    assertThat(add.call(Long.MAX_VALUE, 1L)).isEqualTo(0x1p63);
    assertThat(fixture.generalAdditions).hasValue(1);
    assertThat(add.call(1L, 1L)).isEqualTo(2L);
  }

  @Test
  void anotherArgument() {
    assertThat(add.call(1L, 0.5)).isEqualTo(1.5);
    assertThat(add.call(1L, null)).isEqualTo("1null");
  }

  @Test
  void anotherReceiver() {
    assertThat(add.call("a", 1L)).isEqualTo("a1");
  }
}
