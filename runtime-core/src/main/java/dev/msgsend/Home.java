package dev.msgsend;

import org.jspecify.annotations.Nullable;

/**
 * One activation of a method, as the place that a non-local return goes back to. The method makes
 * one on entry, catches the {@link Return} whose home it is, and calls {@link #end} however it
 * ends. Its closures capture the home.
 */
public final class Home {
  @Nullable
  Thread thread = Thread.currentThread();

  /** A home that is live on the current thread. */
  public Home() {}

  /** Marks the activation as ended. */
  public void end() {
    thread = null;
  }

  /**
   * Whether the activation is still on the current thread's stack, so that a return can reach it.
   */
  @SuppressWarnings("ReferenceEquality")
  public boolean isLive() {
    return thread == Thread.currentThread();
  }

  /**
   * What to throw to return {@code value} from this home. Throws {@link IllegalStateException} if
   * it is not live.
   */
  public Return unwind(@Nullable Object value) {
    if (!isLive()) {
      throw new IllegalStateException(
          "cannot return from a method that has already returned, or that runs on another thread");
    }
    return new Return(this, value);
  }

  /**
   * A non-local return in flight. It is an {@link Error}, so that handlers of exceptions let it
   * pass, and has no stack trace.
   */
  @SuppressWarnings("serial") // It never leaves its thread.
  public static final class Return extends Error {
    /** Where it goes. */
    private final Home home;
    /** What it carries. */
    private final @Nullable Object value;

    private Return(Home home, @Nullable Object value) {
      super(null, null, false, false);
      this.home = home;
      this.value = value;
    }

    /** The activation to return from. */
    public Home home() {
      return home;
    }

    /** The value to return. */
    public @Nullable Object value() {
      return value;
    }
  }
}
