package dev.msgsend.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.samples.scenario.ScenarioCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SamplesTest {
  /** Enough to link every site, and to give megamorphic ones their thunks. */
  private static final int ROUNDS = 300;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tour",
        "forwarding",
        "metaclasses",
        "swizzle",
        "kvo",
        "introspect",
        "undo",
        "interop",
        "ruby-model",
        "lox-model"
      })
  void eachSamplePrintsItsStory(String name) throws IOException {
    Run run = Run.of(name);
    assertThat(run.out().replaceAll("0x[0-9a-f]+", "0x...").lines())
        .containsExactlyElementsOf(expected(name));
    assertThat(run.err()).isEmpty();
    assertThat(run.status()).isZero();
  }

  @Test
  void withNoNameTheTourRuns() throws IOException {
    assertThat(Run.of().out().lines()).containsExactlyElementsOf(expected("tour"));
  }

  @Test
  void helpListsTheSamples() {
    assertThat(Run.of("--help").out())
        .contains("forwarding", "metaclasses", "scenario", "ruby-model");
  }

  @Test
  void anUnknownSampleIsRefused() {
    Run run = Run.of("fowarding");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("fowarding").doesNotContain("\tat ");
  }

  static Set<String> states() {
    return ScenarioCommand.siteStates().keySet();
  }

  @ParameterizedTest
  @MethodSource("states")
  void theRubyModelHoldsInEverySiteState(String state) throws IOException {
    RubyModel ruby = new RubyModel(ScenarioCommand.siteStates().get(state));
    List<String> expected = expected("ruby-model");
    for (int round = 0; round < ROUNDS; round++) {
      assertThat(ruby.evaluate()).isEqualTo(expected.subList(0, expected.size() - 2));
    }
    ruby.reopenDog();
    assertThat(ruby.evaluate())
        .startsWith("Dog.new.speak => grr!", "Robot.new.speak => beep, please");
  }

  @ParameterizedTest
  @MethodSource("states")
  void theLoxModelHoldsInEverySiteState(String state) throws IOException {
    LoxModel lox = new LoxModel(ScenarioCommand.siteStates().get(state));
    List<String> expected = expected("lox-model");
    for (int round = 0; round < ROUNDS; round++) {
      assertThat(lox.evaluate()).isEqualTo(expected);
    }
  }

  private static List<String> expected(String name) throws IOException {
    return Files.readAllLines(Path.of("src/test/resources/output", name + ".txt"));
  }
}
