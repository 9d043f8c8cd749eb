package dev.msgsend.objc;

import dev.msgsend.ClassDraft;
import dev.msgsend.MethodContext;
import dev.msgsend.Selector;
import dev.msgsend.UnrecognizedSelectorException;
import org.jspecify.annotations.Nullable;

/** The root's hooks for {@link Forwarding}, which resolve nothing and forward nothing. */
final class RootForwarding {
  private RootForwarding() {}

  static void declare(ClassDraft root) {
    new RootDraft(root, RootForwarding.class)
        .classMethod("resolveInstanceMethod:", "resolve")
        .classMethod("resolveClassMethod:", "resolve")
        .method("forwardingTargetForSelector:", "forwardingTarget")
        .method("methodSignatureForSelector:", "methodSignature")
        .method("forwardInvocation:", "forwardInvocation")
        .method("doesNotRecognizeSelector:", "doesNotRecognize");
  }

  public static boolean resolve(@Nullable Object self, @Nullable Selector selector) {
    return false;
  }

  public static @Nullable Object forwardingTarget(
      @Nullable Object self, @Nullable Selector selector) {
    return null;
  }

  public static @Nullable Object methodSignature(
      @Nullable Object self, MethodContext context, @Nullable Object selector) {
    return Introspection.signatureIn(
        RootMethods.isaOf(RootMethods.runtime(context), self), self, context, selector);
  }

  public static void forwardInvocation(
      @Nullable Object self, MethodContext context, @Nullable Invocation invocation) {
    Selector selector =
        RootMethods.argument(context, 0, invocation, Invocation.class).selector();
    throw Forwarding.giveUp(selector, Route.start(), self);
  }

  @SuppressWarnings("DoNotCallSuggester") // Only a send calls it.
  public static void doesNotRecognize(
      @Nullable Object self, MethodContext context, @Nullable Object selector) {
    throw new UnrecognizedSelectorException(self, RootMethods.selectorArgument(context, selector));
  }
}
