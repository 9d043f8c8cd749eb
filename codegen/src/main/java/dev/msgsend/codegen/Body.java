package dev.msgsend.codegen;

import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.record.ArrayOps;
import dev.msgsend.codegen.record.Draft;
import dev.msgsend.codegen.record.JavaCalls;
import dev.msgsend.codegen.record.Local;
import dev.msgsend.codegen.record.Recorder;
import dev.msgsend.codegen.record.Sites;
import dev.msgsend.internal.Types;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;

/**
 * The code of a method, function or closure, as it is being written. Each call adds an operation,
 * and the operations will run in that order. There is no operand stack and there are no slots: an
 * operation yields a {@link Value}, and one that has no result yields nil.
 *
 * <pre>{@code
 * Value amount = body.argument(0);
 * body.line(12);
 * Value balance = body.ivar("balance");
 * body.when(body.send(balance, "isLessThan:", amount),
 *     then -> then.answer(then.send(then.self(), "refuse:", amount)));
 * body.setIvar("balance", body.send(balance, "minus:", amount));
 * body.answer(body.self());
 * }</pre>
 *
 * <p>A lambda given to a method here is a <em>scope</em>. It runs at once, and what it makes is
 * usable until it returns. Operations always go to the innermost open scope. Code after a jump is
 * checked and then dropped. Any method may throw {@link BuildException}. A body is for one thread.
 */
public final class Body {
  private final Recorder recorder;
  private final Draft draft;
  private final Scopes scopes;

  Body(Recorder recorder, Draft draft) {
    this.recorder = recorder;
    this.draft = draft;
    this.scopes = new Scopes(recorder);
  }

  /**
   * Sets the source line of what follows in this scope, for stack traces, errors and
   * {@linkplain ToolHook tools}.
   */
  public void line(int line) {
    recorder.line(line);
  }

  // Values

  /** Returns the receiver of the enclosing method. */
  public Value self() {
    return of(recorder.receiver(draft, "self").self);
  }

  /** Yields the {@link Selector} that the enclosing method runs under: {@code _cmd}. */
  public Value selector() {
    return of(recorder.receiver(draft, "selector").selector(recorder));
  }

  /**
   * Returns an argument, counting from 0 without self. A missing optional one is
   * {@link dev.msgsend.DynRuntime#ABSENT}, and the rest parameter is an {@code Object[]}.
   */
  public Value argument(int index) {
    return of(recorder.argument(draft, index));
  }

  /** Returns {@code null}, which converts to any reference type. */
  public Value nil() {
    return of(recorder.nil);
  }

  /** Returns a {@code boolean} constant. */
  public Value constant(boolean value) {
    return of(Local.constant(boolean.class, value));
  }

  /** Returns a {@code char} constant. */
  public Value constant(char value) {
    return of(Local.constant(char.class, value));
  }

  /** Returns an {@code int} constant. */
  public Value constant(int value) {
    return of(Local.constant(int.class, value));
  }

  /** Returns a {@code long} constant. */
  public Value constant(long value) {
    return of(Local.constant(long.class, value));
  }

  /** Returns a {@code float} constant. */
  public Value constant(float value) {
    return of(Local.constant(float.class, value));
  }

  /** Returns a {@code double} constant. */
  public Value constant(double value) {
    return of(Local.constant(double.class, value));
  }

  /** Returns this very object, typed as its class. It is a constant to the JIT as well. */
  public Value constant(@Nullable Object value) {
    if (value instanceof Value || value instanceof Variable) {
      throw recorder.error(
          "constant takes an object for the running code, not a Value or a Variable");
    }
    return value == null ? nil() : of(Local.constant(Types.classOf(value), value));
  }

  /** Makes a Java array of zeros or nils. */
  public Value newArray(Class<?> elementType, Value length) {
    return of(ArrayOps.create(recorder, elementType, local(length)));
  }

  /** Makes a Java array of the values. */
  public Value arrayOf(Class<?> elementType, List<Value> elements) {
    return of(ArrayOps.of(recorder, elementType, locals(elements)));
  }

  // Storage

  /** Declares a variable that every path must assign before reading it. */
  public Variable variable(String name, Class<?> type) {
    return new Variable(recorder, recorder.variables.declare(name, type, null));
  }

