package dev.msgsend.objc;

import dev.msgsend.ClassDraft;
import dev.msgsend.Implementation;
import dev.msgsend.MethodContext;
import dev.msgsend.Selector;
import dev.msgsend.UnrecognizedSelectorException;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** The root's hooks for {@link Forwarding}, which resolve nothing and forward nothing. */
final class RootForwarding {
  private RootForwarding() {}

  static void declare(ClassDraft root) {
    root.classMethod("resolveInstanceMethod:", code("resolve"))
        .classMethod("resolveClassMethod:", code("resolve"))
        .method("forwardingTargetForSelector:", code("forwardingTarget"))
        .method("methodSignatureForSelector:", code("methodSignature"))
        .method("forwardInvocation:", code("forwardInvocation"))
        .method("doesNotRecognizeSelector:", code("doesNotRecognize"));
  }

  private static Implementation code(String name) {
    return Implementation.of(MethodHandles.lookup(), name);
  }

  static boolean resolve(@Nullable Object self, @Nullable Selector selector) {
    return false;
  }

  static @Nullable Object forwardingTarget(@Nullable Object self, @Nullable Selector selector) {
    return null;
  }

  static @Nullable Object methodSignature(
      @Nullable Object self, MethodContext context, @Nullable Object selector) {
    return Introspection.signatureIn(
        RootMethods.isaOf(RootMethods.runtime(context), self), self, context, selector);
  }

  static void forwardInvocation(
      @Nullable Object self, MethodContext context, @Nullable Invocation invocation) {
    Selector selector =
        RootMethods.argument(context, 0, invocation, Invocation.class).selector();
    throw Forwarding.giveUp(selector, Route.start(), self);
  }

  @SuppressWarnings("DoNotCallSuggester") // It is called through its handle.
  static void doesNotRecognize(
      @Nullable Object self, MethodContext context, @Nullable Object selector) {
    throw new UnrecognizedSelectorException(self, RootMethods.selectorArgument(context, selector));
  }
}
