package dev.msgsend.tools;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One stop of a guest's thread. The thread itself answers the questions about it, so a language's
 * values and bodies are never touched by another.
 */
final class Suspension {
  /** The uncaught exception, if that is the reason. */
  final @Nullable Throwable failure;

  private final BlockingQueue<Runnable> questions = new LinkedBlockingQueue<>();
  private final Supplier<List<Frame>> stack;

  /** Whether the client has let it go on, so that no further question would be answered. */
  volatile boolean isResumed;

  // For the guest's thread alone.
  private @Nullable List<Frame> frames;
  private boolean isOver;

  Suspension(Supplier<List<Frame>> stack, @Nullable Throwable failure) {
    this.stack = stack;
    this.failure = failure;
  }

  /** Innermost first. */
  List<Frame> frames() {
    if (frames == null) {
      frames = stack.get();
    }
    return frames;
  }

  <T> CompletableFuture<T> ask(Supplier<T> question) {
    return CompletableFuture.supplyAsync(question, questions::add);
  }

  /** Lets the thread go on, once it has answered what was asked before. */
  void end() {
    questions.add(() -> isOver = true);
  }

  /** Answers questions until the end. An interrupt is the guest's, and is kept for it. */
  void await() {
    boolean interrupted = false;
    while (!isOver) {
      try {
        questions.take().run();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
