package dev.msgsend.stress;

import dev.msgsend.DynRuntime;
import dev.msgsend.Policy;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.codegen.BodyReport;
import java.util.List;

/** Runtimes that specialize a body after a few runs, and keep numbers unboxed. */
final class Specializing {
  /** More than enough runs or rounds to get a body specialized. */
  static final int WARM = 100;

  private Specializing() {}

  static DynRuntime runtime() {
    return new DynRuntime(new Policy() {}, options());
  }

  static RuntimeOptions options() {
    return RuntimeOptions.defaults()
        .withAdaptiveCompilation(true)
        .withCompileThreshold(10)
        .withNumberIdentity(false)
        .withSiteTracking(true);
  }

  /** Fails the test if it would race anything but specialized code. */
  static void check(DynRuntime runtime, String bodyName) {
    List<BodyReport> reports = BodyReport.of(runtime);
    if (reports.stream()
        .noneMatch(body -> body.name().equals(bodyName) && body.tier().equals("specialized"))) {
      throw new IllegalStateException(bodyName + " is not specialized: " + reports);
    }
  }
}
