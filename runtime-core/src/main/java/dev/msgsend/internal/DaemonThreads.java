package dev.msgsend.internal;

import java.util.concurrent.Executor;

/** Runs each task on a new daemon thread, so that nothing stays behind once the task is done. */
public final class DaemonThreads implements Executor {
  private final String name;

  public DaemonThreads(String name) {
    this.name = name;
  }

  @Override
  public void execute(Runnable task) {
    Thread thread = new Thread(null, task, name, 0, /* inheritThreadLocals= */ false);
    thread.setDaemon(true);
    thread.start();
  }
}
