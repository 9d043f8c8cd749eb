package dev.msgsend.bench;

/** One hop through {@code forwardingTargetForSelector:}. */
public class ForwardingTarget extends Delegation {
  public ForwardingTarget() {
    super(proxy ->
        proxy.method("forwardingTargetForSelector:", body -> body.answer(body.ivar("target"))));
  }
}
