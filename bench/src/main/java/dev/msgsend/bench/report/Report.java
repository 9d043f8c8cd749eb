package dev.msgsend.bench.report;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs the suite, showing JMH's progress, and writes {@code ratios.md} and {@code ratios.svg}. */
public final class Report {
  /**
   * On a shared machine a neighbour can halve a core's speed for longer than several forks take. So
   * a contender's forks do not follow each other: the whole suite runs once for each.
   */
  private static final int ROUNDS = 5;

  private Report() {}

  /**
   * Takes the folder to write to, and then any of JMH's own arguments; {@code -f} sets the rounds.
   */
  public static void main(String[] arguments)
      throws IOException, RunnerException, CommandLineOptionException {
    if (arguments.length == 0 || arguments[0].startsWith("-")) {
      System.err.println("usage: Report FOLDER [JMH's arguments]");
      System.exit(2);
    }
    CommandLineOptions given =
        new CommandLineOptions(Arrays.copyOfRange(arguments, 1, arguments.length));
    Path folder = Files.createDirectories(Path.of(arguments[0]));
    List<Scores.Score> measured = new ArrayList<>();
    int rounds = Math.max(1, given.getForkCount().orElse(ROUNDS));
    for (int round = 1; round <= rounds; round++) {
      System.out.println("\n# Round " + round + " of " + rounds + "\n");
      new Runner(new OptionsBuilder()
              .parent(given)
              .forks(1)
              .addProfiler(GCProfiler.class)
              .shouldFailOnError(true)
              .build())
          .run()
          .forEach(result -> measured.add(score(result)));
    }
    Scores scores = Scores.ofRounds(measured);
    Files.writeString(folder.resolve("ratios.md"), scores.table());
    Files.writeString(
        folder.resolve("ratios.svg"),
        Chart.draw(scores, "JDK " + Runtime.version().feature()));
    System.out.println("\n" + scores.table() + "\nWrote ratios.md and ratios.svg to " + folder);
  }

  /** The time is that of the fastest iteration: a neighbour can slow one, but not speed it up. */
  private static Scores.Score score(RunResult result) {
    String[] name = result.getParams().getBenchmark().split("\\.", -1);
    return new Scores.Score(
        name[name.length - 2],
        name[name.length - 1],
        result.getPrimaryResult().getStatistics().getMin(),
        requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"))
            .getStatistics()
            .getPercentile(50));
  }
}
