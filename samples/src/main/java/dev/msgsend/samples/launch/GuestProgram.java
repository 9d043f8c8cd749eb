package dev.msgsend.samples.launch;

import dev.msgsend.DynRuntime;
import dev.msgsend.codegen.GuestFrame;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of a program, in a runtime of its own. */
public abstract class GuestProgram {
  private static final int FRAMES_SHOWN = 10;

  protected final PrintWriter out;
  protected final PrintWriter err;
  private final int failureStatus;

  /** What ended the program, if it failed. */
  @Nullable
  Throwable failure;

  protected GuestProgram(PrintWriter out, PrintWriter err, int failureStatus) {
    this.out = out;
    this.err = err;
    this.failureStatus = failureStatus;
  }

  /**
   * The program's runtime. The launcher asks on its own thread as soon as {@link #run} has started,
   * so a language that makes it on demand can read and parse meanwhile.
   */
  protected abstract DynRuntime runtime();

  /** Runs the program on a thread with a deep stack, and gives the exit status. */
  protected abstract int run();

  /** A value as a debugger should show it. */
  protected abstract String show(@Nullable Object value);

  /** A failure as the language words it: a line for each frame, innermost first. */
  protected abstract List<String> describe(String problem, List<GuestFrame> frames);

  /** Reports what ended the program, with the innermost guest frames, and gives the exit status. */
  protected final int fail(String problem, Throwable cause) {
    failure = cause;
    List<String> lines = describe(problem, GuestFrame.of(cause));
    out.flush();
    for (String line : lines.subList(0, Math.min(lines.size(), 1 + FRAMES_SHOWN))) {
      err.println(line);
    }
    return failureStatus;
  }
}
