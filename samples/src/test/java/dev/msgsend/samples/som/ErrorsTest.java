package dev.msgsend.samples.som;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.samples.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ErrorsTest {
  @TempDir
  Path folder;

  private List<String> failure(String file) {
    Run run = Run.of("som", file);
    assertThat(run.status()).isOne();
    return run.err().replace(folder + File.separator, "").lines().toList();
  }

  private String main(String statements) throws IOException {
    return Som.save(folder, "Main = ( run = (\n" + statements + "\n) )");
  }

  @ParameterizedTest
  @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
      1 + => Main.som:3:1: expected an expression but found ')'
      1 foo; bar => Main.som:2:6: expected '.' or ')' but found ';'
      ^1. 2 => Main.som:2:5: expected ')' after a return but found '2'
      'open => Main.som:2:1: expected a closing ' for this string
      1 "open => Main.som:2:3: expected a closing " for this comment
      [ :a :a | ] => Main.som:2:7: 'a' is declared twice
      self := 1 => Main.som:2:1: expected a variable but found 'self'
      x := 1 => Main.som:2:1: expected a declared variable or field but found 'x'
      1 / 0 => Main.som:2: division by zero
      1.5 + nil => Main.som:2: expected a number but got nil
      (Array new: 2) at: 3 => Main.som:2: expected an index from 1 to 2 but got 3
      [ 1 ] whileTrue: [ ] => Main.som:2: expected true or false but got 1
      1 perform: #+ => Main.som:2: #+ takes 1 argument but got 0
      Main methods at: 1 put: 2 => Main.som:2: expected a Method or a Primitive but got 2
      [ ] restart => Main.som:2: only a method of Block can restart, by sending restart to self
      nil foo => error: Nil does not understand foo
      self run => Main.som:2: stack overflow: expected the recursion to end
      """)
  void aMistakeIsReportedInTheProgramsTerms(String statements, String message) throws IOException {
    assertThat(failure(main(statements)))
        .startsWith(message)
        .noneMatch(line -> line.contains(".java"));
  }

  @Test
  void aClassThatCannotBeLoadedSaysWhy() throws IOException {
    assertThat(failure(folder.resolve("Gone.som").toString()))
        .containsExactly("Gone.som: no such file");
    assertThat(failure(Som.save(folder, "A = B ()", "B = A ()")))
        .containsExactly("B.som:1:5: A inherits from itself");
    assertThat(failure(Som.save(folder, "C = Gone ()")))
        .containsExactly("C.som:1:5: the superclass Gone is not on the class path");
    assertThat(failure(Files.writeString(folder.resolve("D.som"), "E = ()").toString()))
        .containsExactly("D.som:1:1: expected the class D, as the file is named, but found E");
    assertThat(failure(Files.writeString(folder.resolve("F.som"), "\"é\" F = ()", ISO_8859_1)
            .toString()))
        .containsExactly("F.som: it is not saved as UTF-8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void lineEndsAndAByteOrderMarkChangeNothing(String end) throws IOException {
    String source = "\uFEFFMain = ( run = (\n'é\n❤' length println.\n1 / 0 ) )".replace("\n", end);
    Run run =
        Run.of("som", Files.writeString(folder.resolve("Main.som"), source).toString());
    assertThat(run.out().lines()).containsExactly("3");
    assertThat(run.err()).contains("Main.som:4: division by zero");
  }

  @ParameterizedTest
  @ValueSource(strings = {".SOM", ".Som"})
  void theSuffixMayBeInCapitals(String suffix) throws IOException {
    Files.writeString(folder.resolve("Lib.SOM"), "Lib = ( ---- zero = ( ^0 ) )");
    Path main =
        Files.writeString(folder.resolve("Main" + suffix), "Main = ( run = (\n1 / Lib zero ) )");
    assertThat(failure(main.toString())).startsWith("Main" + suffix + ":2: division by zero");
  }

  @Test
  void aFileNamedLikeAKernelClassReplacesItOnlyFromTheClassPath() throws IOException {
    String stray = Som.save(folder, "Double = ( sqrt = ( ^'mine' ) )");
    String main = main("4.0 sqrt println");

    assertThat(Som.output(Run.of("som", main))).containsExactly("2.0");
    assertThat(Som.output(Run.of("som", "-cp", folder.toString(), main))).containsExactly("mine");
    assertThat(failure(stray))
        .containsExactly(
            "Double.som: expected another name, since Double is a class of the kernel");
  }

  @Test
  void everyClassOfTheKernelIsKnownAsOne() throws Exception {
    try (var files = Files.list(Path.of(ClassPath.class.getResource("kernel").toURI()))) {
      assertThat(files.map(file -> file.getFileName().toString().replace(".som", "")))
          .containsExactlyInAnyOrderElementsOf(ClassPath.KERNEL);
    }
  }

  @Test
  void aMistakeIsFoundInAMethodThatNeverRuns() throws IOException {
    assertThat(failure(Som.save(folder, "Main = ( run = ()\nidle = ( [ :x | x := 1 ]. x := 2 ) )")))
        .containsExactly("Main.som:2:27: expected a declared variable or field but found 'x'");
  }

  @Test
  void nestingWorksUpToItsLimitAndIsRefusedPastIt() throws IOException {
    int limit = Parser.MAX_NESTING;
    assertThat(Som.output(Run.of(
            "som", main("true ifTrue: [ ".repeat(limit) + "7 println" + " ]".repeat(limit)))))
        .containsExactly("7");
    for (String opening : List.of("(", "[", "#(", "x := ")) {
      assertThat(failure(main(opening.repeat(100_000))))
          .singleElement()
          .asString()
          .endsWith("expressions nest at most 64 deep");
    }
  }

  @Test
  void aMethodTooLargeForTheJvmRuns() throws IOException {
    assertThat(Som.output(Run.of("som", main("(1" + " + 1".repeat(30_000) + ") println"))))
        .containsExactly("30001");
  }

  @Test
  void anEndlessLoopIsStoppedAtTheTimeLimit() throws IOException {
    String main = Som.save(folder, "Main = ( run = ( [ true ] whileTrue: [ ] ) )");
    Run run = Run.of("som", "--time-limit", "1", main);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err().lines().findFirst().orElseThrow()).endsWith(": stopped at the time limit");
  }

  @Test
  void aTimeLimitOfZeroIsRefused() {
    Run run = Run.of("som", "--time-limit", "0", "Hello.som");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).startsWith("--time-limit takes at least one second");
  }
}
