package dev.msgsend.bench;

import dev.msgsend.Signature;
import dev.msgsend.objc.Invocation;

/** One hop through {@code forwardInvocation:}, with a constant signature. */
public class ForwardInvocation extends Delegation {
  public ForwardInvocation() {
    super(proxy -> proxy
        .method("methodSignatureForSelector:", body -> body.answer(body.constant(Guest.INT_TO_INT)))
        .method(
            "forwardInvocation:",
            Signature.of(void.class, Invocation.class),
            Delegation::invokeOnTarget));
  }
}
