package dev.msgsend.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.Closure;
import dev.msgsend.DynRuntime;
import dev.msgsend.Policy;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Signature;
import dev.msgsend.codegen.BodyCompiler;
import dev.msgsend.codegen.BodyReport;
import dev.msgsend.codegen.Variable;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ReportsTest {
  private final DynRuntime runtime = new DynRuntime(
      new Policy() {},
      RuntimeOptions.defaults()
          .withAdaptiveCompilation(true)
          .withCompileThreshold(10)
          .withSiteTracking(true));

  @Test
  void aFileNameCannotForgeARecordOfLcov() throws IOException {
    StringBuilder lcov = new StringBuilder();
    Coverage coverage = Coverage.start(runtime, file -> !file.equals("other"));
    try (coverage) {
      for (String file : new String[] {"a\nDA:9,9", "other"}) {
        BodyCompiler.of(runtime).sourceFile(file).lazy().script(body -> {
          body.line(1);
          body.answer(body.nil());
        });
      }
    }
    coverage.writeLcov(lcov);
    assertThat(lcov).hasToString("TN:\nSF:a\\u000aDA:9,9\nDA:1,0\nLF:1\nLH:0\nend_of_record\n");
  }

  @Test
  void theProfilerFindsAnInlinedBodyWhoseNameStaysTextAndLeavesItSpecialized() throws IOException {
    BodyCompiler compiler = BodyCompiler.of(runtime).sourceFile("a.src");
    Closure hot = compiler.function("hot;\n 7", Signature.objects(1), body -> {
      body.callStatic(Thread.class, "sleep", body.argument(0).cast(long.class));
      body.answer(body.nil());
    });
    Closure outer = compiler.function("outer", Signature.objects(1), body -> {
      Variable result = body.variable(
          "result", Object.class, body.callClosure(body.constant(hot), body.argument(0)));
      body.answer(result.get());
    });
    for (int i = 0; i < 500; i++) {
      outer.call(0L);
    }
    String before = BodyReport.of(runtime).toString();
    assertThat(before).contains("outer specialized, 1 version, inlined [hot;");

    Profiler profiler = Profiler.start(Duration.ofMillis(1), Thread.currentThread());
    try (profiler) {
      while (profiler.hottest().isEmpty() || profiler.hottest().get(0).self() < 20) {
        outer.call(20L);
      }
    }
    StringBuilder collapsed = new StringBuilder();
    profiler.writeCollapsed(collapsed);
    String name = "hot\\u003b\\u000a 7 (a.src)";
    assertThat(collapsed.toString().lines())
        .contains("outer (a.src);" + name + " " + profiler.hottest().get(0).self());
    StringBuilder table = new StringBuilder();
    profiler.writeHottest(table, 1);
    assertThat(table.toString().lines()).hasSize(3).last().asString().endsWith("%  " + name);
    assertThat(BodyReport.of(runtime)).hasToString(before);
  }
}
