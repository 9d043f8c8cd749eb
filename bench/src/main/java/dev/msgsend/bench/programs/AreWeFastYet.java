package dev.msgsend.bench.programs;

import static java.util.stream.Collectors.joining;

import dev.msgsend.bench.report.Choice;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The 14 benchmarks of Are We Fast Yet. In every language its harness takes a benchmark, a number
 * of iterations and a size, checks each iteration's result, and prints its time. Each contender
 * iterates for the same time, or until it has done ten iterations if that takes longer, and is then
 * stopped.
 */
record AreWeFastYet(List<Sized> sized, List<Contender> contenders) implements Suite {
  /**
   * @param shares how much time it gets: a large program takes longer to warm up, in every language
   */
  record Sized(String name, int size, int shares) {
    Sized(String name, int size) {
      this(name, size, 1);
    }
  }

  /** A tenth of the standard size, where the benchmark can check its result at that size. */
  private static final List<Sized> ALL = List.of(
      new Sized("DeltaBlue", 1200, 3),
      new Sized("Richards", 10, 2),
      new Sized("Json", 10, 2),
      new Sized("CD", 100, 3),
      new Sized("Havlak", 150, 4),
      new Sized("Bounce", 150),
      new Sized("List", 150),
      new Sized("Mandelbrot", 500),
      new Sized("NBody", 250_000),
      new Sized("Permute", 100),
      new Sized("Queens", 100),
      new Sized("Sieve", 300),
      new Sized("Storage", 100),
      new Sized("Towers", 60));

  private static final int ROUNDS = 2;
  private static final int WARM_UP = 10;
  private static final String ENDLESS = "1000000000";
  private static final Duration PAUSE = Duration.ofMillis(200);
  private static final Pattern ITERATION = Pattern.compile("iterations=1 runtime: (\\d+)us");

  /** A figure that is taken from the times of a run's iterations. Each has a table. */
  private enum Measure {
    STEADY("steady-state", "steady state", 3),
    FASTEST("fastest-iteration", "fastest iteration", 3),
    FIRST("first-iteration", "first iteration", 1),
    FIRST_TEN("first-ten", "first ten iterations", WARM_UP);

    final String file;
    final String title;
    final int leastIterations;

    Measure(String file, String title, int leastIterations) {
      this.file = file;
      this.title = title;
      this.leastIterations = leastIterations;
    }

    /** Only a run that was stopped at the limit has too few iterations. */
    Outcome of(List<Double> millis, Duration limit) {
      if (millis.size() < leastIterations) {
        return Outcome.stoppedAfter(this == FIRST_TEN ? limit : limit.dividedBy(leastIterations));
      }
      return new Outcome.Time(
          switch (this) {
            case STEADY -> medianOfLastThird(millis);
            case FASTEST -> Collections.min(millis);
            case FIRST -> millis.get(0);
            case FIRST_TEN -> millis.stream().limit(WARM_UP).reduce(0.0, Double::sum);
          });
    }
  }

  AreWeFastYet(List<Contender> contenders) {
    this(ALL, contenders);
  }

  /** The arguments that make a SOM run the harness. */
  static List<String> somHarness(Path checkout, Path somCheckout) {
    Path folder = checkout.resolve("benchmarks/SOM");
    String classPath = Stream.concat(
            Stream.of("Core", "CD", "DeltaBlue", "Havlak", "Json", "NBody", "Richards")
                .map(folder::resolve),
            Stream.of(somCheckout.resolve("Smalltalk")))
        .map(Path::toString)
        .collect(joining(File.pathSeparator));
    return List.of("-cp", classPath, folder.resolve("Harness.som").toString());
  }

  @Override
  public List<String> benchmarks() {
    return sized.stream().map(Sized::name).toList();
  }

  @Override
  public int shares() {
    return sized.stream().mapToInt(Sized::shares).sum();
  }

  @Override
  public Suite only(Choice benchmark, Choice contender) {
    return new AreWeFastYet(
        benchmark.of(sized, Sized::name), contender.of(contenders, Contender::name));
  }

  @Override
  public List<Comparison> measure(Terms terms) throws IOException, InterruptedException {
    Map<Measure, Comparison> tables = new EnumMap<>(Measure.class);
    for (Measure measure : Measure.values()) {
      tables.put(measure, new Comparison(measure.file, "Are We Fast Yet, " + measure.title));
    }
    for (int round = 0; round < ROUNDS; round++) {
      for (Sized each : sized) {
        for (Contender contender : contenders) {
          String name = contender.name();
          if (tables.values().stream().noneMatch(table -> table.failed(each.name, name))) {
            Function<Measure, Outcome> outcomes = iterate(
                contender.with(List.of(each.name, ENDLESS, "" + each.size)),
                terms.share().multipliedBy(each.shares).dividedBy(ROUNDS),
                terms.limit());
            terms.show(each.name, contender, outcomes.apply(Measure.STEADY));
            tables.forEach((measure, table) -> table.add(each.name, name, outcomes.apply(measure)));
          }
        }
      }
    }
    return List.copyOf(tables.values());
  }

  private static Function<Measure, Outcome> iterate(
      Contender harness, Duration time, Duration limit) throws IOException, InterruptedException {
    try (Run run = new Run(harness, "")) {
      // The harness ends of itself only if something is wrong, such as a result.
      for (Duration wait = time; !run.endsWithin(wait); wait = PAUSE) {
        List<Double> millis = ITERATION
            .matcher(run.output())
            .results()
            .map(match -> Long.parseLong(match.group(1)) / 1000.0)
            .toList();
        if (millis.size() >= WARM_UP || run.elapsed().compareTo(limit) > 0) {
          return measure -> measure.of(millis, limit);
        }
      }
      Outcome failure = run.failure();
      return measure -> failure;
    }
  }

  private static double medianOfLastThird(List<Double> millis) {
    List<Double> last = millis.stream().skip(millis.size() * 2L / 3).sorted().toList();
    return last.get(last.size() / 2);
  }
}
