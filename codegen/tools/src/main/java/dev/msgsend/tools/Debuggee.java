package dev.msgsend.tools;

import dev.msgsend.DynRuntime;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run of a program, as a {@link DebugAdapter} needs it. */
public interface Debuggee {
  /** How a language gets a file ready to run. */
  @FunctionalInterface
  interface Opener {
    /**
     * Returns the program, none of which has been compiled yet. What it prints must go to the two
     * writers. The message of an exception is shown to the user.
     */
    Debuggee open(String file, List<String> arguments, PrintWriter out, PrintWriter err)
        throws Exception;
  }

  /** Returns the program's runtime. */
  DynRuntime runtime();

  /**
   * Runs the program on a thread with a deep stack, and returns its exit status. An exception
   * counts as uncaught.
   */
  int run() throws Exception;

  /**
   * Returns the uncaught exception that ended the program, if {@link #run} reported it in place of
   * throwing it.
   */
  default Optional<Throwable> failure() {
    return Optional.empty();
  }

  /**
   * Returns a value as the language writes it. It is called on the suspended thread, and may run
   * guest code.
   */
  default String show(@Nullable Object value) {
    return value == null ? "nil" : value.toString();
  }
}
