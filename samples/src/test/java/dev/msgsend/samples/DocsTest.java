package dev.msgsend.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compiles and runs every {@code java} block of the manual. A block is a whole program, or
 * statements that continue the page's earlier ones. A {@code text} block directly after it is its
 * output.
 */
class DocsTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern BLOCK =
      Pattern.compile("```java\\R(.*?)```\\R(?:\\s*```text\\R(.*?)```)?", Pattern.DOTALL);
  private static final Pattern PROGRAM = Pattern.compile("^public class (\\w+)", Pattern.MULTILINE);
  private static final Pattern LINK = Pattern.compile("]\\(([^):#]*)(?:#([^)]*))?\\)");
  private static final String IMPORTS = Stream.of(
          "dev.msgsend",
          "dev.msgsend.link",
          "dev.msgsend.objc",
          "dev.msgsend.host",
          "dev.msgsend.codegen",
          "dev.msgsend.bridge",
          "dev.msgsend.script",
          "dev.msgsend.tools",
          "java.util",
          "java.util.concurrent",
          "java.util.function",
          "java.math",
          "java.time",
          "javax.script",
          "java.lang.invoke")
      .map(name -> "import " + name + ".*;")
      .collect(Collectors.joining());

  @TempDir
  Path folder;

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of(ROOT.resolve("README.md")),
              docs.filter(page -> page.toString().endsWith(".md")).sorted())
          .toList();
    }
  }

  static List<Path> pagesWithCode() throws IOException {
    List<Path> found = new ArrayList<>();
    for (Path page : pages()) {
      if (Files.readString(page).contains("```java")) {
        found.add(page);
      }
    }
    return found;
  }

  @ParameterizedTest
  @MethodSource("pagesWithCode")
  void everySnippetRunsAndPrintsWhatThePageShows(Path page) throws Exception {
    if (page.endsWith("java-patch.md")) {
      ByteBuddyAgent.install(); // In place of the option that the page asks for.
    }
    StringBuilder statements = new StringBuilder();
    StringBuilder output = new StringBuilder();
    Matcher block = BLOCK.matcher(Files.readString(page));
    while (block.find()) {
      String shown = Objects.toString(block.group(2), "");
      Matcher program = PROGRAM.matcher(block.group(1));
      if (program.find()) {
        assertThat(run(program.group(1), block.group(1))).isEqualToNormalizingNewlines(shown);
      } else {
        statements.append(block.group(1));
        output.append(shown);
      }
    }
    String source =
        IMPORTS + "public class Page { public static void main(String[] args) throws Throwable {\n"
            + statements + "}}";
    assertThat(run("Page", source)).isEqualToNormalizingNewlines(output);
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsToAFileAndItsHeading(Path page) throws IOException {
    Matcher link = LINK.matcher(Files.readString(page));
    while (link.find()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null) {
        assertThat(anchors(target)).contains(link.group(2));
      }
    }
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(line ->
            line.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").strip().replace(' ', '-'))
        .toList();
  }

  private String run(String name, String source) throws Exception {
    Path file = Files.writeString(folder.resolve(name + ".java"), source);
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    int status = ToolProvider.getSystemJavaCompiler()
        .run(null, printed, printed, "-proc:none", "-encoding", "UTF-8", file.toString());
    assertThat(status).as(printed.toString(StandardCharsets.UTF_8)).isZero();
    printed.reset();
    PrintStream original = System.out;
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
      loader.loadClass(name).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
    } finally {
      System.setOut(original);
    }
    return printed.toString(StandardCharsets.UTF_8);
  }
}
