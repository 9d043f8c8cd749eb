package dev.msgsend.script;

import dev.msgsend.Closure;
import dev.msgsend.Home;
import dev.msgsend.codegen.BuildException;
import dev.msgsend.codegen.StopScope;
import dev.msgsend.codegen.interpret.Traces;
import dev.msgsend.codegen.support.Position;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Supplier;
import javax.script.ScriptContext;
import javax.script.ScriptEngine;
import javax.script.ScriptException;
import org.jspecify.annotations.Nullable;

/**
 * The way from Java into guest code and back: it changes the context, keeps the limits, and turns
 * failures into {@link ScriptException}s. Java code that a guest has called may come in again.
 */
final class Entrance {
  /**
   * Tells a mistake in the source from a {@link ScriptException} that the running guest lets out.
   */
  private static final class Mistake extends RuntimeException {
    private static final long serialVersionUID = 1;

    Mistake(ScriptException found) {
      super(null, found, false, false);
    }
  }

  private final ScriptLanguage language;
  private final BoundGlobals globals;
  private final String timeLimit;
  private final String allocationLimit;

  /** The context of the innermost guest code that is running. */
  private @Nullable ScriptContext running;

  Entrance(ScriptLanguage language, String name, ScriptContext context) {
    this.language = language;
    this.globals = BoundGlobals.of(language, context);
    this.timeLimit = name + ".timeLimit";
    this.allocationLimit = name + ".allocationLimit";
  }

  private static String fileOf(ScriptContext context) {
    return Objects.toString(context.getAttribute(ScriptEngine.FILENAME), "script");
  }

  /** Does work that may run guest code. */
  <T extends @Nullable Object> T run(ScriptContext context, Supplier<T> work)
      throws ScriptException {
    StopScope scope = limits(context);
    try (scope) {
      return inside(context, work);
    } catch (StopScope.Stopped e) {
      StopScope.Limit passed = scope == null ? null : scope.passedLimit().orElse(null);
      if (passed == null) {
        throw e; // It is for a scope further out.
      }
      String what = passed == StopScope.Limit.TIME ? "Time" : "Allocation";
      throw failure(what + " limit exceeded.", e, context);
    } catch (Home.Return e) {
      throw e; // It is on its way to guest code further out.
    } catch (Mistake e) {
      throw (ScriptException) Objects.requireNonNull(e.getCause());
    } catch (Throwable e) {
      throw failure(language.describe(e), e, context);
    }
  }

  /** Compiles source code. Call it only as part of the work of {@link #run}. */
  Closure compile(String source, ScriptContext context) {
    try {
      // Java's readers keep the byte order mark that some editors save.
      return language.compile(
          fileOf(context), source.substring(source.startsWith("\uFEFF") ? 1 : 0));
    } catch (ScriptException e) {
      throw new Mistake(e);
    }
  }

  /** Does work that only looks at the globals of a context. */
  <T extends @Nullable Object> T inside(ScriptContext context, Supplier<T> work) {
    ScriptContext outer = running;
    try {
      enter(context);
      return work.get();
    } finally {
      running = outer;
      try {
        globals.store();
      } finally {
        if (outer != null) {
          enter(outer);
        }
      }
    }
  }

  private void enter(ScriptContext context) {
    running = context;
    globals.enter(context);
    language.use(context);
  }

  private @Nullable StopScope limits(ScriptContext context) {
    Object time = context.getAttribute(timeLimit);
    Object bytes = context.getAttribute(allocationLimit);
    if (time == null && bytes == null) {
      return null;
    } else if (time != null && !(time instanceof Duration)) {
      throw new IllegalArgumentException(timeLimit + " must be a Duration, not " + time);
    } else if (bytes != null && !(bytes instanceof Number)) {
      throw new IllegalArgumentException(
          allocationLimit + " must be a number of bytes, not " + bytes);
    }
    StopScope scope = StopScope.open(language.runtime());
    try {
      if (bytes != null) {
        scope.limitAllocation(((Number) bytes).longValue());
      }
      return time == null ? scope : scope.limitTime((Duration) time);
    } catch (RuntimeException refused) {
      scope.close();
      throw refused;
    }
  }

  private static ScriptException failure(String message, Throwable cause, ScriptContext context) {
    Position top = Traces.positionsOrArrival(cause).stream()
        .filter(frame -> frame.line() > 0)
        .findFirst()
        .orElse(null);
    ScriptException failure;
    if (cause instanceof BuildException mistake && mistake.line().isPresent()) {
      failure = new ScriptException(message, fileOf(context), mistake.line().getAsInt());
    } else if (top != null) {
      failure = new ScriptException(
          message, Objects.requireNonNullElse(top.file(), fileOf(context)), top.line());
    } else {
      failure = new ScriptException(message);
    }
    failure.initCause(cause);
    return failure;
  }
}
