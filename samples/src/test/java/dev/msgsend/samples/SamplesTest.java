package dev.msgsend.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.DynClass;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.samples.lox.LoxEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
        "java-patch",
        "ruby-model",
        "python-model",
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

  @ParameterizedTest
  @MethodSource(States.ALL)
  void theRubyModelHoldsInEveryTierAndSiteState(RuntimeOptions options) throws IOException {
    RubyModel ruby = new RubyModel(options);
    List<String> expected = expected("ruby-model");
    for (int round = 0; round < ROUNDS; round++) {
      assertThat(ruby.evaluate()).isEqualTo(expected.subList(0, expected.size() - 2));
    }
    ruby.reopenDog();
    assertThat(ruby.evaluate())
        .startsWith("Dog.new.speak => grr!", "Robot.new.speak => beep, please");
  }

  @ParameterizedTest
  @MethodSource(States.ALL)
  void theLoxModelHoldsInEveryTierAndSiteState(RuntimeOptions options) throws IOException {
    LoxEngine lox = LoxModel.load(options);
    List<String> expected = expected("lox-model");
    for (int round = 0; round < ROUNDS; round++) {
      assertThat(LoxModel.evaluate(lox)).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @MethodSource(States.ALL)
  void thePythonModelHoldsInEveryTierAndSiteState(RuntimeOptions options) throws IOException {
    PythonModel python = new PythonModel(options);
    List<String> expected = expected("python-model");
    for (int round = 0; round < ROUNDS; round++) {
      assertThat(python.evaluate()).isEqualTo(expected);
    }
  }

  @Test
  void pythonKeepsTheOrderOfEveryBaseOrRefusesTheClass() {
    PythonModel python = new PythonModel(RuntimeOptions.defaults());
    DynClass x = python.defineClass("X");
    DynClass y = python.defineClass("Y");
    DynClass z = python.defineClass("Z");
    DynClass xy = python.defineClass("XY", x, y);
    assertThat(python.defineClass("C", xy, python.defineClass("ZX", z, x)).ancestors())
        .hasToString("[C, XY, ZX, Z, X, Y, object]");
    assertThatThrownBy(() -> python.defineClass("D", xy, python.defineClass("YX", y, x)))
        .hasMessageContaining("no consistent method resolution order");
  }

  private static List<String> expected(String name) throws IOException {
    return Files.readAllLines(Path.of("src/test/resources/output", name + ".txt"));
  }
}
