package dev.msgsend.bench.programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The contenders here are shell scripts that print what a real one would. */
@DisabledOnOs(OS.WINDOWS)
class ProgramsTest {
  @TempDir
  Path temp;

  private final StringWriter err = new StringWriter();
  private Path checkout;
  private Path out;

  @BeforeEach
  void makeACheckout() throws IOException {
    checkout = temp.resolve("a checkout");
    out = temp.resolve("out");
    for (String file :
        List.of("Smalltalk/Object.som", "benchmarks/SOM/Harness.som", "test/benchmark/fib.lox")) {
      Files.createDirectories(checkout.resolve(file).getParent());
      Files.createFile(checkout.resolve(file));
    }
  }

  private String script(String text) throws IOException {
    return "sh '" + Files.writeString(Files.createTempFile(temp, "contender", ".sh"), text) + "'";
  }

  private String harness(String micros) throws IOException {
    return script("printf 'X: iterations=1 runtime: %sus\\n' " + micros + "; exec sleep 600");
  }

  private int run(String... options) {
    List<String> arguments = new ArrayList<>(
        List.of("" + out, "--som=" + checkout, "--awfy=" + checkout, "--lox=" + checkout));
    arguments.addAll(List.of(options));
    return Programs.commandLine()
        .setOut(new PrintWriter(new StringWriter()))
        .setErr(new PrintWriter(err))
        .execute(arguments.toArray(String[]::new));
  }

  @Test
  void theSteadyStateIsTheMedianOfTheLastThird() throws IOException {
    int status = run(
        "--only=Sieve",
        "--budget=1",
        "--samples=" + harness("90000 1 1 1 1 1 1 1 9000 4000 6000 7000 5000"),
        "--awfy-peer=<Java>=" + harness("9000" + " 3000".repeat(9)),
        "--awfy-peer=Node=" + harness("18000" + " 4000".repeat(9)));
    assertThat(status).isZero();
    assertThat(out.resolve("programs.md"))
        .content()
        .contains(
            "| msgsend / \\<Java> | msgsend / Node | Node / \\<Java> |",
            "| Sieve | 6.0 | 3.0 | 4.0 | 2.00 | 1.50 | 1.33 |",
            "| Sieve | 90.0 | 9.0 | 18.0 | 10.00 | 5.00 | 2.00 |");
    assertThat(out.resolve("steady-state.svg")).content().contains("&lt;Java&gt;", "2.00×");
    assertThat(ProcessHandle.current().children()).isEmpty();
  }

  @Test
  void aSlowPeerIsGivenTimeForTenIterations() throws IOException {
    String slow =
        script("printf 'X: iterations=1 runtime: %sus\\n' 9000 8000 8000; sleep 0.7; exec "
            + harness("5000 ".repeat(7)));
    int status = run(
        "--only=Sieve",
        "--budget=1",
        "--samples=" + harness("21000" + " 1000".repeat(9) + " 500"),
        "--awfy-peer=CPython=" + slow);
    assertThat(status).isZero();
    assertThat(rowUnder("first ten iterations")).isEqualTo("| Sieve | 30.0 | 60.0 | 0.50 |");
    assertThat(rowUnder("first iteration")).isEqualTo("| Sieve | 21.0 | 9.0 | 2.33 |");
    assertThat(rowUnder("fastest iteration")).isEqualTo("| Sieve | 0.5 | 5.0 | 0.10 |");
  }

  @Test
  void aPeerThatIsStoppedAtTheLimitKeepsTheFiguresThatItReached() throws IOException {
    int status = run(
        "--only=Sieve",
        "--budget=1",
        "--limit=1",
        "--samples=" + harness("1000 ".repeat(10)),
        "--awfy-peer=JRuby=" + harness("8000 4000 4000"));
    assertThat(status).isZero();
    assertThat(rowUnder("first ten iterations")).isEqualTo("| Sieve | 10.0 | over 1,000 |");
    assertThat(rowUnder("steady state")).isEqualTo("| Sieve | 1.0 | 4.0 | 0.25 |");
  }

