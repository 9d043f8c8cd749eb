package dev.msgsend.samples;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A sample that tells what it does, line by line. */
abstract class Sample implements Runnable {
  @Spec
  private @Nullable CommandSpec spec;

  final void say(@Nullable Object line) {
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    out.println(line);
    out.flush();
  }
}