  /** Declares a variable with a first value. Naming an argument this way costs nothing. */
  public Variable variable(String name, Class<?> type, Value initial) {
    return new Variable(recorder, recorder.variables.declare(name, type, local(initial)));
  }

  /** Reads an ivar of self. Where the class is known, the ivar must exist, and has its own type. */
  public Value ivar(String name) {
    return of(recorder.receiver(draft, "an ivar").access(recorder, checked(name), null));
  }

  /** Writes an ivar of self. */
  public void setIvar(String name, Value value) {
    recorder.receiver(draft, "an ivar").access(recorder, checked(name), local(value));
  }

  /** Reads an ivar of any object, finding it by name at run time. */
  public Value ivar(Value object, String name) {
    return of(Sites.ivar(recorder, local(object), checked(name), Object.class, null));
  }

  /** Writes an ivar of any object, finding it by name at run time. */
  public void setIvar(Value object, String name, Value value) {
    Sites.ivar(recorder, local(object), checked(name), Object.class, local(value));
  }

  /**
   * Reads an open field. One that is not set is {@link dev.msgsend.DynRuntime#ABSENT}, or what
   * {@link dev.msgsend.OpenPolicy#missingField} answers.
   */
  public Value field(Value object, String name) {
    return of(Sites.field(recorder, local(object), name, null));
  }

  /** Writes an open field, which the object gains if it lacks it. */
  public void setField(Value object, String name, Value value) {
    Sites.field(recorder, local(object), name, local(value));
  }

  /**
   * As {@link #field(Value, String)}, with a {@code String} that is computed. A site that keeps to
   * a few names is as fast as one with a constant.
   */
  public Value field(Value object, Value name) {
    return of(Sites.namedField(recorder, local(object), local(name), null));
  }

  /** As {@link #setField(Value, String, Value)}, with a {@code String} that is computed. */
  public void setField(Value object, Value name, Value value) {
    Sites.namedField(recorder, local(object), local(name), local(value));
  }

  /**
   * Reads a global. One that is not set is {@link dev.msgsend.DynRuntime#ABSENT}, or what
   * {@link dev.msgsend.OpenPolicy#missingGlobal} answers.
   */
  public Value global(String name) {
    return of(Sites.global(recorder, name, null));
  }

  /** Writes a global. */
  public void setGlobal(String name, Value value) {
    Sites.global(recorder, name, local(value));
  }

  // Sends

  /** Sends a message, and yields its result as an object. Primitive operands stay unboxed. */
  public Value send(Value receiver, String selector, Value... arguments) {
    return send(receiver, selector, Arrays.asList(arguments));
  }

  /** Sends a message whose arguments are in a list. */
  public Value send(Value receiver, String selector, List<Value> arguments) {
    return of(Sites.plainSend(recorder, draft, local(receiver), selector, locals(arguments)));
  }

  /** Sends to self, starting the lookup after the class or mixin of the running method. */
  public Value superSend(String selector, Value... arguments) {
    return message(selector).with(arguments).sendToSuper();
  }

  /** Makes a super send whose arguments are in a list. */
  public Value superSend(String selector, List<Value> arguments) {
    return message(selector).with(arguments).sendToSuper();
  }

  /** Starts a send with a typed result, a spread array or something for the language's policy. */
  public Send message(String selector) {
    return message(constant(recorder.name("selector", selector)));
  }

  /** Starts a send whose {@link Selector} is computed at run time. */
  public Send message(Value selector) {
    recorder.checkType(local(selector), Selector.class, "a computed selector");
    return new Send(recorder, draft, selector);
  }

  // Control flow

  /** Runs the scope if the condition, a boolean, is true. */
  public void when(Value condition, Consumer<Body> then) {
    scopes.when(local(condition), then, null);
  }

  /** Runs one of two scopes. */
  public void when(Value condition, Consumer<Body> then, Consumer<Body> otherwise) {
    scopes.when(local(condition), then, Objects.requireNonNull(otherwise, "otherwise"));
  }

