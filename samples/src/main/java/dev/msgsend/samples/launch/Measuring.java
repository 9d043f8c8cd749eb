package dev.msgsend.samples.launch;

import dev.msgsend.samples.launch.Launcher.Refusal;
import dev.msgsend.tools.Coverage;
import dev.msgsend.tools.Profiler;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;

/**
 * A run under {@code --coverage} or {@code --profile}. The file is written however the program
 * ends.
 */
final class Measuring {
  private static final Duration INTERVAL = Duration.ofMillis(2);
  private static final int HOTTEST_SHOWN = 15;

  private Measuring() {}

  /** Refuses a file before the program runs, so that no long run is lost. */
  static void check(Path report, String program) throws Refusal {
    Path parent = report.toAbsolutePath().getParent();
    try {
      if (Files.isDirectory(report)) {
        throw refusal(report, "it is a folder");
      } else if (parent == null || !Files.isDirectory(parent)) {
        throw refusal(report, "there is no such folder");
      } else if (!Files.isWritable(Files.exists(report) ? report : parent)) {
        throw refusal(report, "permission to write it is denied");
      } else if (Files.exists(report)
          && new File(program).exists()
          && Files.isSameFile(report, Path.of(program))) {
        throw refusal(report, "it is the program");
      }
    } catch (IOException e) {
      throw refusal(report, String.valueOf(e.getMessage()));
    }
  }

  private static Refusal refusal(Path report, String problem) {
    return new Refusal("cannot write " + report + ": " + problem, Launcher.IO_ERROR);
  }

  /** Leaves out built-in source, for which a coverage viewer would find no file. */
  static Callable<Integer> withCoverage(Callable<Integer> run, GuestProgram program, Path report) {
    return () -> {
      try (Coverage coverage = Coverage.start(program.runtime(), file -> new File(file).isFile())) {
        int status = run.call();
        try (Writer out = Files.newBufferedWriter(report)) {
          coverage.writeLcov(out);
        } catch (IOException e) {
          return failed(report, e, program.err);
        }
        return status;
      }
    };
  }

  static Callable<Integer> withProfile(Callable<Integer> run, GuestProgram program, Path report) {
    return () -> {
      Profiler profiler = Profiler.start(INTERVAL, Thread.currentThread());
      int status;
      try (profiler) {
        status = run.call();
      }
      program.out.flush();
      profiler.writeHottest(program.err, HOTTEST_SHOWN);
      try (Writer out = Files.newBufferedWriter(report)) {
        profiler.writeCollapsed(out);
      } catch (IOException e) {
        return failed(report, e, program.err);
      }
      return status;
    };
  }

  private static int failed(Path report, IOException cause, PrintWriter err) {
    err.println(refusal(report, String.valueOf(cause.getMessage())).getMessage());
    return Launcher.IO_ERROR;
  }
}
