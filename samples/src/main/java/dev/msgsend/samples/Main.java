package dev.msgsend.samples;

import static java.util.Objects.requireNonNull;

import dev.msgsend.samples.launch.Launcher;
import dev.msgsend.samples.lox.LoxCommand;
import dev.msgsend.samples.scenario.ScenarioCommand;
import dev.msgsend.samples.som.SomCommand;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The entry point of {@code samples.jar}. */
@Command(
    name = "samples",
    description = "Runs one sample of msgsend, or the tour if none is named.",
    subcommands = {
      Tour.class,
      Forwarding.class,
      Metaclasses.class,
      Swizzle.class,
      Kvo.class,
      Introspect.class,
      Undo.class,
      Interop.class,
      JavaPatch.class,
      RubyModel.Story.class,
      PythonModel.Story.class,
      LoxModel.class,
      ScenarioCommand.class,
      SomCommand.class,
      LoxCommand.class,
    })
public final class Main implements Callable<Integer> {
  @Spec
  private @Nullable CommandSpec spec;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  private Main() {}

  static CommandLine commandLine() {
    return new CommandLine(new Main()).setExpandAtFiles(false).setExecutionStrategy(parsed -> {
      CommandLine.ParseResult named = parsed.subcommand();
      if (named != null && named.commandSpec().userObject() instanceof Sample sample) {
        sample.output = named.commandSpec().commandLine().getOut();
      }
      return new CommandLine.RunLast().execute(parsed);
    });
  }

  /** Runs a sample and exits with its status. */
  public static void main(String[] arguments) throws InterruptedException, ExecutionException {
    // The files that samples read are UTF-8, so what they print of them is too, whatever the
    // locale.
    System.exit(run(
        arguments,
        new PrintWriter(System.out, true, StandardCharsets.UTF_8),
        new PrintWriter(System.err, true, StandardCharsets.UTF_8)));
  }

  static int run(String[] arguments, PrintWriter out, PrintWriter err)
      throws InterruptedException, ExecutionException {
    Launcher language = arguments.length == 0 ? null : launcherOf(arguments[0]);
    return language != null && language.takePlain(List.of(arguments).subList(1, arguments.length))
        ? language.run(out, err)
        : commandLine().setOut(out).setErr(err).execute(arguments);
  }

  private static @Nullable Launcher launcherOf(String name) {
    return name.equals("som") ? new SomCommand() : name.equals("lox") ? new LoxCommand() : null;
  }

  @Override
  public Integer call() {
    return requireNonNull(spec).commandLine().execute("tour");
  }
}
