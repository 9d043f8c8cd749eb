package dev.msgsend.tools;

import org.jspecify.annotations.Nullable;

/** Why the debugger refuses a request, in words for its user. */
final class BadRequest extends RuntimeException {
  private static final long serialVersionUID = 1;

  BadRequest(String problem) {
    super(problem);
  }

  /** A part of a request that the protocol requires. */
  static <T> T require(@Nullable T part, String name) {
    if (part == null) {
      throw new BadRequest("the request needs '" + name + "'");
    }
    return part;
  }
}
