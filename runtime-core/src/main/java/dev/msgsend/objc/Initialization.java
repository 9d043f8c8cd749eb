package dev.msgsend.objc;

import dev.msgsend.DynClass;
import org.jspecify.annotations.Nullable;

/**
 * Sends one class {@code initialize}, once, after its superclasses, and holds other threads back
 * meanwhile.
 */
final class Initialization {
  /** A stack overflow can swallow the wake-up call, so waiters also look for themselves. */
  private static final long POLL_MILLIS = 50;

  private @Nullable Thread initializer;
  private volatile boolean finished;

  /**
   * Returns once the class may be used by this thread. False means that this thread is still inside
   * the {@code initialize} of the class or of a superclass, so other threads may not use it yet.
   */
  static boolean ensure(DynClass classOrMetaclass) {
    DynClass dynClass = classOrMetaclass.describedClass().orElse(classOrMetaclass);
    DynClass superclass = dynClass.superclass();
    boolean superclassDone = superclass == null || ensure(superclass);
    ClassInfo info = ClassInfo.of(dynClass);
    boolean done = info == null || info.initialization.run(dynClass);
    return superclassDone && done;
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean run(DynClass dynClass) {
    if (finished) {
      return true;
    }
    synchronized (this) {
      if (initializer == Thread.currentThread()) {
        return finished;
      } else if (initializer != null || finished) {
        await();
        return true;
      }
      initializer = Thread.currentThread();
    }
    try {
      Hooks.of(dynClass.runtime()).initialize.send(dynClass);
    } finally {
      finished = true;
      synchronized (this) {
        initializer = null;
        notifyAll();
      }
    }
    return true;
  }

  private synchronized void await() {
    boolean interrupted = false;
    while (!finished) {
      try {
        wait(POLL_MILLIS);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
