package dev.msgsend.samples.som;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.RuntimeOptions;
import dev.msgsend.samples.Run;
import dev.msgsend.samples.scenario.ScenarioCommand;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import picocli.CommandLine;

/** Runs SOM programs for the tests. */
final class Som {
  static final String SITE_STATES = "dev.msgsend.samples.som.Som#siteStates";

  private Som() {}

  static Stream<Named<RuntimeOptions>> siteStates() {
    return ScenarioCommand.siteStates().entrySet().stream()
        .map(state -> Named.of(state.getKey(), state.getValue()));
  }

  static Run run(RuntimeOptions options, String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status = new CommandLine(new SomCommand(options))
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err))
        .execute(arguments);
    return new Run(status, out.toString(), err.toString());
  }

  /** Saves each class in a file named after it, and gives the first one's path. */
  static String save(Path folder, String... classes) throws IOException {
    for (String source : classes) {
      Files.writeString(fileOf(folder, source), source);
    }
    return fileOf(folder, classes[0]).toString();
  }

  static List<String> output(Run run) {
    assertThat(run.err()).isEmpty();
    assertThat(run.status()).isZero();
    return run.out().lines().toList();
  }

  private static Path fileOf(Path folder, String source) {
    return folder.resolve(source.substring(0, source.indexOf(' ')) + ".som");
  }
}
