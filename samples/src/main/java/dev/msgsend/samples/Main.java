package dev.msgsend.samples;

import static java.util.Objects.requireNonNull;

import dev.msgsend.samples.scenario.ScenarioCommand;
import dev.msgsend.samples.som.SomCommand;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Callable;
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
      RubyModel.class,
      LoxModel.class,
      ScenarioCommand.class,
      SomCommand.class,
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

  /** The command line, ready to execute. */
  public static CommandLine commandLine() {
    return new CommandLine(new Main()).setExpandAtFiles(false);
  }

  /** Runs a sample and exits with its status. */
  public static void main(String[] arguments) {
    // The files that samples read are UTF-8, so what they print of them is too, whatever the
    // locale.
    System.exit(commandLine()
        .setOut(new PrintWriter(System.out, true, StandardCharsets.UTF_8))
        .setErr(new PrintWriter(System.err, true, StandardCharsets.UTF_8))
        .execute(arguments));
  }

  @Override
  public Integer call() {
    return requireNonNull(spec).commandLine().execute("tour");
  }
}
