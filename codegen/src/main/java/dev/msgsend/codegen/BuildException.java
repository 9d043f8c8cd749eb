package dev.msgsend.codegen;

import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A mistake in a class or a body, found while building it. The message says where and what:
 *
 * <pre>-[Counter next], Counter.st:14: variable 'step' may be read before it is assigned</pre>
 */
public final class BuildException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final @Nullable String className;
  private final @Nullable String selector;
  private final int line;

  BuildException(
      String message,
      @Nullable String className,
      @Nullable String selector,
      int line,
      @Nullable Throwable cause) {
    super(message, cause);
    this.className = className;
    this.selector = selector;
    this.line = line;
  }

  /** Returns the name of the class being built, unless the code belongs to no class. */
  public Optional<String> className() {
    return Optional.ofNullable(className);
  }

  /** Returns the method's selector or the function's name, unless the mistake is in neither. */
  public Optional<String> selector() {
    return Optional.ofNullable(selector);
  }

  /** Returns the line that {@link Body#line} last gave, if it gave one. */
  public OptionalInt line() {
    return line > 0 ? OptionalInt.of(line) : OptionalInt.empty();
  }
}
