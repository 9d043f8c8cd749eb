package dev.msgsend.objc;

import dev.msgsend.DynClass;
import dev.msgsend.Message;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.Stop;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends one class {@code initialize}, once, after its superclasses, and holds other threads back
 * meanwhile.
 */
final class Initialization {
  /** A stack overflow can swallow the wake-up call, so waiters also look for themselves. */
  private static final long POLL_MILLIS = 50;

  private volatile @Nullable Thread initializer;
  private volatile boolean finished;

  /**
   * Returns once the class may be used by this thread. False means that this thread is still inside
   * the {@code initialize} of the class or of a superclass, so other threads may not use it yet.
   */
  static boolean ensure(DynClass classOrMetaclass) {
    // A loop, since setSuperclass can make a hierarchy of any depth from its top.
    List<DynClass> upward = new ArrayList<>();
    for (DynClass each = classOrMetaclass; each != null; each = each.superclass()) {
      each = each.describedClass().orElse(each);
      upward.add(each);
    }
    boolean done = true;
    for (int i = upward.size() - 1; i >= 0; i--) {
      ClassInfo info = ClassInfo.of(upward.get(i));
      done &= info == null || info.initialization.run(upward.get(i));
    }
    return done;
  }

  private boolean run(DynClass dynClass) {
    if (finished) {
      return true;
    }
    ObjcRuntime runtime = (ObjcRuntime) dynClass.runtime();
    Message initialize = runtime.hooks.initialize;
    boolean doesNothing =
        runtime.originals.includes(dynClass.isa().findMethod(initialize.selector()));
    if (!claim()) {
      return finished;
    }
    // The class counts as initialized once its method has been reached, even if that throws. A
    // stack overflow while the send is being linked leaves it for the next message, and so does a
    // stop, which is no fault of the method.
    boolean reached = doesNothing;
    try {
      if (!doesNothing) {
        MethodHandle code = initialize.handleFor(dynClass);
        reached = true;
        code.invokeExact((Object) dynClass);
      }
    } catch (Throwable e) {
      reached &= !(e instanceof Stop);
      throw Handles.rethrow(e);
    } finally {
      finished = reached;
      initializer = null;
      synchronized (this) {
        notifyAll();
      }
    }
    return true;
  }

  /** Waits for any other thread that is at work, and tells whether the work falls to this one. */
  @SuppressWarnings("ReferenceEquality")
  private synchronized boolean claim() {
    Thread current = Thread.currentThread();
    boolean interrupted = false;
    while (initializer != null && initializer != current) {
      try {
        wait(POLL_MILLIS);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      current.interrupt();
    }
    if (finished || initializer != null) {
      return false;
    }
    initializer = current;
    return true;
  }
}
