package dev.msgsend.internal;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Work that the runtime has begun on one thread and must finish even if the thread is
 * {@linkplain Stop stopped}, such as telling observers of a change. Such work runs guest code, so
 * it cannot be done while the stop unwinds. Each stop scope has one of these, and does the work as
 * it closes.
 */
public final class Unfinished {
  private static final ThreadLocal<@Nullable Unfinished> INNERMOST = new ThreadLocal<>();

  private final @Nullable Unfinished outer = innermost();
  private final Set<Runnable> work = new LinkedHashSet<>();
  private volatile boolean closed;

  private Unfinished() {}

  /** Collects the current thread's work from now on. */
  public static Unfinished open() {
    Unfinished opened = new Unfinished();
    INNERMOST.set(opened);
    return opened;
  }

  /** Notes work that is under way. With no scope open nothing can stop it, so it is not kept. */
  public static void add(Runnable rest) {
    Unfinished scope = innermost();
    if (scope != null) {
      scope.work.add(rest);
    }
  }

  /** Takes back an {@link #add}. */
  public static void remove(Runnable rest) {
    Unfinished scope = innermost();
    while (scope != null && !scope.work.remove(rest)) {
      scope = scope.outer;
    }
  }

  /**
   * Does the work, the latest first. Work that is stopped again is given up. If any throws, the
   * rest is still done.
   */
  public void finish() {
    List<Runnable> all = new ArrayList<>(work);
    Throwable failure = null;
    for (int i = all.size() - 1; i >= 0; i--) {
      try {
        all.get(i).run();
      } catch (Throwable e) {
        failure = failure != null || e instanceof Stop ? failure : e;
      }
    }
    work.clear();
    if (failure != null) {
      throw Handles.rethrow(failure);
    }
  }

  /** Leaves any work to the enclosing scope, if called by the thread that opened this one. */
  public void close(boolean onItsThread) {
    closed = true;
    if (onItsThread) {
      INNERMOST.set(innermost());
      work.forEach(Unfinished::add);
      work.clear();
    }
  }

  private static @Nullable Unfinished innermost() {
    Unfinished scope = INNERMOST.get();
    while (scope != null && scope.closed) {
      scope = scope.outer;
    }
    return scope;
  }
}
