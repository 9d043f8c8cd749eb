package dev.msgsend.samples.lox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.RuntimeOptions;
import dev.msgsend.samples.Run;
import dev.msgsend.samples.States;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class ToolsTest {
  @TempDir
  Path folder;

  private String write(String text) throws IOException {
    return Files.writeString(folder.resolve("program.lox"), text).toString();
  }

  @ParameterizedTest
  @MethodSource(States.ALL)
  void coverageIsExactAndTheSameInEveryTier(RuntimeOptions options) throws IOException {
    String program = write("""
        fun sign(n) {
          if (n < 0)
            return -1;
          else if (n == 0)
            return 0;
          return 1;
        }
        fun never() {
          fun inner() {
            print "no";
          }
        }
        var sum = 0;
        for (var i = 0; i < 50; i = i + 1) {
          sum = sum +
            sign(i);
        }
        while (sum > 46) sum = sum - 1;
        """);
    Path report = folder.resolve("lcov.info");
    assertThat(new CommandLine(new LoxCommand(options))
            .execute("--coverage", report.toString(), program))
        .isZero();
    assertThat(String.join(" ", Files.readAllLines(report)))
        .isEqualTo("TN: SF:" + program
            + " DA:1,1 DA:2,50 DA:3,0 DA:4,50 DA:5,1 DA:6,49 DA:8,1 DA:9,0 DA:10,0"
            + " DA:13,1 DA:14,51 DA:15,50 DA:16,50 DA:18,4 LF:14 LH:11 end_of_record");
  }

  @Test
  void theProfilerFindsAPlantedHotFunctionAlsoIfTheProgramFails() throws IOException {
    String program = write("""
        fun planted() { var x = 0; for (var i = 0; i < 100000; i = i + 1) x = x * 0.5 + i; return x; }
        fun light() { return 1; }
        fun main() { var end = clock() + 1; while (clock() < end) { light(); planted(); } }
        main();
        -nil;
        """);
    Path report = folder.resolve("stacks.txt");
    Run run = Run.of("lox", "--profile", report.toString(), program);
    assertThat(run.status()).isEqualTo(70);
    assertThat(run.err().lines().filter(line -> line.contains("%")))
        .first()
        .asString()
        .endsWith("planted (" + program + ")");
    assertThat(Files.readString(report).replace(" (" + program + ")", ""))
        .containsPattern("(?m)^script;main;planted \\d+$");
  }

  @Test
  void aReportThatCannotBeWrittenIsRefusedBeforeTheProgramRuns() throws IOException {
    String program = write("print 1;");
    Run noFolder =
        Run.of("lox", "--profile", folder.resolve("none/stacks.txt").toString(), program);
    assertThat(noFolder.err()).contains("there is no such folder");
    assertThat(noFolder.out()).isEmpty();
    assertThat(Run.of("lox", "--coverage", program, program).err()).contains("it is the program");
    assertThat(Run.of("lox", "--coverage", program).err()).startsWith("expected a program after");
    assertThat(Run.of("lox", "--dap", program).status()).isEqualTo(2);
    assertThat(Path.of(program)).hasContent("print 1;");
  }
}
