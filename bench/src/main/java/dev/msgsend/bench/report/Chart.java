package dev.msgsend.bench.report;

import java.util.List;
import java.util.Locale;

/** Draws each contender's time over Java's as a dot on a logarithmic axis, one row per workload. */
final class Chart {
  private static final int LEFT = 190;
  private static final int TOP = 76;
  private static final int ROW = 24;
  private static final int DECADE = 130;
  private static final double LEAST = 0.1;
  private static final int DECADES = 5;
  private static final List<String> COLOURS = List.of("#e69f00", "#009e73", "#cc79a7", "#7f7f7f");
  private static final String OUR_COLOUR = "#0057b8";

  private final StringBuilder svg = new StringBuilder();

  private Chart() {}

  static String draw(Scores scores, String platform) {
    List<String> rows = scores.workloads().stream()
        .filter(workload -> scores.ratio(workload, Scores.OURS).isPresent())
        .toList();
    Chart chart = new Chart();
    int bottom = TOP + rows.size() * ROW;
    chart.add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='13'>",
        LEFT + DECADES * DECADE + 40, bottom + 30);
    chart.add("<rect width='100%%' height='100%%' fill='white'/>");
    chart.text(
        16,
        24,
        "font-weight='bold'",
        "Time per send over the same call in Java, " + platform + " (less is better)");
    chart.legend();
    chart.axis(bottom);
    for (int i = 0; i < rows.size(); i++) {
      chart.row(scores, rows.get(i), TOP + i * ROW + ROW / 2);
    }
    return chart.svg.append("</svg>\n").toString();
  }

  private void legend() {
    dot(LEFT, 48, OUR_COLOUR);
    text(LEFT + 10, 52, "", Scores.OURS);
    for (int i = 0; i < Scores.PEERS.size(); i++) {
      dot(LEFT + 100 * (i + 1), 48, COLOURS.get(i));
      text(LEFT + 100 * (i + 1) + 10, 52, "", Scores.PEERS.get(i));
    }
  }

  private void axis(int bottom) {
    for (int decade = 0; decade <= DECADES; decade++) {
      int x = LEFT + decade * DECADE;
      long ratio = Math.round(LEAST * Math.pow(10, decade));
      add("<path d='M%d %dV%d' stroke='%s'/>", x, TOP, bottom, ratio == 1 ? "black" : "#ddd");
      text(
          x,
          bottom + 18,
          "text-anchor='middle'",
          ratio == 0
              ? LEAST + "×"
              : ratio == 1 ? "Java" : String.format(Locale.ROOT, "%,d×", ratio));
    }
  }

  private void row(Scores scores, String workload, int y) {
    add("<path d='M%d %dh%d' stroke='#eee'/>", LEFT, y, DECADES * DECADE);
    text(LEFT - 12, y + 4, "text-anchor='end'", workload);
    for (int i = 0; i < Scores.PEERS.size(); i++) {
      String colour = COLOURS.get(i);
      scores.ratio(workload, Scores.PEERS.get(i)).ifPresent(ratio -> dot(place(ratio), y, colour));
    }
    double ours = scores.ratio(workload, Scores.OURS).orElseThrow();
    dot(place(ours), y, OUR_COLOUR);
    text(LEFT + 6, y + 4, "fill='" + OUR_COLOUR + "'", String.format(Locale.ROOT, "%.2f×", ours));
  }

  private static int place(double ratio) {
    return LEFT + (int) (DECADE * Math.max(0, Math.min(DECADES, Math.log10(ratio / LEAST))));
  }

  private void dot(int x, int y, String colour) {
    add("<circle cx='%d' cy='%d' r='5' fill='%s'/>", x, y, colour);
  }

  private void text(int x, int y, String attributes, String words) {
    add(
        "<text x='%d' y='%d' %s>%s</text>",
        x, y, attributes, words.replace("&", "&amp;").replace("<", "&lt;"));
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
