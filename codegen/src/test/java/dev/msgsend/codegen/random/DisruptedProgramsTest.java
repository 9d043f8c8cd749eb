package dev.msgsend.codegen.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.codegen.Tier;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * See {@link Disruptions}. Each test also counts its disruptions, since none would pass as well.
 */
class DisruptedProgramsTest {
  private int disruptions;

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "EAGER")
  void aStopLandsWhereItDoesInEagerCode(Tier tier) {
    Search.run("stops" + tier, 8, (seed, programs) -> {
      List<String> outcomes = new Disruptions(Setup.of(tier), programs).stops();
      assertThat(outcomes).isEqualTo(new Disruptions(Setup.of(Tier.EAGER), programs).stops());
      disruptions +=
          (int) outcomes.stream().filter(each -> each.startsWith("Stopped")).count();
    });

    assertThat(disruptions).isGreaterThan(10);
  }

  @ParameterizedTest
  @EnumSource
  void anOverflowSkipsNoCleanUpAndLeavesNoHomeLive(Tier tier) {
    // The JIT may shrink the frames after the stack has been measured, so that little overflows.
    for (int pass = 0; pass < 8 && disruptions <= 20; pass++) {
      Search.run("overflows" + tier, 3, (seed, programs) -> {
        // A class whose initializer overflows is lost to all later tests, so these come first.
        new Disruptions(Setup.of(tier), programs).stops();
        disruptions += new Disruptions(Setup.of(tier), programs)
            .overflows(Trial.WILD.get(seed % Trial.WILD.size()));
      });
    }

    assertThat(disruptions).isGreaterThan(20);
  }

  @ParameterizedTest
  @EnumSource
  void noDeadValueIsHeld(Tier tier) {
    // The JVM holds the dead variables of compiled code while that runs, until the JIT has seen it.
    boolean whileRunning = tier == Tier.INTERPRETED;
    Search.run(
        "garbage" + tier,
        whileRunning ? 20 : 4,
        (seed, programs) -> disruptions +=
            new Disruptions(Setup.of(tier), programs).collects(whileRunning ? seed % 11 : -1)
                ? 1
                : 0);

    assertThat(disruptions).isGreaterThan(1);
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"EAGER", "SPLIT"})
  void aToolThatComesAndGoesChangesNothing(Tier tier) {
    Search.run("tools" + tier, 3, (seed, programs) -> {
      Disruptions watched = new Disruptions(Setup.of(tier), programs);
      assertThat(watched.watched(true))
          .isEqualTo(new Disruptions(Setup.of(Tier.INTERPRETED), programs).watched(false));
      disruptions += watched.variablesRead;
    });

    assertThat(disruptions).isGreaterThan(10);
  }
}
