package dev.msgsend.cases;

import static dev.msgsend.spi.Internals.MODEL;

import dev.msgsend.Message;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A send, a call, or an access to an ivar or a field, with a name that is constant. */
final class MessageAccess extends Access {
  private final Message message;

  MessageAccess(Message message) {
    super(message, message.callType(), 0);
    this.message = message;
  }

  @Override
  public @Nullable Object run(@Nullable Object[] operands) {
    return message.send(operands[0], Arrays.copyOfRange(operands, 1, type.parameterCount()));
  }

  @Override
  @Nullable
  Action describe(CaseBuilder out) {
    return SendCases.of(out, message, range(0, type.parameterCount()));
  }

  @Override
  public MethodHandle handleForOneCall(@Nullable Object[] operands) {
    return MODEL.handleForOneCall(message, operands[0]);
  }

  @Override
  public MethodHandle general(Function<Message, MethodHandle> newSite) {
    return message.dispatcher();
  }
}
