package dev.msgsend.bench.report;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs the suite, showing JMH's progress, and writes {@code ratios.md} and {@code ratios.svg}. */
public final class Report {
  private Report() {}

  /** Takes the folder to write to, and then any of JMH's own arguments. */
  public static void main(String[] arguments)
      throws IOException, RunnerException, CommandLineOptionException {
    if (arguments.length == 0 || arguments[0].startsWith("-")) {
      System.err.println("usage: Report FOLDER [JMH's arguments]");
      System.exit(2);
    }
    CommandLineOptions given =
        new CommandLineOptions(Arrays.copyOfRange(arguments, 1, arguments.length));
    Path folder = Files.createDirectories(Path.of(arguments[0]));
    Collection<RunResult> results = new Runner(new OptionsBuilder()
            .parent(given)
            .addProfiler(GCProfiler.class)
            .shouldFailOnError(true)
            .build())
        .run();
    Scores scores = new Scores(results.stream().map(Report::score).toList());
    Files.writeString(folder.resolve("ratios.md"), scores.table());
    Files.writeString(
        folder.resolve("ratios.svg"),
        Chart.draw(scores, "JDK " + Runtime.version().feature()));
    System.out.println("\n" + scores.table() + "\nWrote ratios.md and ratios.svg to " + folder);
  }

  /**
   * A fork's time is that of its fastest iteration: on a shared machine a neighbour can halve a
   * core's speed for seconds, and nothing makes an iteration too fast. The JIT can be lucky in one
   * fork, so the median fork counts.
   */
  private static Scores.Score score(RunResult result) {
    String[] name = result.getParams().getBenchmark().split("\\.", -1);
    double[] forks = result.getBenchmarkResults().stream()
        .mapToDouble(fork -> fork.getPrimaryResult().getStatistics().getMin())
        .sorted()
        .toArray();
    return new Scores.Score(
        name[name.length - 2],
        name[name.length - 1],
        forks[forks.length / 2],
        requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"))
            .getStatistics()
            .getPercentile(50));
  }
}
