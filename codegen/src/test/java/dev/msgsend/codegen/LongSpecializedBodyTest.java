package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.msgsend.Closure;
import dev.msgsend.Signature;
import org.junit.jupiter.api.Test;

/** A body that is specialized though its code needs several JVM methods. */
class LongSpecializedBodyTest extends OpenFixture {
  private static final int LINES = 400;

  /** Line {@code n} adds {@code n} to the count, and line 300 first adds the argument's step. */
  private final Closure code = compiler
      .sourceFile("long.py")
      .function("long", Signature.objects(1), b -> {
        for (int line = 1; line <= LINES; line++) {
          b.line(line);
          if (line == 300) {
            add(b, b.argument(0), "count", b.field(b.argument(0), "step"));
            b.callClosure(b.field(b.argument(0), "check"));
          }
          add(b, b.argument(0), "count", b.constant((long) line));
        }
        b.answer(b.field(b.argument(0), "count"));
      });

  private final Closure check = compiler.lazy().function("check", Signature.objects(0), b -> {
    b.constant(log).call("get", b.constant(0));
    b.answer(b.nil());
  });

  LongSpecializedBodyTest() {
    super(options());
    log.add("present");
    // A long body waits up to fifty times the threshold.
    for (int call = 0; call < 60 * THRESHOLD; call++) {
      assertThat(count(0L)).isEqualTo(LINES * (LINES + 1L) / 2);
    }
  }

  private Object count(Object step) {
    return code.call(thingWith("count", 0L, "step", step, "check", check));
  }

  @Test
  void anExitFromALatePartRepeatsNothing() {
    assertThat(report("long").tier()).isEqualTo("specialized");
    assertThat(count(0.5)).isEqualTo(LINES * (LINES + 1) / 2 + 0.5);
    assertThat(report("long").exits()).endsWith("long (long.py:300): a value of another kind");
  }

  @Test
  void aTraceHasTheBodyOnceAndAtItsLine() {
    log.clear();
    assertThat(GuestFrame.of(catchThrowable(() -> count(0L))))
        .map(GuestFrame::toString)
        .containsExactly("check", "long (long.py:300)");
    assertThat(report("long").tier()).isEqualTo("specialized");
  }
}
