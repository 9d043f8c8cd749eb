package dev.msgsend.samples.lox;

import dev.msgsend.RuntimeOptions;
import dev.msgsend.samples.launch.GuestProgram;
import dev.msgsend.samples.launch.Launcher;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;

/** The command line of Lox. */
@Command(
    name = "lox",
    customSynopsis = "samples lox [OPTION...] [FILE]",
    description = {"Runs a program in Lox, or a prompt.", "FILE is the program, in UTF-8."})
public final class LoxCommand extends Launcher {
  /** The command in adaptive mode. */
  public LoxCommand() {
    this(Lox.ADAPTIVE);
  }

  LoxCommand(RuntimeOptions options) {
    super(options);
  }

  @Override
  protected GuestProgram program(
      List<String> operands, RuntimeOptions options, PrintWriter out, PrintWriter err)
      throws Refusal {
    if (operands.size() > 1) {
      throw new Refusal(
          "lox takes its options and then one file, but '" + operands.get(1) + "' follows it",
          USAGE);
    }
    return new Shell(operands.isEmpty() ? null : operands.get(0), options, out, err);
  }
}
