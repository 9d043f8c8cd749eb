package dev.msgsend.args;

import org.jspecify.annotations.Nullable;

/** The first fault in the arguments of a call, and the argument or parameter at fault. */
public record Misfit(Kind kind, @Nullable String name) {
  /** In the order in which they are looked for. */
  public enum Kind {
    TOO_MANY,
    UNKNOWN_NAME,
    GIVEN_TWICE,
    MISSING
  }
}
