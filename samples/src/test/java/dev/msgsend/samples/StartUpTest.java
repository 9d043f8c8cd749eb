package dev.msgsend.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Start-up is mostly the loading of classes, so these tests read which ones a fresh JVM loads. */
class StartUpTest {
  @Test
  void aSomProgramNeedsNeitherPicocliNorRegularExpressions() throws Exception {
    assertThat(classesLoadedBy("som", "Hello.som"))
        .contains("dev.msgsend.samples.som.Parser")
        .filteredOn(name -> name.startsWith("picocli.") || name.startsWith("java.util.regex."))
        .isEmpty();
  }

  @Test
  void aLoxProgramThatNeverGetsHotNeedsNeitherPicocliNorAsm() throws Exception {
    assertThat(classesLoadedBy("lox", "src/test/lox/values.lox"))
        .contains("dev.msgsend.samples.lox.Parser")
        .filteredOn(name -> name.startsWith("picocli.") || name.startsWith("org.objectweb."))
        .isEmpty();
  }

  @Test
  void aSampleThatIsNotRunBuildsNothing() throws Exception {
    assertThat(classesLoadedBy("--help"))
        .contains("picocli.CommandLine")
        .filteredOn(
            name -> name.matches("(org.objectweb.asm|net.bytebuddy|dev.msgsend.agent)\\..*"))
        .isEmpty();
  }

  private static List<String> classesLoadedBy(String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-Xlog:class+load::none",
        "-cp",
        System.getProperty("java.class.path"),
        Main.class.getName()));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String log = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).isZero();
    return log.lines()
        .filter(line -> line.contains(" source: "))
        .map(line -> line.substring(0, line.indexOf(' ')))
        .toList();
  }
}
