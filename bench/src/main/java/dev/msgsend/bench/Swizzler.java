package dev.msgsend.bench;

import dev.msgsend.DynClass;
import dev.msgsend.codegen.ClassBuilder;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A class with two methods to exchange, once or a thousand times a second. */
final class Swizzler {
  private static final long PERIOD = TimeUnit.MILLISECONDS.toNanos(1);

  final DynClass patched;

  /**
   * The class starts with the method of {@code firstKind}, and the one it is exchanged with is that
   * of kind 0.
   */
  Swizzler(Guest guest, int firstKind) {
    patched = ClassBuilder.subclass(guest.shape, "Patched")
        .method(Guest.MEASURE, Guest.INT_TO_INT, Guest.measuring(firstKind))
        .method("patch:", Guest.INT_TO_INT, Guest.measuring(0))
        .register();
  }

  void exchange() {
    patched
        .methods()
        .find(Guest.MEASURE)
        .orElseThrow()
        .exchangeImplementations(patched.methods().find("patch:").orElseThrow());
  }

  /** Starts a thread that exchanges until it is interrupted. */
  Thread churn() {
    Thread thread = new Thread(() -> {
      for (long due = System.nanoTime(); !Thread.interrupted(); due += PERIOD) {
        LockSupport.parkNanos(due - System.nanoTime());
        exchange();
      }
    });
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
