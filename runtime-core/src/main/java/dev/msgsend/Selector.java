package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.WeakInterner;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The name of a message. A runtime has one selector per name, so they compare by identity. */
public final class Selector {
  final WeakInterner<Message.Key, Message> messages = new WeakInterner<>();

  private final DynRuntime runtime;
  private final String name;
  // Both are racy caches of interned messages.
  private @Nullable Message lastSent;
  private @Nullable Message finder;

  Selector(DynRuntime runtime, String name) {
    this.runtime = runtime;
    this.name = name;
  }

  /** The whole name, colons included. */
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
    return runtime.policy.arity(this);
  }

  /**
   * Sends this selector through the method cache, and gives the boxed result, or nil if there is
   * none.
   */
  public @Nullable Object send(@Nullable Object receiver, @Nullable Object... arguments) {
    return message(arguments).send(receiver, arguments);
  }

  Message message(@Nullable Object[] arguments) {
    int count = requireNonNull(
            arguments, "the argument array is null; pass one nil as (Object) null")
        .length;
    Message message = lastSent;
    if (message == null || message.argumentCount != count) {
      message = Message.of(this, Signature.objects(count).callType());
      lastSent = message;
    }
    return message;
  }

  Message finder() {
    Message message = finder;
    if (message == null) {
      message = Message.finder(this);
      finder = message;
    }
    return message;
  }

  /** The name. */
  @Override
  public String toString() {
    return name;
  }
}
