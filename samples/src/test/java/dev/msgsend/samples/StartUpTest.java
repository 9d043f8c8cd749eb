package dev.msgsend.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.DynClass;
import dev.msgsend.DynRuntime;
import dev.msgsend.Policy;
import dev.msgsend.Primitives;
import dev.msgsend.RuntimeOptions;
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

  /** Loads two empty classes, to mark in the log where it declares primitives. */
  static final class Declaring {
    interface Before {}

    interface After {}

    interface Code {
      static long plus(long self, long other) {
        return self + other;
      }

      static Object plus(Object self, Object... others) {
        return self;
      }
    }

    public static void main(String[] arguments) {
      DynRuntime runtime = new DynRuntime(new Policy() {}, RuntimeOptions.defaults());
      DynClass number = runtime.draftClass("Number", null).register();
      System.out.println(Before.class);
      Primitives primitives = Primitives.of(Code.class).rename("plus", "+");
      primitives.addTo(number.methods());
      System.out.println(primitives.functions(runtime).size());
      System.out.println(After.class);
    }
  }

  @Test
  void declaringPrimitivesLinksNoLambdaAndBuildsNoHandle() throws Exception {
    List<String> loaded = classesLoadedBy(Declaring.class);
    assertThat(loaded.subList(
            loaded.indexOf(Declaring.Before.class.getName()),
            loaded.indexOf(Declaring.After.class.getName())))
        .contains(Primitives.class.getName())
        .filteredOn(name -> name.contains("Lambda") || name.startsWith("java.lang.invoke."))
        .isEmpty();
  }

  private static List<String> classesLoadedBy(String... arguments)
      throws IOException, InterruptedException {
    return classesLoadedBy(Main.class, arguments);
  }

  private static List<String> classesLoadedBy(Class<?> main, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-Xlog:class+load::none",
        "-cp",
        System.getProperty("java.class.path"),
        main.getName()));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String log = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).isZero();
    return log.lines()
        .filter(line -> line.contains(" source: "))
        .map(line -> line.substring(0, line.indexOf(' ')))
        .toList();
  }

  @Test
  void aProgramWithNoToolLoadsNothingOfThemOrOfTheirHook() throws Exception {
    assertThat(classesLoadedBy("lox", "src/test/lox/values.lox"))
        .filteredOn(
            name -> name.matches(
                "(org.eclipse|com.google|dev.msgsend.tools|dev.msgsend.script)\\..*|dev.msgsend.*\\.(Watch|ToolHook|Debugging|Measuring).*"))
        .isEmpty();
  }
}
