package dev.msgsend.script;

import dev.msgsend.Closure;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Selector;
import java.util.Objects;
import javax.script.ScriptContext;
import javax.script.ScriptException;
import org.jspecify.annotations.Nullable;

/**
 * What one {@link GuestEngine} needs of its language. The globals that the runtime has when the
 * engine is made are built in: every script sees them, unless a binding has the same name.
 */
public interface ScriptLanguage {
  /** Returns the runtime, which is always the same and serves no other engine. */
  DynRuntime runtime();

  /**
   * Returns a script that takes no arguments, and can be called any number of times.
   *
   * @throws ScriptException with the file and the line, if the source has a mistake
   */
  Closure compile(String file, String source) throws ScriptException;

  /** Converts a binding or an argument for the guest. By default it stays as it is. */
  default @Nullable Object fromJava(@Nullable Object value) {
    return value;
  }

  /** Converts a result or an assigned global for Java. By default it stays as it is. */
  default @Nullable Object toJava(@Nullable Object value) {
    return value;
  }

  /**
   * Hears that the code from now on runs in this context, whose reader and writers it should use.
   */
  default void use(ScriptContext context) {}

  /** Tells whether Java may call the value as a function. By default only a closure is one. */
  default boolean isFunction(@Nullable Object value) {
    return value instanceof Closure;
  }

  /**
   * Tells whether Java may invoke methods on the value. By default it is any object of the runtime.
   */
  default boolean isObject(Object value) {
    return value instanceof DynObject object && object.isa().runtime() == runtime();
  }

  /** Tells whether Java may send the selector to an object. By default it needs a method. */
  default boolean hasMethod(Object object, Selector selector) {
    DynRuntime runtime = runtime();
    return (object instanceof DynObject dynamic ? dynamic.isa() : runtime.classOf(object))
        .findMethod(selector)
        .isPresent();
  }

  /** Words a failure of guest code for the message of its {@link ScriptException}. */
  default String describe(Throwable failure) {
    return failure instanceof StackOverflowError
        ? "Stack overflow."
        : Objects.requireNonNullElse(failure.getMessage(), failure.getClass().getName());
  }
}
