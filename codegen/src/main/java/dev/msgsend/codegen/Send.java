package dev.msgsend.codegen;

import dev.msgsend.codegen.ir.Site;
import dev.msgsend.codegen.record.Draft;
import dev.msgsend.codegen.record.Local;
import dev.msgsend.codegen.record.Recorder;
import dev.msgsend.codegen.record.Sites;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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
  private final Draft draft;
  private final Sites site;
  private final Value selector;
  private final List<Value> arguments = new ArrayList<>();
  private final Map<String, Value> named = new LinkedHashMap<>();
  private @Nullable Value block;
  private @Nullable Value spread;
  private Class<?> result = Object.class;
  private @Nullable Object tag;
  private boolean fromCaller;

  Send(Recorder recorder, Draft draft, Value selector) {
    this.recorder = recorder;
    this.draft = draft;
    this.selector = selector;
    this.site = new Sites(recorder, draft);
  }

  /** Adds arguments. Primitives stay unboxed if the selector is constant and nothing is spread. */
  public Send with(Value... arguments) {
    return with(Arrays.asList(arguments));
  }

  /** Adds arguments. */
  public Send with(List<Value> arguments) {
    Value.locals(recorder, arguments);
    this.arguments.addAll(arguments);
    return this;
  }

  /**
   * Adds an argument that is matched with a parameter by its name. The selector must be a constant.
   */
  public Send named(String name, Value argument) {
    Value.local(recorder, argument);
    if (named.putIfAbsent(Objects.requireNonNull(name, "name"), argument) != null) {
      throw recorder.error("the argument '" + name + "' is given twice");
    }
    return this;
  }

  /** Passes a block apart from the arguments. The selector must be a constant. */
  public Send withBlock(Value closure) {
    Value.local(recorder, closure);
    block = closure;
    return this;
  }

  /**
   * Lets the send give more arguments than its selector calls for, as a variadic method of
   * Objective-C takes. Without this, an argument too many is taken for a mistake.
   */
  public Send variadic() {
    recorder.checkOpen(draft);
    site.allowFurtherArguments();
    return this;
  }

  /** Takes all the arguments from an {@code Object[]}, however long it is at run time. */
  public Send spreading(Value array) {
    recorder.checkType(Value.local(recorder, array), Object[].class, "spreading");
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
    tag = Objects.requireNonNull(constant, "constant");
    return this;
  }

  /**
   * Tells the language's policy which class the sending method is in, as protected methods need.
   * Outside any method, the policy learns of no calling class.
   */
  public Send fromCaller() {
    recorder.checkOpen(draft);
    fromCaller = draft.hasSelf();
    return this;
  }

  /** Writes the send, and returns its result. */
  public Value sendTo(Value receiver) {
    return send(fromCaller ? Site.Kind.SEND_FROM : Site.Kind.SEND, Value.local(recorder, receiver));
  }

  /** Writes a send to self whose lookup starts after the class or mixin of the running method. */
  public Value sendToSuper() {
    return send(Site.Kind.SUPER_SEND, recorder.receiver(draft, "a super send").self);
  }

  /**
   * Writes a super send from any code, such as a function that becomes a method: Python's
   * {@code super(owner, receiver)}. The lookup starts after {@code owner}, a class or a mixin,
   * among the receiver's ancestors. If it is not there, the send throws
   * {@link IllegalArgumentException}.
   */
  public Value sendToSuper(Value owner, Value receiver) {
    Local self = Value.local(recorder, receiver);
    site.startAfter(Value.local(recorder, owner), self, Value.local(recorder, selector));
    return send(Site.Kind.SUPER_SEND, self);
  }

  private Value send(Site.Kind kind, Local receiver) {
    Local name = site.shape(Value.local(recorder, selector), named.keySet(), block != null);
    List<Value> all = new ArrayList<>(arguments);
    all.addAll(named.values());
    if (block != null) {
      all.add(block);
    }
    Local array = spread == null ? null : Value.local(recorder, spread);
    return new Value(
        recorder, site.send(kind, name, receiver, Value.locals(recorder, all), array, tag, result));
  }
}
