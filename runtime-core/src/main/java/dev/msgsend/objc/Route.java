package dev.msgsend.objc;

import static java.lang.invoke.MethodHandles.insertArguments;

import dev.msgsend.LinkRequest;
import dev.msgsend.Message;
import dev.msgsend.Selector;
import dev.msgsend.internal.Handles;
import dev.msgsend.link.Sender;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How the sends of one forwarding step are made.
 *
 * <p>Each onward send is tagged with the number of hops behind it, so it has cache entries of its
 * own. That ends a cycle with no per-thread counter, and bounds how deeply inline caches nest.
 *
 * @param hops how often the message has been forwarded already
 * @param dropsExtra whether the message only {@linkplain ExtraArguments offers} its last arguments
 * @param explanation where to tell the steps, if the send is being explained
 */
record Route(int hops, boolean dropsExtra, @Nullable Consumer<String> explanation) {
  static final int MAX_HOPS = 100;

  private static final int INLINED_HOPS = 4;

  /** Its methods are written out, as a record's own take long to link. */
  private record Tag(int hops, boolean dropsExtra) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Tag that && hops == that.hops && dropsExtra == that.dropsExtra;
    }

    @Override
    public int hashCode() {
      return dropsExtra ? ~hops : hops;
    }
  }

  /** The route of a message that has not been forwarded. */
  static Route start() {
    return new Route(0, false, null);
  }

  static Route of(LinkRequest request) {
    Consumer<String> explanation = request.explanation().orElse(null);
    return request.tag().orElse(null) instanceof Tag tag
        ? new Route(tag.hops, tag.dropsExtra, explanation)
        : new Route(0, false, explanation);
  }

  /** The message whose route {@linkplain #dropsExtra drops extra arguments}. */
  static Message offering(Message message) {
    return message.tagged(new Tag(0, true));
  }

  /** The message for the next hop. */
  Message onward(Selector selector, MethodType type) {
    return Message.of(selector, type).tagged(new Tag(hops + 1, dropsExtra));
  }

  void tell(String step) {
    if (explanation != null) {
      explanation.accept(step);
    }
  }

  boolean isInlined() {
    return explanation == null && hops < INLINED_HOPS;
  }

  MethodHandle handle(Message message) {
    MethodType type = message.callType();
    if (explanation != null) {
      return insertArguments(Handles.find(MethodHandles.lookup(), "send"), 0, message, explanation)
          .asCollector(Object[].class, type.parameterCount() - 1)
          .asType(type);
    }
    return isInlined() ? Sender.of(message).handle() : message.dispatcher();
  }

  static @Nullable Object send(
      Message message,
      @Nullable Consumer<String> explanation,
      @Nullable Object receiver,
      @Nullable Object... arguments) {
    return explanation == null
        ? message.send(receiver, arguments)
        : message.explain(explanation, receiver, arguments);
  }
}
