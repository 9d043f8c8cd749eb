package dev.msgsend.objc;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodHandles.insertArguments;

import dev.msgsend.Call;
import dev.msgsend.Implementation;
import dev.msgsend.Lambda;
import dev.msgsend.LinkRequest;
import dev.msgsend.Message;
import dev.msgsend.Selector;
import dev.msgsend.UnrecognizedSelectorException;
import dev.msgsend.internal.BoundedCache;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.Numbers;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a send runs when no method was found or resolved. It is linked like a method, and reads:
 *
 * <pre>
 *   target = [self forwardingTargetForSelector:sel]
 *   if (target != nil &amp;&amp; target != self) return [target sel args...]
 *   return invocation([self methodSignatureForSelector:sel], self, args...)
 * </pre>
 *
 * Each bracket is a send with its own inline cache, so the hooks may change at any time and still
 * get inlined.
 */
final class Forwarding {
  private Forwarding() {}

  static Implementation link(LinkRequest request) {
    Optional<Implementation> withFewer = ExtraArguments.linkForJava(request);
    if (withFewer.isPresent()) {
      return withFewer.get();
    }
    Route route = Route.of(request);
    if (route.hops() >= Route.MAX_HOPS) {
      String problem = request + ": forwarded " + Route.MAX_HOPS
          + " times without finding a method; the forwarding probably runs in a cycle";
      return Implementation.of(call -> {
        throw new IllegalStateException(problem);
      });
    }
    return chain(
        request.selector(), request.callType().changeParameterType(0, Object.class), route);
  }

  /**
   * Code that forwards whichever selector was sent, whether or not the receiver has the method. The
   * policy links a send that finds it as a miss, so it runs only when it is invoked or wrapped.
   */
  static Implementation forwarder() {
    return Implementation.of(new Forwarder());
  }

  private static final class Forwarder implements Lambda {
    private final BoundedCache<Message, Implementation> chains = new BoundedCache<>();

    @Override
    public @Nullable Object run(Call call) {
      @Nullable Object[] arguments = call.arguments();
      Message message = Message.boxed(call.selector().plain(), arguments.length);
      Implementation chain = chains.get(message);
      if (chain == null) {
        chain = chains.keep(message, chain(message.selector(), message.callType(), Route.start()));
      }
      return chain.invoke(message.selector(), call.self(), arguments);
    }
  }

  private static Implementation chain(Selector selector, MethodType type, Route route) {
    Hooks hooks = Hooks.of(selector.runtime());
    MethodHandle askTarget = insertArguments(route.handle(hooks.forwardingTarget), 1, selector);
    MethodHandle askSignature = insertArguments(route.handle(hooks.methodSignature), 1, selector);
    MethodHandle byTarget = route.handle(route.onward(selector, type));
    MethodHandle byInvocation =
        foldArguments(new InvocationSite(selector, type, route).dynamicInvoker(), askSignature);
    MethodHandle choose = guardWithTest(
        Handles.find(MethodHandles.lookup(), "isTarget"),
        dropArguments(byTarget, 1, Object.class),
        dropArguments(byInvocation, 0, Object.class));
    return Implementation.of(foldArguments(choose, askTarget));
  }

  /** Ends a send that nothing has forwarded. Gives what to throw if the hook returns. */
  static UnrecognizedSelectorException giveUp(
      Selector selector, Route route, @Nullable Object self) {
    Route.send(Hooks.of(selector.runtime()).doesNotRecognize, route.explanation(), self, selector);
    return new UnrecognizedSelectorException(self, selector);
  }

  /** A hook that answers a number's {@code self} may have boxed it anew. */
  static boolean isTarget(@Nullable Object target, @Nullable Object self) {
    return target != null && !Numbers.same(self, target);
  }
}
