package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.Closure;
import dev.msgsend.Signature;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

/** Specializing a body that is ten times as long takes about ten times the memory. */
class CompilerGrowthTest {
  private static final int LINES = 400;

  @Test
  void branches() {
    assertInStep((b, object) -> b.when(
        b.field(object, "next").isNil().not(),
        then -> OpenFixture.add(then, object, "count", then.constant(1L))));
  }

  @Test
  void newValuesThatAreTested() {
    assertInStep((b, object) -> {
      Value next = b.field(object, "next");
      b.setField(next, "next", b.field(next, "next"));
      b.constant("Java").call("length");
    });
  }

  private static void assertInStep(BiConsumer<Body, Value> line) {
    bytes(LINES, line);
    assertThat(bytes(10 * LINES, line)).isLessThan(15 * bytes(LINES, line));
  }

  private static long bytes(int lines, BiConsumer<Body, Value> line) {
    OpenFixture fixture = new OpenFixture(HotFixture.options().withCompileThreshold(1));
    var object = fixture.thingWith("count", 0L);
    object.setField("next", object);
    Closure code = fixture.compiler.function("long", Signature.objects(1), b -> {
      for (int i = 0; i < lines; i++) {
        line.accept(b, b.argument(0));
      }
      b.answer(b.nil());
    });
    long most = 0;
    for (int call = 0; call < 60; call++) {
      most = Math.max(most, Garbage.madeBy(() -> code.call(object)));
    }
    assertThat(fixture.report("long").tier()).isEqualTo("specialized");
    return most;
  }
}
