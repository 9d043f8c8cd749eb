package dev.msgsend.codegen;

import dev.msgsend.codegen.interpret.LateTraced;
import org.jspecify.annotations.Nullable;

/**
 * A base for a language's own exceptions, which are cheap to make and to catch nearby. One takes
 * its {@linkplain GuestFrame guest frames} when guest code raises it or it first reaches guest
 * code, and has none of the Java frames inside those.
 *
 * <p>If specialized code has both the raise and the handler, the raise is a jump and reads no
 * stack. The frames outside the handler's are then added when the exception is raised again, or
 * when {@link GuestFrame#of} is asked; so they are lost if the handler's body has returned by then.
 */
@SuppressWarnings({"serial", "exports"})
public class GuestException extends LateTraced {
  /** The message may be null. */
  public GuestException(@Nullable String message) {
    super(message);
  }
}
