package dev.msgsend.samples.som;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.Implementation;
import dev.msgsend.RuntimeOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
  @MethodSource(Som.MODES)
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
    PrimitiveTable primitives = new PrimitiveTable(new Universe(
        new ClassPath(List.of(), ".som", List.of()), RuntimeOptions.defaults(), nowhere, nowhere));
    Map<String, Implementation> declared = new TreeMap<>();
    try (Stream<Path> files = Files.list(checkout("Smalltalk"))) {
      for (Path file : files.toList()) {
        Ast.ClassDef def = Parser.parse(file.toString(), Files.readString(file));
        String name = def.name().text();
        for (boolean classSide : List.of(false, true)) {
          for (Ast.Method method : (classSide ? def.classSide() : def.instanceSide()).methods()) {
            if (method.code() == null
                && !name.startsWith("Block")
                && !method.selector().equals("==")) {
              declared.put(
                  name + ">>" + method.selector(), primitives.find(name, classSide, method));
            }
          }
        }
      }
    }
    assertThat(declared)
        .hasSizeGreaterThan(75)
        .allSatisfy((name, code) -> assertThat(code).as(name).isNotNull());
  }
}
