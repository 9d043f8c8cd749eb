package dev.msgsend.codegen;

import dev.msgsend.MethodContext;
import dev.msgsend.Selector;
import dev.msgsend.codegen.Node.Constant;
import dev.msgsend.codegen.Node.Operand;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;

/**
 * A send that needs more than {@link Body#send} offers. Start with {@link Body#message(String)},
 * and end with {@link #sendTo} or {@link #sendToSuper}, which writes the send.
 *
 * <pre>{@code
 * Value sum = body.message("add:").with(amount).returning(int.class).sendTo(account);
 * }</pre>
 */
public final class Send {
  private final Recorder recorder;
  private final Routine routine;
  private final Value selector;
  private final List<Value> arguments = new ArrayList<>();
  private @Nullable Value spread;
  private Class<?> result = Object.class;
  private List<Object> tag = List.of();
  private boolean fromCaller;
  private boolean sent;

  Send(Recorder recorder, Routine routine, Value selector) {
    this.recorder = recorder;
    this.routine = routine;
    this.selector = selector;
    recorder.unsent++;
  }

  /** Adds arguments. Primitives stay unboxed if the selector is constant and nothing is spread. */
  public Send with(Value... arguments) {
    return with(Arrays.asList(arguments));
  }

  /** Adds arguments. */
  public Send with(List<Value> arguments) {
    recorder.nodes(arguments);
    this.arguments.addAll(arguments);
    return this;
  }

  /** Takes all the arguments from an {@code Object[]}, however long it is at run time. */
  public Send spreading(Value array) {
    recorder.operand(recorder.node(array), Object[].class, "spreading");
    spread = array;
    return this;
  }

  /** Sets the type of the result, which is otherwise {@code Object}. A primitive stays unboxed. */
  public Send returning(Class<?> type) {
    result = Objects.requireNonNull(type, "type");
    return this;
  }

  /** Gives the language's policy a constant with this site, such as "the receiver is implicit". */
  public Send tagged(Object constant) {
    tag = List.of(constant);
    return this;
  }

  /**
   * Tells the language's policy which class the sending method is in, as protected methods need.
   */
  public Send fromCaller() {
    recorder.receiver(routine, "fromCaller");
    fromCaller = true;
    return this;
  }

  /** Writes the send, and returns its result. */
  public Value sendTo(Value receiver) {
    return send(recorder.node(receiver), false);
  }

  /** Writes a send to self whose lookup starts after the class or mixin of the running method. */
  public Value sendToSuper() {
    return send(recorder.receiver(routine, "a super send").self, true);
  }

  private Value send(Node receiver, boolean toSuper) {
    if (!sent) {
      sent = true;
      recorder.unsent--;
    }
    Node name = recorder.node(selector);
    List<Node> values = recorder.nodes(arguments);
    recorder.checkArguments(values.size());
    if (spread != null && !values.isEmpty()) {
      throw recorder.error(
          "a message takes arguments or a spread array, not both; put them all in the array");
    }
    List<Operand> operands = new ArrayList<>();
    if (toSuper || fromCaller) {
      operands.add(
          new Operand(recorder.receiver(routine, "this send").context, MethodContext.class));
    }
    List<Object> constants = new ArrayList<>(tag);
    Handle bootstrap;
    if (spread == null && name instanceof Constant c && c.value instanceof Selector known) {
      checkArity(known, values.size());
      constants.add(0, known.name());
      operands.add(Recorder.erased(receiver));
      values.forEach(value -> operands.add(Recorder.erased(value)));
      bootstrap = toSuper ? Sites.SUPER_SEND : fromCaller ? Sites.SEND_FROM : Sites.SEND;
    } else {
      if (fromCaller && !toSuper) {
        throw recorder.error("fromCaller needs a constant selector and no spread array");
      }
      Node array =
          spread == null ? ArrayOps.of(recorder, Object.class, values) : recorder.node(spread);
      operands.add(recorder.operand(name, Selector.class, "a computed selector"));
      operands.add(new Operand(receiver, Object.class));
      operands.add(new Operand(array, Object[].class));
      bootstrap = toSuper ? Sites.SUPER_SPREAD : Sites.SPREAD;
    }
    return recorder.value(Sites.site(recorder, bootstrap, constants, result, operands));
  }

  private void checkArity(Selector known, int given) {
    int arity = known.arity().orElse(given);
    if (arity != given) {
      throw recorder.error("'" + known.name() + "' takes " + Recorder.count(arity, "argument")
          + " but is given " + given);
    }
  }
}
