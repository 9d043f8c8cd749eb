package dev.msgsend.link;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.exactInvoker;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.msgsend.Message;
import dev.msgsend.MethodContext;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * A send that depends on where the running method stands: a super send, or one that tells the
 * policy its caller.
 */
final class ContextSite extends KeyedSite {
  private static final MethodHandle IS_SAME = Handles.find(MethodHandles.lookup(), "isSame");
  private static final MethodHandle HANDLE_FOR = Handles.find(MethodHandles.lookup(), "handleFor");

  private final Message message;
  private final boolean toSuper;

  ContextSite(MethodType type, Message message, boolean toSuper) {
    super(type, message.selector().runtime().options().inlineLimit());
    this.message = message;
    this.toSuper = toSuper;
  }

  @Override
  Case specialize(@Nullable Object[] arguments) {
    MethodContext context =
        (MethodContext) requireNonNull(arguments[0], "the method context is null");
    MethodHandle send = new SendSite(in(context), type().dropParameterTypes(0, 1)).dynamicInvoker();
    return new Case(IS_SAME.bindTo(context), dropArguments(send, 0, MethodContext.class));
  }

  @Override
  MethodHandle general() {
    MethodType sendType = message.callType();
    MethodHandle select = HANDLE_FOR
        .bindTo(this)
        .asType(methodType(MethodHandle.class, MethodContext.class, sendType.parameterType(0)));
    MethodHandle call =
        foldArguments(dropArguments(exactInvoker(sendType), 1, MethodContext.class), select);
    return Conversions.adapt(call, type(), message.selector().name());
  }

  MethodHandle handleFor(MethodContext context, @Nullable Object receiver) {
    return in(context).handleFor(receiver);
  }

  private Message in(MethodContext context) {
    return toSuper ? message.toSuperOf(context) : message.from(context);
  }

  static boolean isSame(MethodContext expected, MethodContext context) {
    return context == expected;
  }
}
