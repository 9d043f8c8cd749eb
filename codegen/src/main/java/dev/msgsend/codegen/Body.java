package dev.msgsend.codegen;

import dev.msgsend.MethodContext;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.codegen.Node.Constant;
import dev.msgsend.codegen.Node.Op;
import dev.msgsend.codegen.Node.Operand;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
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
  private final Routine routine;

  Body(Recorder recorder, Routine routine) {
    this.recorder = recorder;
    this.routine = routine;
  }

  /** Sets the source line of what follows in this scope, for stack traces and errors. */
  public void line(int line) {
    recorder.checkOpen();
    if (line < 1) {
      throw recorder.error("lines count from 1, and " + line + " is not one");
    }
    recorder.line = line;
  }

  // Values

  /** Returns the receiver of the enclosing method. */
  public Value self() {
    return recorder.value(recorder.receiver(routine, "self").self);
  }

  /** Yields the {@link Selector} that the enclosing method runs under: {@code _cmd}. */
  public Value selector() {
    Node context = recorder.receiver(routine, "selector").context;
    return recorder.value(recorder.pure(
        Selector.class,
        List.of(new Operand(context, MethodContext.class)),
        code -> code.invoke(MethodContext.class, "selector", Selector.class)));
  }

  /**
   * Returns an argument, counting from 0 without self. A missing optional one is
   * {@link dev.msgsend.DynRuntime#ABSENT}, and the rest parameter is an {@code Object[]}.
   */
  public Value argument(int index) {
    recorder.checkInScope(routine.thisClosure);
    if (index < 0 || index >= routine.arguments.size()) {
      throw recorder.error("there is no argument " + index + ": the signature has "
          + Recorder.count(routine.arguments.size(), "parameter"));
    }
    return recorder.value(routine.arguments.get(index));
  }

  /** Returns {@code null}, which converts to any reference type. */
  public Value nil() {
    return recorder.value(Constant.nil());
  }

  /** Returns a {@code boolean} constant. */
  public Value constant(boolean value) {
    return recorder.value(Constant.of(value));
  }

  /** Returns a {@code char} constant. */
  public Value constant(char value) {
    return recorder.value(new Constant(char.class, value));
  }

  /** Returns an {@code int} constant. */
  public Value constant(int value) {
    return recorder.value(new Constant(int.class, value));
  }

  /** Returns a {@code long} constant. */
  public Value constant(long value) {
    return recorder.value(new Constant(long.class, value));
  }

  /** Returns a {@code float} constant. */
  public Value constant(float value) {
    return recorder.value(new Constant(float.class, value));
  }

  /** Returns a {@code double} constant. */
  public Value constant(double value) {
    return recorder.value(new Constant(double.class, value));
  }

  /** Returns this very object, typed as its class. It is a constant to the JIT as well. */
  public Value constant(@Nullable Object value) {
    if (value instanceof Value || value instanceof Variable) {
      throw recorder.error(
          "constant takes an object for the running code, not a Value or a Variable");
    }
    return value == null ? nil() : recorder.value(new Constant(value.getClass(), value));
  }

  /** Makes a Java array of zeros or nils. */
  public Value newArray(Class<?> elementType, Value length) {
    return recorder.value(ArrayOps.create(recorder, elementType, recorder.node(length)));
  }

  /** Makes a Java array of the values. */
  public Value arrayOf(Class<?> elementType, List<Value> elements) {
    return recorder.value(ArrayOps.of(recorder, elementType, recorder.nodes(elements)));
  }

  // Storage

  /** Declares a variable that every path must assign before reading it. */
  public Variable variable(String name, Class<?> type) {
    return new Variable(recorder, name, type, null);
  }

  /** Declares a variable with a first value. Naming an argument this way costs nothing. */
  public Variable variable(String name, Class<?> type, Value initial) {
    return new Variable(recorder, name, type, recorder.node(initial));
  }

  /** Reads an ivar of self. Where the class is known, the ivar must exist, and has its own type. */
  public Value ivar(String name) {
    return recorder.value(
        recorder.receiver(routine, "an ivar").access(recorder, checked(name), null));
  }

  /** Writes an ivar of self. */
  public void setIvar(String name, Value value) {
    recorder.receiver(routine, "an ivar").access(recorder, checked(name), recorder.node(value));
  }

  /** Reads an ivar of any object, finding it by name at run time. */
  public Value ivar(Value object, String name) {
    return recorder.value(
        Sites.ivar(recorder, recorder.node(object), checked(name), Object.class, null));
  }

  /** Writes an ivar of any object, finding it by name at run time. */
  public void setIvar(Value object, String name, Value value) {
    Sites.ivar(recorder, recorder.node(object), checked(name), Object.class, recorder.node(value));
  }

  /** Reads an open field, which is {@link dev.msgsend.DynRuntime#ABSENT} until it is assigned. */
  public Value field(Value object, String name) {
    return named(Sites.GET_FIELD, name, Object.class, object);
  }

  /** Writes an open field, which the object gains if it lacks it. */
  public void setField(Value object, String name, Value value) {
    named(Sites.SET_FIELD, name, void.class, object, value);
  }

  /** Reads a global, which is {@link dev.msgsend.DynRuntime#ABSENT} until it is assigned. */
  public Value global(String name) {
    return named(Sites.GET_GLOBAL, name, Object.class);
  }

  /** Writes a global. */
  public void setGlobal(String name, Value value) {
    named(Sites.SET_GLOBAL, name, void.class, value);
  }

  // Sends

  /** Sends a message, and yields its result as an object. Primitive operands stay unboxed. */
  public Value send(Value receiver, String selector, Value... arguments) {
    return message(selector).with(arguments).sendTo(receiver);
  }

  /** Sends a message whose arguments are in a list. */
  public Value send(Value receiver, String selector, List<Value> arguments) {
    return message(selector).with(arguments).sendTo(receiver);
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
    return message(constant(recorder.selector(selector)));
  }

  /** Starts a send whose {@link Selector} is computed at run time. */
  public Send message(Value selector) {
    recorder.operand(recorder.node(selector), Selector.class, "a computed selector");
    return new Send(recorder, routine, selector);
  }

  // Control flow

  /** Runs the scope if the condition, a boolean, is true. */
  public void when(Value condition, Consumer<Body> then) {
    when(condition, then, otherwise -> {});
  }

  /** Runs one of two scopes. */
  public void when(Value condition, Consumer<Body> then, Consumer<Body> otherwise) {
    choose(condition, yieldingNil(then), yieldingNil(otherwise));
  }

  /**
   * Runs one of two scopes and yields its value. Where values meet, here and in loops, blocks and
   * handlers, the result has their type if they agree and is otherwise an {@code Object}. The value
   * of a scope that ends in a jump is ignored.
   */
  public Value choose(
      Value condition, Function<Body, Value> then, Function<Body, Value> otherwise) {
    return recorder.value(recorder.control.choose(recorder.node(condition), then, otherwise));
  }

  /** Repeats the scope until it exits its label, and yields the value that it exits with. */
  public Value loop(BiConsumer<Body, Label> code) {
    return block((body, label) -> {
      code.accept(body, label);
      label.repeat();
      return nil();
    });
  }

  /**
   * As {@link #loop}, but tests the condition before each round and yields nil once it is false.
   */
  public Value whileLoop(Function<Body, Value> condition, BiConsumer<Body, Label> code) {
    return loop((body, label) -> {
      when(condition.apply(body), then -> {}, otherwise -> label.exit());
      code.accept(body, label);
    });
  }

  /** Runs the scope once, and yields its value or the one that it exits its label with. */
  public Value block(BiFunction<Body, Label, Value> code) {
    return recorder.value(recorder.control.labelled(code));
  }

  /**
   * Returns from this method, function or closure. To return from around a closure, see
   * {@link #home}.
   */
  public void answer(Value value) {
    recorder.control.exit(ownLabel(), recorder.node(value));
  }

  /** Returns from a method, function or closure whose result type is {@code void}. */
  public void answer() {
    recorder.control.exit(ownLabel(), null);
  }

  /** Throws a {@link Throwable}, checked or not. */
  public void raise(Value exception) {
    recorder.control.raise(recorder.node(exception));
  }

  /**
   * Yields the attempt's value or, if it throws an exception of the type, the value of the handler,
   * which is given the exception. A non-local return is never caught.
   */
  public Value tryCatch(
      Function<Body, Value> attempt,
      Class<? extends Throwable> type,
      BiFunction<Body, Value, Value> handler) {
    return recorder.value(
        recorder.control.tryCatch(attempt, Objects.requireNonNull(type, "type"), handler));
  }

  /** Yields the attempt's value, and runs the clean-up however the attempt ends. */
  public Value tryFinally(Function<Body, Value> attempt, Consumer<Body> cleanup) {
    return recorder.value(recorder.control.tryFinally(attempt, cleanup));
  }

  // Closures

  /**
   * Makes a {@link dev.msgsend.Closure}, as for a Smalltalk or Ruby block. It shares the self, the
   * home, the values and the variables of the code around it.
   */
  public Value closure(Signature signature, Consumer<Body> code) {
    recorder.checkInScope(routine.thisClosure);
    return nested(routine.nestedClosure(signature), code);
  }

  /** Makes a closure that is itself the home of the closures inside it, as a nested function is. */
  public Value function(String name, Signature signature, Consumer<Body> code) {
    recorder.checkInScope(routine.thisClosure);
    return nested(
        Routine.function(routine.origin, checked(name), signature, routine.receiver), code);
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
    return nested(Routine.method(routine.origin, checked(name), signature, Layout.unknown()), code);
  }

  /** Returns the running closure or function itself. */
  public Value thisClosure() {
    if (routine == recorder.outermost && routine.receiver != null) {
      throw recorder.error("thisClosure needs a closure, and this is a method");
    }
    return recorder.value(routine.thisClosure);
  }

  /**
   * Returns the label of the enclosing method or function, so that {@code home().exit(value)} is a
   * non-local return. Outside a closure, that is the same as {@link #answer(Value)}.
   */
  public Label home() {
    return new Label(recorder, routine.home.label);
  }

  /** Calls a closure, through an inline cache on its code. */
  public Value callClosure(Value closure, Value... arguments) {
    return callClosure(closure, Arrays.asList(arguments));
  }

  /** Calls a closure with the arguments in a list. */
  public Value callClosure(Value closure, List<Value> arguments) {
    return recorder.value(
        Sites.callClosure(recorder, recorder.node(closure), recorder.nodes(arguments)));
  }

  // Java

  /**
   * Calls a static Java method. Among overloads it makes Java's choice for the arguments' types; if
   * Java would need a cast, only one overload may fit. A method that is not public needs
   * {@link ClassBuilder#access} or {@link BodyCompiler#access}.
   */
  public Value callStatic(Class<?> owner, String method, Value... arguments) {
    return recorder.value(JavaCalls.callStatic(recorder, owner, method, recorder.nodes(arguments)));
  }

  /** Calls a Java constructor, chosen as by {@link #callStatic}. */
  public Value construct(Class<?> type, Value... arguments) {
    return recorder.value(JavaCalls.construct(recorder, type, recorder.nodes(arguments)));
  }

  /** Calls a method handle, as a constant that the JIT inlines. This also reaches Java's fields. */
  public Value call(MethodHandle handle, Value... arguments) {
    return recorder.value(JavaCalls.callHandle(recorder, handle, recorder.nodes(arguments)));
  }

  /**
   * Writes instructions with ASM. They start with the operands on an otherwise empty stack, and
   * must run on to their end and leave just the result there. {@code instructions} is called later,
   * perhaps more than once, with the first slot that it is free to use. Frames are computed, taking
   * {@code Object} where two classes meet.
   */
  public Value asm(
      Class<?> resultType, List<Value> operands, ObjIntConsumer<MethodVisitor> instructions) {
    List<Operand> inputs = recorder.nodes(operands).stream()
        .map(node -> new Operand(node, recorder.unit.loader.erase(node.type)))
        .toList();
    Op op = recorder.effect(resultType, inputs, code -> {
      if (code.isReachable()) {
        instructions.accept(code.writer, code.firstUnusedSlot());
      }
    });
    op.needsEmptyStack = true;
    recorder.unit.handWritten = routine;
    recorder.unit.handWrittenLine = recorder.line;
    return recorder.value(op);
  }

  private Value named(Handle bootstrap, String name, Class<?> result, Value... operands) {
    List<Operand> objects =
        recorder.nodes(operands).stream().map(n -> new Operand(n, Object.class)).toList();
    return recorder.value(Sites.site(
        recorder, bootstrap, List.of(recorder.name("field or global", name)), result, objects));
  }

  private Value nested(Routine inner, Consumer<Body> code) {
    return recorder.value(recorder.control.closure(inner, code));
  }

  private Node.Labelled ownLabel() {
    recorder.checkOpen();
    if (routine != recorder.current.routine) {
      throw recorder.error("answer is called on a body other than that of the innermost closure;"
          + " for a non-local return, use home().exit");
    }
    return routine.label;
  }

  private Function<Body, Value> yieldingNil(Consumer<Body> code) {
    return body -> {
      code.accept(body);
      return nil();
    };
  }

  private static String checked(String name) {
    return Objects.requireNonNull(name, "name");
  }
}
