package dev.msgsend.samples.lox;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Global;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.codegen.BuildException;
import dev.msgsend.codegen.GuestFrame;
import dev.msgsend.codegen.StopScope;
import dev.msgsend.samples.lox.Ast.Statement;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javax.script.Bindings;
import javax.script.ScriptContext;
import javax.script.ScriptException;
import org.jspecify.annotations.Nullable;

/**
 * The way from Java into Lox and back. On the way in, the bindings become globals and the clock of
 * the time limit starts. On the way out, changed globals become bindings, and mistakes become
 * {@link ScriptException}s. Java code that Lox has called may come in again.
 */
final class Guest {
  final Lox lox;

  /**
   * The globals that have ever been bound or declared, each with the value that it last shared with
   * the bindings.
   */
  private final Map<Global, @Nullable Object> shared = new HashMap<>();

  /** The context of the innermost Lox code that is running. */
  private @Nullable ScriptContext running;

  Guest(RuntimeOptions options) {
    lox = new Lox(options, new PrintWriter(Writer.nullWriter()));
  }

  @Nullable
  Object eval(String file, String source, ScriptContext context) throws ScriptException {
    return enter(context, () -> {
      List<Statement> program = Parser.parse(source);
      for (Statement statement : program) {
        if (statement instanceof Ast.Declare global) {
          share(global.target().name().text());
        }
      }
      return lox.compile(file, program).call();
    });
  }

  @Nullable
  Object send(Object receiver, String selector, @Nullable Object[] arguments, ScriptContext context)
      throws ScriptException {
    Object[] values = Arrays.stream(arguments).map(Lox::fromJava).toArray();
    return enter(context, () -> lox.runtime.send(receiver, selector, values));
  }

  /** The value of a global, or {@code ABSENT}. */
  @Nullable
  Object global(String name, ScriptContext context) {
    if (running != null) {
      store(running);
    }
    return bound(context, name);
  }

  DynObject instance(@Nullable Object object) {
    if (object instanceof DynObject instance && instance.dynClass().inheritsFrom(lox.instances)) {
      return instance;
    }
    throw new IllegalArgumentException(object + " is not an instance made by this engine");
  }

  private @Nullable Object enter(ScriptContext context, Supplier<@Nullable Object> code)
      throws ScriptException {
    try {
      return withBindings(context, code);
    } catch (SyntaxError e) {
      throw new ScriptException(e.getMessage());
    } catch (LoxError | BuildException | StackOverflowError e) {
      throw located(LoxError.describe(e), e);
    } catch (StopScope.Stopped e) {
      if (running != null) {
        throw e; // The Lox code further out is over its time too.
      }
      throw located("Time limit exceeded.", e);
    }
  }

  private static ScriptException located(String message, Throwable error) {
    return GuestFrame.of(error).stream()
        .findFirst()
        .map(top ->
            new ScriptException(message, top.file().orElse(null), top.line().orElse(-1)))
        .orElse(new ScriptException(message));
  }

  private @Nullable Object timed(ScriptContext context, Supplier<@Nullable Object> code) {
    Object attribute = context.getAttribute(LoxEngine.TIME_LIMIT);
    if (attribute == null) {
      return code.get();
    }
    if (!(attribute instanceof Duration limit)) {
      throw new IllegalArgumentException(
          LoxEngine.TIME_LIMIT + " must be a Duration, not " + attribute);
    }
    CompletableFuture<Boolean> alarm = new CompletableFuture<>();
    try (StopScope scope = StopScope.open(lox.runtime)) {
      var unused = alarm
          .completeOnTimeout(true, MILLISECONDS.convert(limit), MILLISECONDS)
          .thenRun(scope::stop);
      return code.get();
    } finally {
      alarm.cancel(false);
    }
  }

  private @Nullable Object withBindings(ScriptContext context, Supplier<@Nullable Object> code) {
    ScriptContext outer = running;
    if (outer != null) {
      store(outer);
    }
    load(context);
    running = context;
    try {
      return outer == null ? timed(context, code) : code.get();
    } finally {
      running = outer;
      store(context);
      if (outer != null) {
        load(outer);
      }
    }
  }

  private void share(String name) {
    Global global = lox.runtime.global(name);
    if (!shared.containsKey(global)) {
      shared.put(global, DynRuntime.ABSENT);
    }
  }

  private void load(ScriptContext context) {
    for (int scope : context.getScopes()) {
      Bindings bindings = context.getBindings(scope);
      if (bindings != null) {
        bindings.keySet().forEach(this::share);
      }
    }
    lox.out = new PrintWriter(context.getWriter(), true);
    shared.replaceAll((global, old) -> bound(context, global.name()));
    shared.forEach(Global::set);
  }

  /** Binds only what Lox has changed, since Java may have changed other bindings meanwhile. */
  private void store(ScriptContext context) {
    shared.replaceAll((global, old) -> {
      Object value = global.get();
      if (!Objects.equals(value, old)) {
        context.setAttribute(global.name(), value, ScriptContext.ENGINE_SCOPE);
      }
      return value;
    });
  }

  private @Nullable Object bound(ScriptContext context, String name) {
    if (context.getAttributesScope(name) >= 0) {
      return Lox.fromJava(context.getAttribute(name));
    }
    return name.equals("clock") ? lox.clock : DynRuntime.ABSENT;
  }
}
