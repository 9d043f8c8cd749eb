package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.args.Resend;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Types;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One call of a {@link Lambda}: the receiver, the selector and the arguments. */
public final class Call {
  private final @Nullable Object self;
  private final MethodContext context;
  private final @Nullable Object[] arguments;
  private final @Nullable Signature layout;

  Call(
      @Nullable Object self,
      MethodContext context,
      @Nullable Object[] arguments,
      @Nullable Signature layout) {
    this.self = self;
    this.context = context;
    this.arguments = arguments;
    this.layout = layout;
  }

  /** The receiver. */
  public @Nullable Object self() {
    return self;
  }

  /** The receiver, which must be a {@code type}. */
  public <T> T self(Class<T> type) {
    return present(self, type, -1);
  }

  /**
   * The selector that was sent. For code without a signature, it also tells which arguments are
   * named and whether the last is a block.
   */
  public Selector selector() {
    return context.selector();
  }

  /**
   * An argument; the first is 0. With a signature there is one per parameter, optional and rest
   * included.
   */
  public @Nullable Object argument(int index) {
    if (index < 0 || index >= arguments.length) {
      throw new IndexOutOfBoundsException(
          context + " has no argument " + index + ": it got " + arguments.length);
    }
    return arguments[index];
  }

  /** An argument, which must be a {@code type}, or a number that fits one, and not nil. */
  public <T> T argument(int index, Class<T> type) {
    return present(argument(index), type, index);
  }

  /** A copy of all the arguments. */
  public @Nullable Object[] arguments() {
    return arguments.clone();
  }

  /** Sends a message to the receiver. */
  public @Nullable Object sendSelf(String selector, @Nullable Object... newArguments) {
    return selector().runtime().send(self, selector, newArguments);
  }

  /** Sends a message to the receiver, searching from after this method's class or mixin. */
  public @Nullable Object superSend(String selector, @Nullable Object... newArguments) {
    return context.superSend(self, selector().runtime().selector(selector), newArguments);
  }

  /** Runs the method that this one overrides: a super send of the same selector and arguments. */
  public @Nullable Object proceed() {
    if (layout == null) {
      return context.superSend(self, selector(), arguments);
    }
    Resend same = new Resend(selector().shape, layout.parameters, arguments);
    return context.superSend(self, selector().with(same.shape), same.arguments);
  }

  /**
   * Reads an ivar of the receiver. The name is looked up from the class the method was written in,
   * else the receiver's.
   */
  public @Nullable Object ivar(String name) {
    return findIvar(name).get(self(DynObject.class));
  }

  /** Writes an ivar of the receiver; see {@link #ivar}. */
  public void setIvar(String name, @Nullable Object value) {
    findIvar(name).set(self(DynObject.class), value);
  }

  private Ivar findIvar(String name) {
    Optional<Ivar> declared = context.ancestor.owner.findIvar(name);
    return declared.isPresent() ? declared.get() : self(DynObject.class).isa().ivar(name);
  }

  /** The receiver's index is -1. */
  @SuppressWarnings("unchecked") // It has been checked, and Class.cast refuses primitive types.
  private <T> T present(@Nullable Object value, Class<T> type, int index) {
    if (Types.boxed(type).isInstance(value)) {
      return (T) value;
    } else if (value == null) {
      throw new ClassCastException((index < 0 ? "the receiver" : "argument " + index) + " of "
          + context + " must be " + type.getSimpleName() + ", not nil");
    }
    return (T) requireNonNull(Conversions.convertArgument(value, type, index, context.toString()));
  }
}
