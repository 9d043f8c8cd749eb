package dev.msgsend.codegen.interpret;

import dev.msgsend.codegen.support.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An exception that takes its stack trace only when {@link Traces} asks. */
@SuppressWarnings("serial")
public abstract class LateTraced extends RuntimeException {
  /** Whether it has taken its trace, or is taking it. */
  boolean isTraced;

  /** Until then, the frames from where it was raised out to the handler that caught it. */
  transient List<Position> raisedIn = List.of();

  protected LateTraced(@Nullable String message) {
    super(message);
  }

  @Override
  @SuppressWarnings(
      "UnsynchronizedOverridesSynchronized") // Throwable locks if there is anything to do.
  public final Throwable fillInStackTrace() {
    return isTraced ? super.fillInStackTrace() : this;
  }
}
