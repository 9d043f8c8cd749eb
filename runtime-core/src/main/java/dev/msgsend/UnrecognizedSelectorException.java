package dev.msgsend;

import org.jspecify.annotations.Nullable;

/** A send found no method, and nothing else took the message. */
public final class UnrecognizedSelectorException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient @Nullable Object receiver;
  private final transient Selector selector;

  /**
   * Its text reads {@code -[Account withdraw:]: unrecognized selector sent to instance 0x1b6d3586}.
   */
  public UnrecognizedSelectorException(@Nullable Object receiver, Selector selector) {
    super(selector.runtime().classOf(receiver).describe(selector)
        + ": unrecognized selector sent to " + (receiver instanceof DynClass ? "class" : "instance")
        + " 0x" + Integer.toHexString(System.identityHashCode(receiver)));
    this.receiver = receiver;
    this.selector = selector;
  }

  /** The object that the message was sent to. */
  public @Nullable Object receiver() {
    return receiver;
  }

  /** The selector that it did not recognize. */
  public Selector selector() {
    return selector;
  }
}
