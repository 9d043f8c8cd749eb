package dev.msgsend.samples.som;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.RuntimeOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@EnabledIfSystemProperty(
    named = "som.checkout",
    matches = ".+",
    disabledReason = "needs -Dsom.checkout=DIR, a checkout of SOM-st/SOM")
class SuiteTest {
  private static Path checkout(String part) {
    return Path.of(System.getProperty("som.checkout"), part);
  }

  @ParameterizedTest
  @MethodSource(Som.SITE_STATES)
  void theLanguagesOwnSuitePasses(RuntimeOptions options) {
    String harness = checkout("TestSuite/TestHarness.som").toString();
    assertThat(Som.output(Som.run(options, "-cp", checkout("Smalltalk").toString(), harness)))
        .map(line -> line.replaceAll(" +", " "))
        .containsExactly(
            "Total number of tests: 221",
            "Number of unsupported optionals: 0",
            "Number of successful tests: 221",
            "Number of assertions tested: 1197");
  }

  @Test
  void everyPrimitiveOfTheStandardLibraryExists() throws IOException {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    Primitives primitives = new Primitives(new Universe(
        new ClassPath(List.of(), List.of()), RuntimeOptions.defaults(), nowhere, nowhere));
    List<List<String>> declared = new ArrayList<>();
    try (Stream<Path> files = Files.list(checkout("Smalltalk"))) {
      for (Path file : files.toList()) {
        Ast.ClassDef def = Parser.parse(file.toString(), Files.readString(file));
        declared.addAll(primitivesOf(def.name().text(), def.instanceSide()));
        declared.addAll(primitivesOf(def.name().text() + " class", def.classSide()));
      }
    }
    assertThat(declared)
        .hasSizeGreaterThan(80)
        .allSatisfy(
            name -> assertThat(primitives.find(name.get(0), name.get(1))).isPresent());
  }

  private static List<List<String>> primitivesOf(String holder, Ast.Side side) {
    return side.methods().stream()
        .filter(method -> method.code() == null)
        .map(method -> List.of(holder, method.selector()))
        .toList();
  }
}
