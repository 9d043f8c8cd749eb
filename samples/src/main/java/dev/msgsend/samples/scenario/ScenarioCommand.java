package dev.msgsend.samples.scenario;

import static java.util.Objects.requireNonNull;

import dev.msgsend.RuntimeOptions;
import dev.msgsend.samples.launch.SourceFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs each file in a fresh runtime, once per site state and tier, and reports what differs. */
@Command(
    name = "scenario",
    description = "Runs conformance scenarios in every site state and tier.")
public final class ScenarioCommand implements Callable<Integer> {
  @Spec
  private @Nullable CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE|DIR",
      description = "A scenario, or a folder of *.scenario files; hidden ones are skipped.")
  private List<Path> paths = List.of();

  /**
   * Options that hold every call site in one state, by the state's name; and the defaults, under
   * which sites move.
   */
  public static Map<String, RuntimeOptions> siteStates() {
    RuntimeOptions eager = RuntimeOptions.defaults().withColdCalls(0);
    Map<String, RuntimeOptions> states = new LinkedHashMap<>();
    states.put("default", RuntimeOptions.defaults());
    states.put("cold", eager.withColdCalls(Integer.MAX_VALUE));
    states.put("inline", eager.withInlineLimit(64).withRelinkBudget(Integer.MAX_VALUE));
    states.put("megamorphic", eager.withInlineLimit(0));
    states.put("unstable", eager.withRelinkBudget(0));
    return states;
  }

  /** The site states, and adaptive compilation held in the interpreter and hurried out of it. */
  private static Map<String, RuntimeOptions> allStates() {
    RuntimeOptions adaptive = RuntimeOptions.defaults().withAdaptiveCompilation(true);
    Map<String, RuntimeOptions> states = siteStates();
    states.put("interpreted", adaptive.withCompileThreshold(Integer.MAX_VALUE));
    states.put("specialized", adaptive.withCompileThreshold(1));
    return states;
  }

  @Override
  public Integer call() {
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    int passed = 0;
    int failed = 0;
    for (Path file : paths.stream().flatMap(ScenarioCommand::filesIn).toList()) {
      List<String> problems = check(file);
      problems.forEach(out::println);
      if (problems.isEmpty()) {
        passed++;
      } else {
        failed++;
      }
    }
    out.println(passed + " passed, " + failed + " failed");
    out.flush();
    return failed == 0 ? 0 : 1;
  }

  /** A folder that gives no scenario stands for itself, and then fails as a file. */
  private static Stream<Path> filesIn(Path path) {
    try (Stream<Path> entries = Files.list(path)) {
      List<Path> files = entries.filter(ScenarioCommand::isScenario).sorted().toList();
      return files.isEmpty() ? Stream.of(path) : files.stream();
    } catch (IOException notAFolder) {
      return Stream.of(path);
    }
  }

  /** Editors and macOS leave hidden files with the same suffix beside the real ones. */
  private static boolean isScenario(Path entry) {
    String name = String.valueOf(entry.getFileName());
    return !name.startsWith(".") && name.toLowerCase(Locale.ROOT).endsWith(".scenario");
  }

  private static List<String> check(Path file) {
    if (Files.isDirectory(file)) {
      return List.of(file + ": there is no *.scenario file in this folder");
    }
    try {
      List<Step> steps = Step.parse(
          SourceFile.normalize(SourceFile.read(file.toString())).lines().toList());
      return steps.isEmpty()
          ? List.of(file + ": there is no step in this file")
          : mismatches(file, steps);
    } catch (MalformedLineException e) {
      return List.of(file + ":" + e.line + ": malformed line: " + e.getMessage());
    } catch (SourceFile.Unreadable e) {
      return List.of(file + ": " + e.getMessage());
    }
  }

  private static List<String> mismatches(Path file, List<Step> steps) {
    Map<String, List<String>> statesByMismatch = new LinkedHashMap<>();
    allStates().forEach((state, options) -> {
      Operations operations = new Operations(new World(options));
      for (Step step : steps) {
        String actual = operations.run(step);
        if (!actual.equals(step.expected())) {
          String mismatch = file + ":" + step.line() + ": " + String.join(" ", step.words())
              + "\n  expected: " + step.expected() + "\n  actual:   " + actual;
          statesByMismatch.computeIfAbsent(mismatch, same -> new ArrayList<>()).add(state);
        }
      }
    });
    return statesByMismatch.entrySet().stream()
        .map(entry -> entry.getKey() + "\n  sites:    " + String.join(", ", entry.getValue()))
        .toList();
  }
}