  private String rowUnder(String title) throws IOException {
    return Files.readAllLines(out.resolve("programs.md")).stream()
        .dropWhile(line -> !line.contains(title))
        .filter(line -> line.startsWith("| Sieve"))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void anotherSomIsGivenTheHarnessAsOursIs() throws IOException {
    String som = script("case \"$1 $3 $4\" in -cp*/Harness.som\\ Sieve) exec "
        + harness("8000 ".repeat(10)) + ";; esac");
    assertThat(run(
            "--only=Sieve",
            "--budget=1",
            "--samples=" + harness("2000 ".repeat(10)),
            "--awfy-som-peer=old=" + som))
        .isZero();
    assertThat(out.resolve("programs.md")).content().contains("| Sieve | 2.0 | 8.0 | 0.25 |");
  }

  @Test
  void aHarnessThatEndsHasFailed() throws IOException {
    int status = run("--only=Sieve", "--samples=" + script("echo incorrect result; exit 1"));
    assertThat(status).isOne();
    assertThat(err.toString()).contains("Sieve on msgsend: fails, status 1", "incorrect result");
  }

  @Test
  void aWrongAnswerOrAnEndlessRunGetsNoTime() throws IOException {
    int status = run(
        "--only=fib",
        "--limit=1",
        "--samples=" + script("echo false"),
        "--lox-peer=slow=" + script("exec sleep 600"));
    assertThat(status).isOne();
    assertThat(out.resolve("programs.md")).content().contains("| fib | fails | over 1,000 |\n");
  }

  @Test
  void startUpIsTheBestOfFiveOnTheChosenJdk() throws IOException {
    Path jdk = Files.createDirectories(temp.resolve("jdk/bin")).getParent();
    Path log = temp.resolve("log");
    Files.writeString(jdk.resolve("release"), "JAVA_VERSION=\"99\"");
    Files.writeString(
            jdk.resolve("bin/java"), "#!/bin/sh\necho \"$5\" >> '" + log + "'; echo Hello, World")
        .toFile()
        .setExecutable(true);
    assertThat(run("--only=Hello", "--budget=1", "--jdk=" + jdk)).isZero();
    assertThat(Files.readAllLines(log)).hasSize(5).containsOnly("" + checkout.resolve("Smalltalk"));
    assertThat(out.resolve("programs.md")).content().startsWith("## SOM, start-up, JDK 99\n");
  }

  @Test
  void aMeanCoversEveryBenchmarkOrIsLeftOut() {
    Comparison comparison = new Comparison("name", "title");
    comparison.add("a", "msgsend", new Outcome.Time(5));
    comparison.add("a", "msgsend", new Outcome.Time(2));
    comparison.add("a", "flaky", new Outcome.Time(1));
    comparison.add("a", "sound", new Outcome.Time(1));
    comparison.add("b", "msgsend", new Outcome.Time(8));
    comparison.add("b", "flaky", new Outcome.Time(1));
    comparison.add("b", "flaky", new Outcome.Failure("fails", ""));
    comparison.add("b", "sound", new Outcome.Time(1));
    assertThat(comparison.table()).endsWith("| Geometric mean |  |  |  |  | 4.00 |  |\n");
    assertThat(comparison.chart("JDK").orElseThrow()).contains("time over sound's");
  }

  @ParameterizedTest
  @CsvSource({
    "--only=Seive, 'no benchmark is named Seive; choose from DeltaBlue, Richards'",
    "--parts=som, 'choose from awfy, lox, start-up'",
    "--contenders=Node, no contender is named Node",
    "--som=nowhere, --som: nowhere has no Smalltalk/Object.som",
    "--lox-peer=msgsend=lox, a peer cannot be named msgsend",
    "--budget=0, at least one second"
  })
  void aMistakeIsRefusedBeforeAnythingIsWritten(String option, String message) {
    assertThat(run(option)).isEqualTo(2);
    assertThat(err.toString()).contains(message);
    assertThat(out).doesNotExist();
  }
}
