package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.DynRuntime;
import dev.msgsend.RuntimeOptions;
import org.junit.jupiter.api.Test;

class RehearsalTest {
  @Test
  void itGetsAsFarAsSpecializedCode() {
    DynRuntime runtime = Rehearsal.play(RuntimeOptions.defaults().withSiteTracking(true));

    assertThat(BodyReport.of(runtime)).anySatisfy(report -> {
      assertThat(report.tier()).isEqualTo("specialized");
      assertThat(report.inlined()).isNotEmpty();
    });
  }
}
