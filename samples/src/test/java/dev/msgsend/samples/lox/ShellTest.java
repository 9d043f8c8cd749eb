package dev.msgsend.samples.lox;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.samples.Run;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShellTest {
  @TempDir
  Path folder;

  private Run run(String source) throws IOException {
    return Run.of("lox", Files.writeString(folder.resolve("a.lox"), source).toString());
  }

  private static String repeat(int count, String pattern, String between) {
    return IntStream.range(0, count)
        .mapToObj(i -> pattern.replace("#", Integer.toString(i)))
        .collect(Collectors.joining(between));
  }

  @Test
  void aMissingFileGetsAMessage() {
    Run run = Run.of("lox", "absent.lox");
    assertThat(run.err().lines()).containsExactly("Can't read absent.lox: there is no such file.");
    assertThat(run.status()).isEqualTo(66);
  }

  @Test
  void theLaunchersOptionsWorkForLoxToo() throws IOException {
    Path file = Files.writeString(folder.resolve("a.lox"), "print 1 + 1;\nwhile (true) {}");
    Run run = Run.of("lox", "--sites", "--time-limit=1", file.toString());
    assertThat(run.out().lines()).containsExactly("2");
    assertThat(run.err()).startsWith("stopped at the time limit").contains("call sites ran");
    assertThat(run.status()).isEqualTo(70);
  }

  @Test
  void aSecondFileIsRefused() {
    Run run = Run.of("lox", "a.lox", "b.lox");
    assertThat(run.err()).contains("'b.lox'").hasLineCount(1);
    assertThat(run.status()).isEqualTo(2);
  }

  @Test
  void aFolderGetsAMessage() {
    Run run = Run.of("lox", folder.toString());
    assertThat(run.err()).startsWith("Can't read " + folder).hasLineCount(1);
    assertThat(run.status()).isEqualTo(66);
  }

  @Test
  void anotherEncodingIsNamedAsTheCause() throws IOException {
    Path file = Files.writeString(folder.resolve("wide.lox"), "print 1;", UTF_16);
    assertThat(Run.of("lox", file.toString()).err()).contains("not saved as UTF-8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void aByteOrderMarkAndLineEndingsChangeNothing(String end) throws IOException {
    Run run = run("\uFEFF// note\nprint \"a\nb\";\n-nil;".replace("\n", end));
    assertThat(run.out()).isEqualTo("a\nb" + System.lineSeparator());
    assertThat(run.err()).contains("[line 4]");
  }

  @Test
  void aCharacterThatCannotBeSeenIsNamed() throws IOException {
    assertThat(run("print\u00A01;").err().lines())
        .containsExactly("[line 1] Error: Unexpected character: NO-BREAK SPACE.");
  }

  @Test
  void aRuntimeErrorListsTheCallsThatLedToIt() throws IOException {
    Run run = run("""
        class A {
          init() { this.missing; }
        }
        fun make() {
          fun inner() { return A(); }
          inner();
        }
        make();
        """);
    assertThat(run.err().lines())
        .containsExactly(
            "Undefined property 'missing'.",
            "[line 2] in init()",
            "[line 5] in inner()",
            "[line 6] in make()",
            "[line 8] in script");
    assertThat(run.status()).isEqualTo(70);
  }

  @Test
  void endlessRecursionGetsAShortMessage() throws IOException {
    Run run = run("fun f() { f(); }\nf();");
    assertThat(run.err().lines().toList())
        .startsWith("Stack overflow.", "[line 1] in f()")
        .hasSizeLessThan(15);
    assertThat(run.status()).isEqualTo(70);
  }

  @Test
  void thePromptKeepsItsGlobalsAndOutlivesMistakes() throws IOException {
    StringWriter screen = new StringWriter();
    PrintWriter both = new PrintWriter(screen);
    String typed = "var a = 1;\nprint;\nb;\nprint a + 1;\n";
    int status = new Shell(null, Lox.ADAPTIVE, both, both)
        .prompt(new BufferedReader(new StringReader(typed)));
    assertThat(screen.toString().lines())
        .containsExactly(
            "> > [line 1] Error at ';': Expect expression.",
            "> Undefined variable 'b'.",
            "[line 1] in script",
            "> 2",
            "> ");
    assertThat(status).isZero();
  }

  @Test
  void aLongFunctionRuns() throws IOException {
    String source =
        "fun f(x) {" + repeat(5000, "x = x + #;", "\n") + "return x; } print f(0) / 10;";
    assertThat(run(source).out().lines()).containsExactly("1249750");
  }

  @Test
  void longChainsOfConditionsAndOperatorsRun() throws IOException {
    String source = "var x = " + repeat(2999, "1", " + ") + ";\n"
        + repeat(3000, "if (x == #) print #;", " else ");
    assertThat(run(source).out().lines()).containsExactly("2999");
  }

  @Test
  void deepNestingIsRefused() throws IOException {
    Run run = run("print " + "(".repeat(100_000));
    assertThat(run.err().lines())
        .containsExactly("[line 1] Error at '(': Can't nest more than 150 levels deep.");
    assertThat(run.status()).isEqualTo(65);
  }

  @Test
  void theDeepestNestingThatIsAllowedRuns() throws IOException {
    assertThat(run("if (true) ".repeat(148) + "print 1;").out().lines()).containsExactly("1");
  }

  @Test
  void theMostArgumentsThatAreAllowedArrive() throws IOException {
    String source = "class A { init(" + repeat(120, "p#", ",") + ") { print p119; } } A("
        + repeat(120, "#", ",") + ");";
    assertThat(run(source).out().lines()).containsExactly("119");
  }

  @Test
  void theLibrarysOtherLimitsGetAMessage() throws IOException {
    assertThat(run("a".repeat(4097) + ";").err()).contains("more than 4096 characters");
    assertThat(
            run("class C {} while (true) { class Sub < C {} C = Sub; }").err().lines())
        .containsExactly("Too many levels of inheritance.", "[line 1] in script");
    String captures = "{" + repeat(300, "var v# = clock();", "") + "fun f() {"
        + repeat(300, "print v#;", "") + "}}";
    assertThat(run(captures).err()).contains("captures more than").hasLineCount(1);
  }

  @Test
  void moreArgumentsAreRefused() throws IOException {
    assertThat(run("clock(" + repeat(121, "#", ",") + ");").err().lines())
        .containsExactly("[line 1] Error at ')': This implementation takes at most 120 arguments.");
  }
}
