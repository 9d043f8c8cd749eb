package dev.msgsend.link;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.msgsend.DynRuntime;
import dev.msgsend.Message;
import dev.msgsend.MethodContext;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * A send whose selector and argument count are only known at run time. Its type is {@code (context,
 * selector, receiver, arguments)}, where the context is null unless it is a super send.
 */
final class SpreadSite extends KeyedSite {
  static final MethodType TYPE =
      methodType(Object.class, MethodContext.class, Selector.class, Object.class, Object[].class);

  private static final MethodHandle MATCHES = Handles.find(MethodHandles.lookup(), "matches");
  private static final MethodHandle SEND = Handles.find(MethodHandles.lookup(), "send");

  private final DynRuntime runtime;
  private final @Nullable Object tag;

  SpreadSite(DynRuntime runtime, @Nullable Object tag) {
    super(TYPE, runtime.options().inlineLimit());
    this.runtime = runtime;
    this.tag = tag;
  }

  @Override
  Case specialize(@Nullable Object[] arguments) {
    MethodContext context = (MethodContext) arguments[0];
    Selector selector = (Selector) requireNonNull(arguments[1], "the selector is nil");
    int count = ((Object[]) requireNonNull(arguments[3], "the argument array is nil")).length;
    MethodHandle send =
        SendSite.invoker(message(context, selector, count)).asSpreader(Object[].class, count);
    return new Case(
        insertArguments(MATCHES, 0, context, selector, count),
        dropArguments(send, 0, MethodContext.class, Selector.class));
  }

  @Override
  MethodHandle general() {
    return SEND.bindTo(this);
  }

  @Nullable
  Object send(
      @Nullable MethodContext context,
      Selector selector,
      @Nullable Object receiver,
      @Nullable Object[] arguments) {
    return context == null && tag == null && selector.runtime() == runtime
        ? selector.send(receiver, arguments)
        : message(context, selector, arguments.length).send(receiver, arguments);
  }

  private Message message(@Nullable MethodContext context, Selector selector, int count) {
    if (selector.runtime() != runtime) {
      throw new IllegalArgumentException(selector + " belongs to another runtime");
    }
    Message plain = Message.of(selector, Signature.objects(count).callType());
    Message tagged = tag == null ? plain : plain.tagged(tag);
    return context == null ? tagged : tagged.toSuperOf(context);
  }

  @SuppressWarnings("UnusedVariable") // A guard takes the leading arguments, wanted or not.
  static boolean matches(
      @Nullable MethodContext knownContext,
      Selector knownSelector,
      int count,
      @Nullable MethodContext context,
      Selector selector,
      @Nullable Object receiver,
      Object @Nullable [] arguments) {
    return selector == knownSelector
        && context == knownContext
        && arguments != null
        && arguments.length == count;
  }
}
