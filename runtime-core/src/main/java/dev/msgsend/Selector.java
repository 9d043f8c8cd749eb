package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.args.CallShape;
import dev.msgsend.internal.Limits;
import dev.msgsend.internal.WeakInterner;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The name of a message. A runtime has one selector per name, so they compare by identity.
 *
 * <p>A selector can also say how a call passes its arguments: {@linkplain #withNames some by name},
 * and {@linkplain #withBlock a block}. It then finds the same methods as the {@link #plain} one,
 * and the arguments are matched to the method's {@link Signature} when the call is linked.
 */
public final class Selector {
  /**
   * The name of the selector that calls its receiver, as one calls a closure. It is for calls that
   * have names or a block.
   */
  public static final String CALL = "\uFDD2call";

  final WeakInterner<MessageKey, Message> messages = new WeakInterner<>();
  final CallShape shape;

  private final DynRuntime runtime;
  private final String name;
  private final Selector plain;

  // Racy caches of interned messages. The first is indexed by the count of arguments.
  private @Nullable Message @Nullable [] boxedSends;
  private @Nullable Message finder;

  Selector(DynRuntime runtime, String name) {
    this.runtime = runtime;
    this.name = name;
    this.plain = this;
    this.shape = CallShape.PLAIN;
  }

  Selector(Selector plain, CallShape shape) {
    this.runtime = plain.runtime;
    this.name = plain.name;
    this.plain = plain;
    this.shape = shape;
  }

  /** The whole name, colons included, without the names of any arguments. */
  public String name() {
    return name;
  }

  /** The runtime this selector belongs to. */
  public DynRuntime runtime() {
    return runtime;
  }

  /**
   * How many arguments the name calls for, in a language whose {@link Policy} reads that from the
   * name.
   */
  public OptionalInt arity() {
    return runtime.policy.arity(plain);
  }

  /**
   * The selector of a call that gives, after its positional arguments, one for each of these names.
   * They replace any names that this selector has.
   */
  public Selector withNames(String... argumentNames) {
    return with(CallShape.of(Arrays.asList(argumentNames), shape.block));
  }

  /** The selector of a call whose last argument, after any named ones, is a block. */
  public Selector withBlock() {
    return with(CallShape.of(shape.names, true));
  }

  /** This selector with the names and block of another. */
  Selector shapedLike(Selector other) {
    return with(other.shape);
  }

  Selector with(CallShape other) {
    return other == CallShape.PLAIN ? plain : runtime.selector(other.spell(name));
  }

  /** This selector without names or a block: the one that methods have. */
  public Selector plain() {
    return plain;
  }

  /** The names of the named arguments, in the order of the call. */
  public List<String> argumentNames() {
    return shape.names;
  }

  /** Whether the last argument is a block. */
  public boolean hasBlock() {
    return shape.block;
  }

  /**
   * The string that stands for this selector, names and block included, wherever a selector is
   * given as a string. For a plain selector it is the name.
   */
  public String spelling() {
    return shape.spell(name);
  }

  /**
   * Sends this selector through the method cache, and gives the boxed result, or nil if there is
   * none.
   */
  public @Nullable Object send(@Nullable Object receiver, @Nullable Object... arguments) {
    return message(arguments).send(receiver, arguments);
  }

  /** The message that sends these arguments as objects, however many they are. */
  Message message(@Nullable Object[] arguments) {
    return message(
        requireNonNull(arguments, "the argument array is null; pass one nil as (Object) null")
            .length);
  }

  Message message(int count) {
    @Nullable Message[] known = boxedSends;
    Message message = known != null && count < known.length ? known[count] : null;
    if (message == null) {
      message = Message.boxed(this, count);
      if (count <= Limits.ARGUMENTS) {
        known = known == null
            ? new Message[count + 1]
            : Arrays.copyOf(known, Math.max(known.length, count + 1));
        known[count] = message;
        boxedSends = known;
      }
    }
    return message;
  }

  Message finder() {
    Message message = finder;
    if (message == null) {
      message = Message.finder(plain);
      finder = message;
    }
    return message;
  }

  boolean isCall() {
    return name.equals(CALL);
  }

  /** The name, and after it any names and block, as in {@code move(dx:, dy:, &)}. */
  @Override
  public String toString() {
    String shown = isCall() ? "call" : name;
    return shape == CallShape.PLAIN ? shown : shown + shape;
  }
}