  /**
   * Runs one of two scopes and yields its value. Where values meet, here and in loops, blocks and
   * handlers, the result has their type if they agree and is otherwise an {@code Object}. The value
   * of a scope that ends in a jump is ignored.
   */
  public Value choose(
      Value condition, Function<Body, Value> then, Function<Body, Value> otherwise) {
    return scopes.choose(local(condition), then, otherwise);
  }

  /**
   * Runs the scope of the first case whose condition is true, or else {@code otherwise}, and yields
   * its value. There may be any number of cases, as in a long chain of {@code else if}. A case's
   * scope can use the values that its condition made.
   */
  public <T> Value chooseFirst(
      List<T> cases,
      BiFunction<Body, T, Value> condition,
      BiFunction<Body, T, Value> then,
      Function<Body, Value> otherwise) {
    return block((chain, done) -> {
      for (T each : cases) {
        block((arm, next) -> {
          when(condition.apply(arm, each), taken -> scopes.exitWith(done, then.apply(taken, each)));
          return nil();
        });
      }
      return otherwise.apply(chain);
    });
  }

  /**
   * Jumps straight to the scope of the case whose key equals the value, or else to
   * {@code otherwise}, and yields the scope's value. The keys are all integers, for a value of an
   * integer type, or all strings, for a value that may be any object. Keys that map to equal cases
   * share one scope, and no scope runs on into the next.
   */
  public <T> Value switchOn(
      Value value,
      Map<?, T> cases,
      BiFunction<Body, T, Value> then,
      Function<Body, Value> otherwise) {
    return scopes.switchOn(local(value), cases, then, otherwise);
  }

  /** Repeats the scope until it exits its label, and yields the value that it exits with. */
  public Value loop(BiConsumer<Body, Label> code) {
    return scopes.loop(null, code);
  }

  /**
   * As {@link #loop}, but tests the condition before each round and yields nil once it is false.
   */
  public Value whileLoop(Function<Body, Value> condition, BiConsumer<Body, Label> code) {
    return scopes.loop(Objects.requireNonNull(condition, "condition"), code);
  }

  /** Runs the scope once, and yields its value or the one that it exits its label with. */
  public Value block(BiFunction<Body, Label, Value> code) {
    return scopes.block(code);
  }

  /**
   * Returns from this method, function or closure. To return from around a closure, see
   * {@link #home}.
   */
  public void answer(Value value) {
    recorder.jumps.answer(draft, local(value));
  }

  /** Returns from a method, function or closure whose result type is {@code void}. */
  public void answer() {
    recorder.jumps.answer(draft, null);
  }

  /** Throws a {@link Throwable}, checked or not. */
  public void raise(Value exception) {
    recorder.jumps.raise(local(exception));
  }

  /**
   * Yields the attempt's value or, if it throws an exception of the type, the value of the handler,
   * which is given the exception. A non-local return is never caught, nor is a
   * {@linkplain StopScope stop}.
   */
  public Value tryCatch(
      Function<Body, Value> attempt,
      Class<? extends Throwable> type,
      BiFunction<Body, Value, Value> handler) {
    return scopes.tryCatch(attempt, Objects.requireNonNull(type, "type"), handler);
  }

  /** Yields the attempt's value, and runs the clean-up however the attempt ends. */
  public Value tryFinally(Function<Body, Value> attempt, Consumer<Body> cleanup) {
    return scopes.tryFinally(attempt, cleanup);
  }

  // Closures

  /**
   * Makes a {@link dev.msgsend.Closure}, as for a Smalltalk or Ruby block. It shares the self, the
   * home, the values and the variables of the code around it.
   */
  public Value closure(Signature signature, Consumer<Body> code) {
    recorder.checkOpen(draft);
    return of(scopes.closure(draft.nestedClosure(signature), code));
  }

  /** Makes a closure that is itself the home of the closures inside it, as a nested function is. */
  public Value function(String name, Signature signature, Consumer<Body> code) {
    recorder.checkOpen(draft);
    return of(scopes.closure(draft.nestedFunction(checked(name), signature), code));
  }

