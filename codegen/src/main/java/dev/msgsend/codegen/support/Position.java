package dev.msgsend.codegen.support;

import org.jspecify.annotations.Nullable;

/**
 * A line of guest code.
 *
 * @param className the class or mixin, if the code has one
 * @param name the selector or the function; a closure has that of the code around it
 * @param line zero if the body gives none
 * @param caller where this code was inlined, if it was
 */
public record Position(
    @Nullable String className,
    String name,
    boolean inClosure,
    @Nullable String file,
    int line,
    @Nullable Position caller) {
  public Position at(int otherLine, @Nullable Position inlinedAt) {
    return new Position(className, name, inClosure, file, otherLine, inlinedAt);
  }

  /** Such as {@code Account withdraw: (Account.st:7)}. */
  @Override
  public String toString() {
    String where = (file == null ? "line " : file + ":") + line;
    return (inClosure ? "closure in " : "")
        + (className == null ? "" : className + " ")
        + name
        + (line > 0 ? " (" + where + ")" : "");
  }
}
