package dev.msgsend.bench;

import dev.msgsend.Signature;
import dev.msgsend.objc.Invocation;

/**
 * One hop through {@code forwardInvocation:}, asking the target for the signature on every send.
 */
public class ForwardAskedSignature extends Delegation {
  public ForwardAskedSignature() {
    super(proxy -> proxy
        .method(
            "methodSignatureForSelector:",
            body -> body.answer(
                body.send(body.ivar("target"), "methodSignatureForSelector:", body.argument(0))))
        .method(
            "forwardInvocation:",
            Signature.of(void.class, Invocation.class),
            Delegation::invokeOnTarget));
  }
}
