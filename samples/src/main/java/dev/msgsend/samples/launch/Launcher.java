package dev.msgsend.samples.launch;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynRuntime;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.codegen.BodyReport;
import dev.msgsend.codegen.StopScope;
import dev.msgsend.link.SiteReport;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command line of a language: the options that all have, and the thread that a guest gets. */
public abstract class Launcher implements Callable<Integer> {
  /** The exit status for a command line that makes no sense. */
  public static final int USAGE = CommandLine.ExitCode.USAGE;

  /** The exit status when a report cannot be written, or a debugger's client goes away. */
  static final int IO_ERROR = 74;

  /** Guests recurse more deeply than the JVM's default stack allows. */
  private static final long STACK_BYTES = 64L << 20;

  private static final int WORST_SHOWN = 20;

  /** Why a program cannot start, in words for the user. */
  public static final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    private final int status;

    public Refusal(String problem, int status) {
      super(problem);
      this.status = status;
    }
  }

  private final RuntimeOptions options;
  private @Nullable CommandSpec spec;

  @Option(names = "--sites", description = "Prints the worst call sites when the program ends.")
  private boolean sites;

  @Option(
      names = "--time-limit",
      paramLabel = "SECONDS",
      description = "Stops the program if it runs for longer.")
  private @Nullable Integer timeLimit;

  @Option(
      names = "--dap",
      description =
          "Debugs the program of a launch request, with the Debug Adapter Protocol on standard input and output.")
  private boolean dap;

  @Option(
      names = "--coverage",
      paramLabel = "FILE",
      description = "Writes how often each line ran, as LCOV.")
  private @Nullable Path coverage;

  @Option(
      names = "--profile",
      paramLabel = "FILE",
      description = "Writes collapsed stacks for a flame graph, and prints the hottest bodies.")
  private @Nullable Path profile;

  @Parameters(hidden = true) // Each language describes its own.
  private List<String> operands = new ArrayList<>();

  protected Launcher(RuntimeOptions options) {
    this.options = options;
  }

  @Spec
  void setSpec(CommandSpec spec) {
    this.spec = spec;
    spec.parser().stopAtPositional(true); // Options after the file are the program's.
  }

  /** The program for the words that follow the options: usually a file and its arguments. */
  protected abstract GuestProgram program(
      List<String> operands, RuntimeOptions options, PrintWriter out, PrintWriter err)
      throws Refusal;

  /** Takes an option of the language that is too common to wait for picocli, or answers false. */
  protected boolean takePlainOption(String name, String value) {
    return false;
  }

  /**
   * Takes a command line that needs no picocli, which is slower to start than a small program is to
   * run. If it answers false, drop this launcher.
   */
  public final boolean takePlain(List<String> line) {
    boolean hasOption = line.size() > 2 && takePlainOption(line.get(0), line.get(1));
    int at = hasOption ? 2 : 0;
    if (at < line.size() && line.get(at).startsWith("-")) {
      return false;
    }
    operands = line.subList(at, line.size());
    return true;
  }

  @Override
  public final Integer call() throws InterruptedException, ExecutionException {
    CommandLine command = requireNonNull(spec).commandLine();
    return run(command.getOut(), command.getErr());
  }

  /** Runs the program, and gives the exit status. */
  public final int run(PrintWriter out, PrintWriter err)
      throws InterruptedException, ExecutionException {
    try {
      if (timeLimit != null && timeLimit < 1) {
        throw new Refusal("--time-limit takes at least one second", USAGE);
      }
      checkTools();
      if (dap) {
        Debugging.serve(this, options);
        return 0;
      }
      RuntimeOptions chosen = options.withSiteTracking(sites);
      GuestProgram program = program(operands, chosen, out, err);
      Callable<Integer> run = new Run(program, timeLimit);
      run = coverage == null ? run : Measuring.withCoverage(run, program, coverage);
      run = profile == null ? run : Measuring.withProfile(run, program, profile);
      FutureTask<Integer> task = new FutureTask<>(run);
      new Thread(null, task, "guest", STACK_BYTES).start();
      DynRuntime runtime = program.runtime();
      int status = task.get();
      out.flush();
      if (sites) {
        printWorst(runtime, err);
      }
      return status;
    } catch (Refusal e) {
      err.println(e.getMessage());
      return e.status;
    } finally {
      err.flush();
    }
  }

  private void checkTools() throws Refusal {
    Path report = coverage != null ? coverage : profile;
    if (dap && (report != null || sites || timeLimit != null || !operands.isEmpty())) {
      throw new Refusal(
          "--dap takes its program from the launch request, and no other tool or limit", USAGE);
    } else if (coverage != null && profile != null) {
      throw new Refusal(
          "--coverage keeps the program interpreted, so give --profile a run of its own", USAGE);
    } else if (report != null && operands.isEmpty()) {
      throw new Refusal(
          "expected a program after " + report + ", which is the file to write", USAGE);
    } else if (report != null) {
      Measuring.check(report, operands.get(0));
    }
  }

  /** Not a lambda, since linking one would delay every program. */
  private record Run(GuestProgram program, @Nullable Integer seconds) implements Callable<Integer> {
    @Override
    public Integer call() {
      return seconds == null ? program.run() : TimeLimit.run(program, seconds);
    }
  }

  /** A class of its own, so that a run without a limit loads none of this. */
  private static final class TimeLimit {
    static int run(GuestProgram program, int seconds) {
      try (StopScope scope = StopScope.open(program.runtime())) {
        scope.limitTime(Duration.ofSeconds(seconds));
        return program.run();
      } catch (StopScope.Stopped e) {
        return program.fail("stopped at the time limit", e);
      }
    }
  }

  private static void printWorst(DynRuntime runtime, PrintWriter err) {
    List<SiteReport> sites = SiteReport.of(runtime);
    err.println(sites.size() + " call sites ran. The worst:");
    sites.stream().limit(WORST_SHOWN).forEach(err::println);
    List<BodyReport> bodies = BodyReport.of(runtime);
    err.println(bodies.size() + " bodies ran. Those with the most exits:");
    bodies.stream().limit(WORST_SHOWN).forEach(err::println);
    List<BodyReport> slow = bodies.stream()
        .filter(body -> !body.remarks().isEmpty())
        .sorted(Comparator.comparing(body -> -body.remarks().size()))
        .toList();
    err.println(slow.size() + " bodies have remarks on their hot code. Those with the most:");
    for (BodyReport body : slow.stream().limit(WORST_SHOWN).toList()) {
      err.println(body.name());
      body.remarks().stream().limit(WORST_SHOWN).forEach(remark -> err.println("  " + remark));
    }
  }
}
