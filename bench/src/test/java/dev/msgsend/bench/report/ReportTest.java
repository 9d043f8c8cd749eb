package dev.msgsend.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class ReportTest {
  private final Scores scores = new Scores(List.of(
      new Scores.Score("A<b>&", "java", 2, 0),
      new Scores.Score("A<b>&", "msgsend", 3, 0.2),
      new Scores.Score("A<b>&", "groovy", 2500, 16),
      new Scores.Score("Cold", "msgsend", 10, 8),
      new Scores.Score("Cold", "byName", 40, 8)));

  @Test
  void theTableGivesRatiosWhereThereIsAJavaContender() {
    assertThat(scores.table().lines().skip(2))
        .containsExactly(
            "| A<b>& | 1.50 | 3.0 | 0 | 2.0 |  |  | 2,500 |  |  |",
            "| Cold |  | 10.0 | 8 |  |  |  |  |  | byName 40.0 |");
  }

  @Test
  void theChartIsWellFormedAndKeepsNamesAsText() throws Exception {
    Document svg = DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(new InputSource(new StringReader(Chart.draw(scores, "JDK 17"))));
    assertThat(svg.getDocumentElement().getTextContent())
        .contains("A<b>&", "1.50×")
        .doesNotContain("Cold");
  }

  @Test
  void roundsGiveTheLeastTimeAndTheGreatestAllocation() {
    Scores merged = Scores.ofRounds(List.of(
        new Scores.Score("W", "msgsend", 2, 0),
        new Scores.Score("W", "java", 5, 0),
        new Scores.Score("W", "msgsend", 3, 16)));
    assertThat(merged.all())
        .containsExactly(
            new Scores.Score("W", "msgsend", 2, 16), new Scores.Score("W", "java", 5, 0));
  }
}
