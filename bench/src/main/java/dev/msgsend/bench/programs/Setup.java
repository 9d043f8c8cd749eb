package dev.msgsend.bench.programs;

import static dev.msgsend.bench.report.Chart.OURS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options that say where things are on this machine, and the suites that follow from them. */
final class Setup {
  @Option(names = "--som", paramLabel = "FOLDER", description = "A checkout of SOM-st/SOM.")
  private @Nullable Path som;

  @Option(
      names = "--awfy",
      paramLabel = "FOLDER",
      description = "A checkout of smarr/are-we-fast-yet. It needs --som too.")
  private @Nullable Path awfy;

  @Option(
      names = "--lox",
      paramLabel = "FOLDER",
      description = "A checkout of munificent/craftinginterpreters.")
  private @Nullable Path lox;

  @Option(
      names = "--awfy-peer",
      paramLabel = "NAME=COMMAND",
      description = "The harness of Are We Fast Yet in another language, such as Java, Node,"
          + " CPython or JRuby. It must not buffer its output: use python3 -u.")
  private Map<String, String> awfyPeers = new LinkedHashMap<>();

  @Option(
      names = "--awfy-som-peer",
      paramLabel = "NAME=COMMAND",
      description = "Another SOM, or ours with other options, to run Are We Fast Yet.")
  private Map<String, String> awfySomPeers = new LinkedHashMap<>();

  @Option(
      names = "--som-peer",
      paramLabel = "NAME=COMMAND",
      description = "Another SOM, for start-up.")
  private Map<String, String> somPeers = new LinkedHashMap<>();

  @Option(names = "--lox-peer", paramLabel = "NAME=COMMAND", description = "Another Lox.")
  private Map<String, String> loxPeers = new LinkedHashMap<>();

  @Option(
      names = "--samples",
      paramLabel = "COMMAND",
      description = "How to run our samples. Default: ${DEFAULT-VALUE}")
  private String samples = "java -jar samples/target/samples.jar";

  @Option(
      names = "--jdk",
      paramLabel = "FOLDER",
      description = "The JDK that java means in every command. Default: this one.")
  private Path jdk = Path.of(System.getProperty("java.home"));

  /** Refuses a folder that is not what its option says, and a peer that has our name. */
  void check(CommandLine command) {
    checkHolds(som, "Smalltalk/Object.som", "--som", command);
    checkHolds(awfy, "benchmarks/SOM/Harness.som", "--awfy", command);
    checkHolds(lox, "test/benchmark/fib.lox", "--lox", command);
    checkHolds(jdk, "release", "--jdk", command);
    if (som == null && (lox == null || awfy != null)) {
      throw new ParameterException(
          command,
          awfy == null ? "name a checkout, with --som or --lox" : "--awfy needs --som too");
    }
    if (Stream.of(awfyPeers, awfySomPeers, somPeers, loxPeers)
        .anyMatch(peers -> peers.containsKey(OURS))) {
      throw new ParameterException(command, "a peer cannot be named " + OURS);
    }
    for (String name : awfySomPeers.keySet()) {
      if (awfyPeers.containsKey(name)) {
        throw new ParameterException(command, "two peers in Are We Fast Yet are named " + name);
      }
    }
  }

  private static void checkHolds(
      @Nullable Path folder, String file, String option, CommandLine command) {
    if (folder != null && !Files.exists(folder.resolve(file))) {
      throw new ParameterException(command, option + ": " + folder + " has no " + file);
    }
  }

  /** Such as {@code JDK 17.0.9}. */
  String platform() throws IOException {
    Properties release = new Properties();
    try (var reader = Files.newBufferedReader(jdk.resolve("release"))) {
      release.load(reader);
    }
    return "JDK " + release.getProperty("JAVA_VERSION", "").replace("\"", "");
  }

  /** The suites that the checkouts allow, by part. */
  Map<String, List<Suite>> parts() throws IOException {
    Map<String, List<Suite>> parts = new LinkedHashMap<>();
    List<Suite> startUp = new ArrayList<>();
    if (som != null) {
      if (awfy != null) {
        List<String> harness = AreWeFastYet.somHarness(awfy, som);
        List<Contender> all = new ArrayList<>(contenders(ours("som").with(harness), awfyPeers));
        peers(awfySomPeers).forEach(peer -> all.add(peer.with(harness)));
        parts.put("awfy", List.of(new AreWeFastYet(all)));
      }
      startUp.add(new WholeProcess(
          "som-start-up",
          "SOM, start-up",
          Program.somStartUp(som),
          contenders(ours("som"), somPeers),
          WholeProcess.ROUNDS));
    }
    if (lox != null) {
      List<Contender> contenders = contenders(ours("lox"), loxPeers);
      parts.put(
          "lox",
          List.of(new WholeProcess(
              "lox", "Lox, whole process", Program.loxBenchmarks(lox), contenders, 1)));
      startUp.add(new WholeProcess(
          "lox-start-up",
          "Lox, start-up",
          Program.loxStartUp(lox),
          contenders,
          WholeProcess.ROUNDS));
    }
    parts.put("start-up", startUp);
    return parts;
  }

  private Contender ours(String language) {
    return new Contender(OURS, samples, List.of(language), jdk.toAbsolutePath());
  }

  private List<Contender> contenders(Contender ours, Map<String, String> peers) {
    return Stream.concat(Stream.of(ours), peers(peers)).toList();
  }

  private Stream<Contender> peers(Map<String, String> commands) {
    return commands.entrySet().stream()
        .map(
            peer -> new Contender(peer.getKey(), peer.getValue(), List.of(), jdk.toAbsolutePath()));
  }
}