  /**
   * Makes a {@link Generator}, whose code runs a piece at a time, from one {@link #yieldValue} to
   * the next. It captures as a {@link #function} does, and has no arguments of its own. It answers
   * nil if it reaches its end.
   */
  public Value generator(String name, Consumer<Body> code) {
    recorder.checkOpen(draft);
    Draft inner = draft.nestedGenerator(checked(name));
    Local steps = scopes.closure(inner, code);
    return of(JavaCalls.invoke(
        recorder,
        Generator.constructor(inner.hasAttempts()),
        List.of(steps, Local.constant(boolean.class, inner.hasAttempts()))));
  }

  /**
   * Suspends the generator, and hands the value to whoever resumed it. Yields what it is next
   * resumed with, or throws what is {@linkplain Generator#raise raised} in it. It must stand in the
   * generator's own code, and not in a closure inside that.
   */
  public Value yieldValue(Value value) {
    return of(recorder.jumps.suspend(local(value)));
  }

  /**
   * Makes a closure to be installed as a method, through
   * {@link dev.msgsend.Implementation#of(dev.msgsend.Closure)}. It captures as any closure does,
   * but has a self, a super and a home of its own. The signature leaves self out; the closure's own
   * signature starts with self and, if the body sends to super, a
   * {@link dev.msgsend.MethodContext}. Run it as a method, by a send or
   * {@link dev.msgsend.DynMethod#invoke}: called as a closure it has no place among the ancestors
   * for super to start from.
   */
  public Value method(String name, Signature signature, Consumer<Body> code) {
    return of(scopes.closure(draft.nestedMethod(checked(name), signature), code));
  }

  /** Returns the running closure or function itself. */
  public Value thisClosure() {
    return of(recorder.thisClosure(draft));
  }

  /**
   * Returns the label of the enclosing method or function, so that {@code home().exit(value)} is a
   * non-local return. Outside a closure, that is the same as {@link #answer(Value)}.
   */
  public Label home() {
    return new Label(recorder, draft.homeLabel());
  }

  /**
   * Calls a closure, through an inline cache on its code. For any other value,
   * {@link dev.msgsend.OpenPolicy#call} says what runs.
   */
  public Value callClosure(Value closure, Value... arguments) {
    return callClosure(closure, Arrays.asList(arguments));
  }

  /** Calls a closure with the arguments in a list. */
  public Value callClosure(Value closure, List<Value> arguments) {
    return of(Sites.call(recorder, local(closure), locals(arguments)));
  }

  // Java

  /**
   * Calls a static Java method. Among overloads it makes Java's choice for the arguments' types; if
   * Java would need a cast, only one overload may fit. A method that is not public needs
   * {@link ClassBuilder#access} or {@link BodyCompiler#access}.
   */
  public Value callStatic(Class<?> owner, String method, Value... arguments) {
    return of(JavaCalls.callStatic(recorder, owner, method, locals(arguments)));
  }

  /** Calls a Java constructor, chosen as by {@link #callStatic}. */
  public Value construct(Class<?> type, Value... arguments) {
    return of(JavaCalls.construct(recorder, type, locals(arguments)));
  }

  /** Calls a method handle, as a constant that the JIT inlines. This also reaches Java's fields. */
  public Value call(MethodHandle handle, Value... arguments) {
    return of(JavaCalls.callHandle(recorder, handle, locals(arguments)));
  }

  /**
   * Writes instructions with ASM. They start with the operands on an otherwise empty stack, and
   * must run on to their end and leave just the result there. {@code instructions} is called later,
   * perhaps more than once, with the first slot that it is free to use. Frames are computed, taking
   * {@code Object} where two classes meet.
   */
  public Value asm(
      Class<?> resultType, List<Value> operands, ObjIntConsumer<MethodVisitor> instructions) {
    return of(JavaCalls.asm(recorder, resultType, locals(operands), new Op.Asm(instructions)));
  }

  private Value of(Local local) {
    return new Value(recorder, local);
  }

  private Local local(Value value) {
    return Value.local(recorder, value);
  }

  private List<Local> locals(Value[] values) {
    return locals(Arrays.asList(values));
  }

  private List<Local> locals(List<Value> values) {
    return Value.locals(recorder, values);
  }

  private static String checked(String name) {
    return Objects.requireNonNull(name, "name");
  }
}
