package dev.msgsend.samples.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.samples.Run;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioTest {
  private static final Path CONFORMANCE = Path.of("src/test/conformance");
  private static final String PRELUDE =
      "class A Root => ok\nadd A -foo tag t => YES\nnew a A => ok\n";

  @TempDir
  Path folder;

  @Test
  void everyRecordedScenarioPassesInEverySiteState() {
    Run run = Run.of("scenario", CONFORMANCE.toString());
    assertThat(run.out()).isEqualToIgnoringNewLines("72 passed, 0 failed");
    assertThat(run.status()).isZero();
  }

  @Test
  void aMismatchGivesFileLineExpectedAndActual() throws IOException {
    Run run = run(PRELUDE + "send a foo => wrong\n");
    assertThat(run.out())
        .contains(
            "test.scenario:4: send a foo", "expected: wrong", "actual:   t", "0 passed, 1 failed");
    assertThat(run.status()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "send a foo | expected OP WORD",
        "fly a => ok | there is no operation 'fly'",
        "add A foo tag u => YES | expected add C ±SEL BODY",
        "send b foo => t | no earlier line declares b",
        "send a foo x => t | foo takes 0 arguments, not 1",
        "add A -bar same u => YES | no earlier body has the tag u",
      })
  void aMalformedLineNamesItsFileAndLine(String line, String problem) throws IOException {
    Run run = run(PRELUDE + line);
    assertThat(run.out()).contains("test.scenario:4: malformed line: " + problem);
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void aFileSavedOnWindowsGivesTheSameResult() throws IOException {
    assertThat(run("\uFEFF" + (PRELUDE + "send\ta  foo => t\n").replace("\n", " \r\n"))
            .out())
        .contains("1 passed, 0 failed");
  }

  @Test
  void whatCannotBeReadFailsWithItsCause() throws IOException {
    assertThat(Run.of("scenario", folder.toString()).out())
        .contains("no *.scenario file", "1 failed");
    assertThat(Run.of("scenario", folder.resolve("gone").toString()).out())
        .contains("no such file", "1 failed");
    assertThat(run("# only a comment").out()).contains("no step", "1 failed");
    Path wide = Files.writeString(folder.resolve("wide"), PRELUDE, StandardCharsets.UTF_16);
    assertThat(Run.of("scenario", wide.toString()).out())
        .contains("not saved as UTF-8", "1 failed");
  }

  @Test
  void aFolderGivesItsScenariosInEitherCaseButNoHiddenFile() throws IOException {
    Files.writeString(folder.resolve("one.scenario"), PRELUDE);
    Files.writeString(folder.resolve("TWO.SCENARIO"), PRELUDE);
    Files.write(folder.resolve("._one.scenario"), new byte[] {0, 5, 22, 7, -1});

    assertThat(Run.of("scenario", folder.toString()).out())
        .isEqualToIgnoringNewLines("2 passed, 0 failed");
  }

  @Test
  void mutatedScenariosGiveOnlyTheRunnersOwnMessages() throws IOException {
    List<Path> samples;
    try (Stream<Path> files = Files.list(CONFORMANCE)) {
      samples = files
          .filter(file -> file.getFileName().toString().matches("(?!gen-).*\\.scenario"))
          .sorted()
          .toList();
    }
    Random random = new Random(20);
    for (int round = 0; round < 200; round++) {
      String text = mutate(Files.readString(samples.get(round % samples.size())), random);
      Run run = run(text);
      assertThat(run.err()).as(text).isEmpty();
      assertThat(run.out()).as(text).containsPattern("[01] passed, [01] failed");
    }
  }

  private static String mutate(String text, Random random) {
    List<String> words = new ArrayList<>(List.of(text.split(" ", -1)));
    int at = random.nextInt(words.size());
    String other = words.get(random.nextInt(words.size()));
    switch (random.nextInt(4)) {
      case 0 -> words.remove(at);
      case 1 -> words.add(at, other);
      case 2 -> words.set(at, other);
      default -> words.set(at, words.get(at) + ":-+.\n#é".charAt(random.nextInt(7)));
    }
    return String.join(" ", words);
  }

  private Run run(String text) throws IOException {
    return Run.of(
        "scenario", Files.writeString(folder.resolve("test.scenario"), text).toString());
  }

  @Test
  void aSubclassMayReuseAnIvarNameAndTheRootMayHaveHooks() throws IOException {
    Run run = run("""
        class A Root x => ok
        class B A x => ok
        add A -one get g x => YES
        add A -setOne: set s x => YES
        add B -two get h x => YES
        new b B => ok
        send b setOne: 5 => s:b ; void
        send b one => 5
        send b two => nil
        new a A => ok
        target Root -two b => ok
        send a two => target:a:two ; nil
        observe b one => ok
        setclass b B => hidden(B)
        """);
    assertThat(run.out()).contains("1 passed, 0 failed");
  }
}
