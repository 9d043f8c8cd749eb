package dev.msgsend.cases;

import dev.msgsend.DynRuntime;
import dev.msgsend.Message;
import dev.msgsend.Selector;
import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What one site does with its operands. Each kind has its meaning with no cache, and its cases. */
public abstract class Access {
  public final DynRuntime runtime;

  /** The types of the operands and of the result. Every reference type in it is {@code Object}. */
  public final MethodType type;

  /** As {@link Message#kind}. */
  final String kind;

  /** The operand whose class a report shows, or -1. */
  final int receiver;

  private final String name;

  /** A racy cache. */
  private @Nullable MethodHandle boxed;

  Access(Message message, MethodType type, int receiver) {
    this(
        message.selector().runtime(),
        type,
        message.kind(),
        message.selector().plain().toString(),
        receiver);
  }

  Access(DynRuntime runtime, MethodType type, String kind, String name, int receiver) {
    this.kind = kind;
    this.name = name;
    this.receiver = receiver;
    this.runtime = runtime;
    this.type = type.erase();
  }

  /** Sends the message. The operands are its receiver and its arguments. */
  public static Access of(Message message) {
    return new MessageAccess(message);
  }

  /**
   * Sends it as the method in a context does, or to its super. The context is the first operand.
   */
  public static Access inContext(Message message, boolean toSuper) {
    return new ContextAccess(message, toSuper);
  }

  /** Takes a class or a mixin and a receiver, and gives the context for a super send from there. */
  public static Access ancestor(Selector selector) {
    return new AncestorAccess(selector);
  }

  /**
   * Takes a selector, a receiver and an array of arguments; and for a super send first a context.
   */
  public static Access spread(DynRuntime runtime, @Nullable Object tag, boolean toSuper) {
    return new SpreadAccess(runtime, tag, toSuper);
  }

  /** Takes an object and the name of a field, and to write it a value. */
  public static Access namedField(DynRuntime runtime, MethodType type) {
    return new NamedFieldAccess(runtime, type);
  }

  /** Takes nothing, or to write the global a value. */
  public static Access global(DynRuntime runtime, String name, boolean writes) {
    return new GlobalAccess(runtime, name, writes);
  }

  /** Makes the access with no inline cache. The array may be longer than the operands. */
  public abstract @Nullable Object run(@Nullable Object[] operands);

  /** Adds the steps for the builder's samples, and gives the action. */
  abstract @Nullable Action describe(CaseBuilder out);

  /** A handle that makes the access for these operands, and is cheap to get. */
  public MethodHandle handleForOneCall(@Nullable Object[] operands) {
    return boxed();
  }

  /**
   * The fastest handle that makes the access for any operands.
   *
   * @param newSite gives a handle that sends a message through an inline cache of its own
   */
  public MethodHandle general(Function<Message, MethodHandle> newSite) {
    return boxed();
  }

  /** Whether {@link #general} is as good as any case. */
  public boolean needsNoCases() {
    return false;
  }

  /** Whether {@link #general} goes on to other sites, which then report in place of this one. */
  boolean delegates() {
    return false;
  }

  /** {@link #run} as a handle of the {@link #type}. */
  final MethodHandle boxed() {
    MethodHandle known = boxed;
    if (known == null) {
      known = Handles.collecting(
          Handles.find(MethodHandles.lookup(), "run").bindTo(this), type, name());
      boxed = known;
    }
    return known;
  }

  /** What errors and reports call it. */
  public final String name() {
    return name;
  }

  public static int[] range(int from, int to) {
    int[] numbers = new int[to - from];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = from + i;
    }
    return numbers;
  }
}
