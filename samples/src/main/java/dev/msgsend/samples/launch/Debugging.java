package dev.msgsend.samples.launch;

import dev.msgsend.DynRuntime;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.samples.launch.Launcher.Refusal;
import dev.msgsend.tools.DebugAdapter;
import dev.msgsend.tools.Debuggee;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A program under {@code --dap}. */
record Debugging(GuestProgram program) implements Debuggee {
  /** Serves a session on standard input and output. */
  static void serve(Launcher language, RuntimeOptions options)
      throws Refusal, InterruptedException {
    PrintStream protocol = System.out;
    System.setOut(System.err); // A stray print would corrupt the protocol.
    try {
      DebugAdapter.serve(
          (file, arguments, out, err) -> new Debugging(language.program(
              Stream.concat(Stream.of(file), arguments.stream()).toList(), options, out, err)),
          System.in,
          protocol);
    } catch (IOException e) {
      throw new Refusal(String.valueOf(e.getMessage()), Launcher.IO_ERROR);
    } finally {
      System.setOut(protocol);
    }
  }

  @Override
  public DynRuntime runtime() {
    return program.runtime();
  }

  @Override
  public int run() {
    return program.run();
  }

  @Override
  public Optional<Throwable> failure() {
    return Optional.ofNullable(program.failure);
  }

  @Override
  public String show(@Nullable Object value) {
    return program.show(value);
  }
}
