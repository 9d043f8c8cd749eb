package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.msgsend.Closure;
import dev.msgsend.DynRuntime;
import dev.msgsend.Policy;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.codegen.StopScope.Limit;
import dev.msgsend.codegen.StopScope.Stopped;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ScopeLimitsTest {
  private static final Duration LONG = Duration.ofSeconds(Long.MAX_VALUE);

  private final DynRuntime runtime = new DynRuntime(new Policy() {}, RuntimeOptions.defaults());
  private final Closure hoard = BodyCompiler.of(runtime).script(body -> {
    body.loop((round, loop) ->
        round.setGlobal("kept", round.constant("x").call("repeat", round.constant(1000))));
    body.answer(body.nil());
  });

  @Test
  void theLimitThatIsPassedIsNamed() {
    try (StopScope scope =
        StopScope.open(runtime).limitTime(Duration.ofMillis(10)).limitAllocation(Long.MAX_VALUE)) {
      assertThat(catchThrowableOfType(Stopped.class, hoard::call))
          .hasMessage("the guest passed its time limit");
      assertThat(scope.passedLimit()).contains(Limit.TIME);
    }
    try (StopScope scope = StopScope.open(runtime).limitTime(LONG).limitAllocation(1 << 20)) {
      assertThat(catchThrowableOfType(Stopped.class, hoard::call).limit())
          .contains(Limit.ALLOCATION);
      scope.stop();
      assertThat(scope.passedLimit()).contains(Limit.ALLOCATION);
    }
  }

  @Test
  void anOuterLimitCountsWhatIsDoneInAnInnerScope() {
    try (StopScope outer = StopScope.open(runtime).limitAllocation(8 << 20);
        StopScope inner = StopScope.open(runtime).limitTime(LONG)) {
      assertThat(catchThrowableOfType(Stopped.class, hoard::call).limit())
          .contains(Limit.ALLOCATION);
      assertThat(outer.isStopped()).isTrue();
      assertThat(inner.passedLimit()).isEmpty();
    }
  }

  @Test
  void theTimerEndsWithTheLastScope() throws InterruptedException {
    StopScope scope = StopScope.open(runtime).limitTime(LONG).limitAllocation(Long.MAX_VALUE);
    Thread timer = Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().equals("msgsend limits"))
        .findAny()
        .orElseThrow();
    assertThat(timer.isDaemon()).isTrue();
    scope.close();
    timer.join();
    assertThat(scope.isStopped()).isFalse();
    assertThatIllegalStateException().isThrownBy(() -> scope.limitTime(LONG));
  }

  @Test
  void aLimitMustBePositive() {
    try (StopScope scope = StopScope.open(runtime)) {
      assertThatIllegalArgumentException().isThrownBy(() -> scope.limitTime(Duration.ZERO));
      assertThatIllegalArgumentException().isThrownBy(() -> scope.limitAllocation(-1));
    }
  }
}
