package dev.msgsend.bench.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The results of one run, by workload and contender. */
record Scores(List<Score> all) {
  static final String OURS = "msgsend";
  static final String JAVA = "java";
  static final List<String> PEERS = List.of("reflection", "dynalink", "groovy", "proxy");

  /** Time and allocation per send. */
  record Score(String workload, String contender, double nanos, double bytes) {}

  /** One score for each contender: its least time and its greatest allocation in any round. */
  static Scores ofRounds(List<Score> measured) {
    Map<List<String>, Score> merged = new LinkedHashMap<>();
    for (Score score : measured) {
      merged.merge(
          List.of(score.workload, score.contender),
          score,
          (a, b) -> new Score(
              a.workload, a.contender, Math.min(a.nanos, b.nanos), Math.max(a.bytes, b.bytes)));
    }
    return new Scores(List.copyOf(merged.values()));
  }

  List<String> workloads() {
    return all.stream().map(Score::workload).distinct().toList();
  }

  Optional<Score> find(String workload, String contender) {
    return all.stream()
        .filter(score -> score.workload.equals(workload) && score.contender.equals(contender))
        .findFirst();
  }

  /** A contender's time over Java's, where the workload has both. */
  Optional<Double> ratio(String workload, String contender) {
    return find(workload, JAVA)
        .flatMap(java -> find(workload, contender).map(score -> score.nanos / java.nanos));
  }

  /** Markdown, in nanoseconds per send. */
  String table() {
    StringBuilder table =
        new StringBuilder("| Workload | msgsend / java | msgsend | bytes | java | "
            + String.join(" | ", PEERS) + " | others |\n");
    table.append("| --- |").append(" ---: |".repeat(4 + PEERS.size())).append(" --- |\n");
    for (String workload : workloads()) {
      List<String> cells = new ArrayList<>(List.of(workload));
      cells.add(ratio(workload, OURS)
          .map(ratio -> String.format(Locale.ROOT, "%.2f", ratio))
          .orElse(""));
      cells.add(time(workload, OURS));
      cells.add(find(workload, OURS)
          .map(score -> String.valueOf(Math.round(score.bytes)))
          .orElse(""));
      cells.add(time(workload, JAVA));
      PEERS.forEach(peer -> cells.add(time(workload, peer)));
      cells.add(all.stream()
          .filter(score -> score.workload.equals(workload)
              && !PEERS.contains(score.contender)
              && !List.of(OURS, JAVA).contains(score.contender))
          .map(score -> score.contender + " " + time(workload, score.contender))
          .collect(Collectors.joining(", ")));
      table.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }
    return table.toString();
  }

  private String time(String workload, String contender) {
    return find(workload, contender)
        .map(score -> String.format(Locale.ROOT, score.nanos < 100 ? "%.1f" : "%,.0f", score.nanos))
        .orElse("");
  }
}
