package dev.msgsend.tools;

import dev.msgsend.codegen.GuestFrame;
import dev.msgsend.codegen.StopScope;
import java.util.List;
import org.eclipse.lsp4j.debug.ExitedEventArguments;
import org.eclipse.lsp4j.debug.TerminatedEventArguments;
import org.jspecify.annotations.Nullable;

/** The thread that runs a launched program, and tells the client how it ended. */
final class Execution {
  private static final long STACK_BYTES = 64L << 20;
  private static final int FAILURE = 1;
  private static final int FRAMES_SHOWN = 10;

  /** A guest that is waiting in Java code cannot be stopped, and is left behind as a daemon. */
  private static final long PATIENCE_MILLIS = 2000;

  final Thread thread = new Thread(null, this::run, "guest", STACK_BYTES);

  private final Debuggee program;
  private final Client client;
  private final Stepper stepper;
  private volatile boolean hasEnded;

  // Guarded by this.
  private @Nullable StopScope scope;
  private boolean isStopped;

  Execution(Debuggee program, Client client, Stepper stepper) {
    this.program = program;
    this.client = client;
    this.stepper = stepper;
    thread.setDaemon(true);
  }

  private void run() {
    int status = FAILURE;
    StopScope opened = open();
    try (opened) {
      status = runAndReport();
    } catch (StopScope.Stopped e) {
      // The client has asked for it.
    } finally {
      client.flush();
      hasEnded = true;
      ExitedEventArguments exit = new ExitedEventArguments();
      exit.setExitCode(status);
      client.send(to -> to.exited(exit));
      client.send(to -> to.terminated(new TerminatedEventArguments()));
    }
  }

  private synchronized @Nullable StopScope open() {
    scope = program.runtime().options().stopping() ? StopScope.open(program.runtime()) : null;
    if (isStopped) {
      stop();
    }
    return scope;
  }

  private int runAndReport() {
    try {
      int status = program.run();
      program.failure().ifPresent(stepper::uncaught);
      return status;
    } catch (StopScope.Stopped e) {
      throw e;
    } catch (Throwable e) {
      List<GuestFrame> frames = GuestFrame.of(e);
      client.err.println(e);
      frames.stream().limit(FRAMES_SHOWN).forEach(frame -> client.err.println("  at " + frame));
      stepper.uncaught(e);
      return FAILURE;
    }
  }

  boolean hasEnded() {
    return hasEnded;
  }

  synchronized void stop() {
    isStopped = true;
    if (scope != null) {
      scope.stop();
    }
  }

  void awaitEnd() throws InterruptedException {
    thread.join(PATIENCE_MILLIS);
  }
}
