package dev.msgsend.samples.lox;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Selector;
import dev.msgsend.script.ScriptLanguage;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Objects;
import javax.script.ScriptContext;
import javax.script.ScriptException;
import org.jspecify.annotations.Nullable;

/** Lox as the library's script engine sees it. */
record Guest(Lox lox) implements ScriptLanguage {
  @Override
  public DynRuntime runtime() {
    return lox.runtime;
  }

  @Override
  public Closure compile(String file, String source) throws ScriptException {
    try {
      return lox.compile(file, Parser.parse(source));
    } catch (SyntaxError e) {
      throw (ScriptException) new ScriptException(e.getMessage(), file, e.firstLine()).initCause(e);
    }
  }

  @Override
  public @Nullable Object fromJava(@Nullable Object value) {
    return Lox.fromJava(value);
  }

  @Override
  public void use(ScriptContext context) {
    lox.out = new PrintWriter(
        Objects.requireNonNullElseGet(context.getWriter(), Writer::nullWriter), true);
  }

  @Override
  public boolean isFunction(@Nullable Object value) {
    return value instanceof Closure || value instanceof DynClass;
  }

  @Override
  public boolean isObject(Object value) {
    return value instanceof DynObject instance && instance.dynClass().inheritsFrom(lox.instances);
  }

  /** A field shadows a method. The root class has only {@code print} and the operators. */
  @Override
  public boolean hasMethod(Object object, Selector selector) {
    Object field = ((DynObject) object).getField(selector.name());
    return field != DynRuntime.ABSENT
        ? isFunction(field)
        : ScriptLanguage.super.hasMethod(object, selector)
            && lox.values.findMethod(selector).isEmpty();
  }
}
