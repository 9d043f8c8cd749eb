package dev.msgsend.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.bench.Workload;
import dev.msgsend.bench.report.Scores.Fork;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class ReportTest {
  private final Ratios ratios = ratios(
      new Fork("A<b>&|", "java", 2, 0),
      new Fork("A<b>&|", "javaVirtual", 1, 0),
      new Fork("A<b>&|", "msgsend", 3, 0.2),
      new Fork("A<b>&|", "groovy", 2500, 16),
      new Fork("Cold", "msgsend", 10, 8),
      new Fork("Cold", "byName", 40, 8));

  private static Ratios ratios(Fork... forks) {
    return new Ratios(Scores.of(List.of(forks)));
  }

  @Test
  void theTableGivesARatioToEachJavaContender() {
    assertThat(ratios.table().lines().skip(2))
        .containsExactly(
            "| A\\<b>\\&\\| | 1.50 | 1.50 | 3.0 | 0 | 2.0 | 2,500 | javaVirtual 1.0 (3.00×) |",
            "| Cold |  |  | 10.0 | 8 |  |  | byName 40.0 |");
  }

  @Test
  void theChartIsWellFormedAndKeepsNamesAsText() throws Exception {
    Document svg = DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(new InputSource(new StringReader(ratios.chart("JDK ]]>"))));
    assertThat(svg.getDocumentElement().getTextContent())
        .contains("A<b>&|", "JDK ]]>", "1.50×", "10,000×")
        .doesNotContain("Cold");
  }

  @Test
  void theMedianForkAndTheGreatestAllocationShowWhatOneLuckyForkHides() {
    Ratios lucky = ratios(
        new Fork("W", "msgsend", 9, 80),
        new Fork("W", "msgsend", 2, 0),
        new Fork("W", "msgsend", 8, 80),
        new Fork("W", "java", 2, 0));
    assertThat(lucky.table()).endsWith("| W | 1.00 | 4.00 | 2.0 | 80 | 2.0 |  |\n");
  }

  @Test
  void aBaselineMuchSlowerThanItsTwinIsFlagged() {
    Ratios flattered = ratios(
        new Fork("ForwardingTarget", "java", 1.2, 0),
        new Fork("ForwardInvocation", "java", 1.4, 0),
        new Fork("ForwardInvocation", "msgsend", 1.4, 0),
        new Fork("ForwardAskedSignature", "java", 2.9, 0),
        new Fork("ForwardAskedSignature", "msgsend", 4.0, 0));
    assertThat(flattered.table())
        .contains("| ForwardInvocation | 1.00 |", "| ForwardAskedSignature | 1.38 † |")
        .contains("took 1.2 in `ForwardingTarget`. Against that, the ratio is 3.33.");
    assertThat(flattered.chart("")).contains("ForwardAskedSignature †");
  }

  @Test
  void everyTwinIsAWorkload() throws ClassNotFoundException {
    for (String twin : Scores.TWINS.stream().flatMap(Set::stream).toList()) {
      assertThat(Workload.class).isAssignableFrom(Class.forName("dev.msgsend.bench." + twin));
    }
  }

  @Test
  void anUnknownWorkloadIsRefusedWithTheKnownOnes(@TempDir Path temp) {
    StringWriter err = new StringWriter();
    Path out = temp.resolve("out");
    int status =
        Report.commandLine().setErr(new PrintWriter(err)).execute("" + out, "--only", "Mono");
    assertThat(status).isEqualTo(2);
    assertThat(err.toString()).contains("no workload is named Mono", "Monomorphic");
    assertThat(out).doesNotExist();
  }
}
