package dev.msgsend.bridge;

import dev.msgsend.DynObject;
import dev.msgsend.java.Member;
import org.jspecify.annotations.Nullable;

/**
 * A call from Java that an override of a peer is serving. A send carries only a selector and boxed
 * values, so this is how the override's super send learns which method Java called.
 */
record JavaCall(DynObject object, Member method) {
  /** Each thread's innermost call. It is null between calls, so no thread keeps a runtime alive. */
  static final class Current {
    @SuppressWarnings("ThreadLocalUsage") // There is one per runtime.
    private final ThreadLocal<@Nullable JavaCall> call = new ThreadLocal<>();

    /** Until a call has been entered, no send need read the thread-local. */
    private boolean used;

    /** Starts a call, and gives what to pass to {@link #leave}. */
    @Nullable
    Object enter(Member method, DynObject object) {
      JavaCall outer = call.get();
      if (!used) {
        used = true; // Only this thread needs to see it.
      }
      call.set(new JavaCall(object, method));
      return outer;
    }

    /** What to pass to {@link #leave} after a call that was not entered. */
    Object skip() {
      return this;
    }

    /** Hides the current call while Java's own code runs, and gives it. */
    @Nullable
    JavaCall suspend() {
      JavaCall current = call.get();
      if (current != null) {
        call.set(null);
      }
      return current;
    }

    void leave(@Nullable Object outer) {
      if (outer != this) {
        call.set((JavaCall) outer);
      }
    }

    /** The method that Java called on this object's peer, if the innermost call is to it. */
    @Nullable
    Member methodCalledOn(@Nullable Object object) {
      JavaCall current = used ? call.get() : null;
      return current != null && current.object == object ? current.method : null;
    }
  }
}
