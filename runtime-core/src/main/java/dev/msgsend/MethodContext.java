package dev.msgsend;

import org.jspecify.annotations.Nullable;

/**
 * What a running method knows besides its receiver and arguments: the selector that was sent, and
 * its own place among the receiver's ancestors, where super sends continue. It is a constant of
 * each link, so it costs nothing. An {@link Implementation} asks for it by taking it as the
 * parameter after {@code self}.
 */
public final class MethodContext {
  final Holder holder;

  private final Selector selector;
  private @Nullable Message lastSuper;

  MethodContext(Selector selector, Holder holder) {
    this.selector = selector;
    this.holder = holder;
  }

  /** The selector that was sent: Objective-C's {@code _cmd}. */
  public Selector selector() {
    return selector;
  }

  /** The class that the code was written in, or that its mixin is placed at. */
  public DynClass holderClass() {
    return holder.owner.visible();
  }

  /** Makes a super send through the method cache. */
  public @Nullable Object superSend(
      @Nullable Object self, Selector superSelector, @Nullable Object... arguments) {
    Message message = lastSuper;
    if (message == null
        || message.selector() != superSelector
        || message.argumentCount != arguments.length) {
      message = superSelector.message(arguments).toSuperOf(this);
      lastSuper = message;
    }
    return message.send(self, arguments);
  }

  /** Such as {@code -[Account withdraw:]}. */
  @Override
  public String toString() {
    return holderClass().describe(selector);
  }
}
