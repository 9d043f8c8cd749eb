package dev.msgsend.script;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Closure;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import javax.script.AbstractScriptEngine;
import javax.script.Bindings;
import javax.script.Compilable;
import javax.script.CompiledScript;
import javax.script.Invocable;
import javax.script.ScriptContext;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineFactory;
import javax.script.ScriptException;
import org.jspecify.annotations.Nullable;

/**
 * A language as a script engine. Bindings are its globals: a script reads them from any scope, and
 * assigns them in the engine scope. Every failure is a {@link ScriptException} with the file, the
 * line and the cause.
 *
 * <p>The attributes {@code NAME.timeLimit}, a {@link java.time.Duration}, and
 * {@code NAME.allocationLimit}, in bytes, limit each eval and each invocation. {@code NAME} is the
 * first of the factory's names. An engine is for one thread at a time.
 */
public class GuestEngine extends AbstractScriptEngine implements Invocable, Compilable {
  private final ScriptEngineFactory factory;
  private final ScriptLanguage language;
  private final Entrance entrance;
  private final Invocations invocations;

  /** Makes an engine, which takes over the globals of the language's runtime. */
  @SuppressWarnings("this-escape") // The context is not asked for until a script is invoked.
  public GuestEngine(ScriptEngineFactory factory, ScriptLanguage language) {
    super(new WatchedBindings());
    this.factory = factory;
    this.language = language;
    this.entrance = new Entrance(language, factory.getNames().get(0), context);
    this.invocations = new Invocations(language, entrance, this::getContext);
  }

  @Override
  public @Nullable Object eval(String source, ScriptContext in) throws ScriptException {
    requireNonNull(source, "source");
    return entrance.run(in, () -> language.toJava(entrance.compile(source, in).call()));
  }

  @Override
  public @Nullable Object eval(Reader source, ScriptContext in) throws ScriptException {
    return eval(read(source), in);
  }

  @Override
  public CompiledScript compile(String source) throws ScriptException {
    requireNonNull(source, "source");
    Closure script = entrance.run(context, () -> entrance.compile(source, context));
    return new CompiledScript() {
      @Override
      public @Nullable Object eval(ScriptContext in) throws ScriptException {
        return entrance.run(in, () -> language.toJava(script.call()));
      }

      @Override
      public ScriptEngine getEngine() {
        return GuestEngine.this;
      }
    };
  }

  @Override
  public CompiledScript compile(Reader source) throws ScriptException {
    return compile(read(source));
  }

  private static String read(Reader source) throws ScriptException {
    StringWriter text = new StringWriter();
    try {
      source.transferTo(text);
    } catch (IOException e) {
      throw new ScriptException(e);
    }
    return text.toString();
  }

  @Override
  public @Nullable Object invokeFunction(String name, @Nullable Object @Nullable ... arguments)
      throws ScriptException, NoSuchMethodException {
    return invocations.invoke(null, name, arguments);
  }

  @Override
  public @Nullable Object invokeMethod(
      Object object, String name, @Nullable Object @Nullable ... arguments)
      throws ScriptException, NoSuchMethodException {
    return invocations.invoke(invocations.object(object), name, arguments);
  }

  @Override
  public <T> @Nullable T getInterface(Class<T> type) {
    return invocations.implement(null, type);
  }

  @Override
  public <T> @Nullable T getInterface(Object object, Class<T> type) {
    return invocations.implement(invocations.object(object), type);
  }

  /** Returns bindings that report their changes, so that any number of them stay constants. */
  @Override
  public Bindings createBindings() {
    return new WatchedBindings();
  }

  @Override
  public ScriptEngineFactory getFactory() {
    return factory;
  }
}
