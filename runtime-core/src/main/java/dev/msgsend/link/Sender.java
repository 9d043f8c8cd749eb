package dev.msgsend.link;

import dev.msgsend.Message;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/**
 * A send with an inline cache of its own, for Java code and interpreters. Held in a {@code static
 * final} field it is as fast as a generated site; anywhere else it costs one indirect call more.
 * Threads may share it.
 *
 * <pre>{@code
 * static final Sender WITHDRAW = Sender.of(runtime.selector("withdraw:"), 1);
 * WITHDRAW.send(account, 25);
 * }</pre>
 */
public sealed interface Sender permits SiteSender {
  /** A sender whose arguments and result are objects. */
  static Sender of(Selector selector, int argumentCount) {
    return of(Message.of(selector, Signature.objects(argumentCount).callType()));
  }

  /** A sender for any message: one with primitive types, a tag, or a super send. */
  static Sender of(Message message) {
    return SiteSender.of(message);
  }

  /** Sends with no argument. */
  @Nullable
  Object send(@Nullable Object receiver);

  /** Sends with one argument. */
  @Nullable
  Object send(@Nullable Object receiver, @Nullable Object a);

  /** Sends with two arguments. */
  @Nullable
  Object send(@Nullable Object receiver, @Nullable Object a, @Nullable Object b);

  /** Sends with three arguments. */
  @Nullable
  Object send(
      @Nullable Object receiver, @Nullable Object a, @Nullable Object b, @Nullable Object c);

  /** Sends with an array of arguments. */
  @Nullable
  Object sendWith(@Nullable Object receiver, @Nullable Object... arguments);

  /**
   * The site as a handle of the message's call type. Through {@code invokeExact}, primitives stay
   * unboxed.
   */
  MethodHandle handle();
}
