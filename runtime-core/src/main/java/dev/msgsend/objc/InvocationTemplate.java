package dev.msgsend.objc;

import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.Templates;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** The class that every {@link FastInvocation} is a hidden copy of. */
final class InvocationTemplate extends Invocation {
  private static final MethodHandle ONWARD = Templates.constant(MethodHandles.lookup());

  InvocationTemplate(Selector selector, Signature signature, Route route) {
    super(selector, signature, route);
  }

  @Override
  void send(@Nullable Object receiver) {
    if (redirected) {
      super.send(receiver);
      return;
    }
    try {
      ONWARD.invokeExact((Invocation) this, receiver);
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }
}
