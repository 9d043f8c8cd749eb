package dev.msgsend.objc;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;

import dev.msgsend.RuntimeOptions;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.UnrecognizedSelectorException;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import org.jspecify.annotations.Nullable;

/**
 * The last steps of forwarding, for one selector of one class. It takes the answer of
 * {@code methodSignatureForSelector:}, the receiver and the arguments. It starts with boxed
 * arguments, and once it is hot it specializes on the signature it sees, so that the JIT can do
 * away with the invocation.
 */
final class InvocationSite extends MutableCallSite {
  private static final MethodHandle FORWARD = Handles.find(MethodHandles.lookup(), "forward");
  private static final MethodHandle IS_EQUAL = Handles.find(MethodHandles.lookup(), "isEqual");

  /** Specializing defines a class, so it waits this many times longer than a cold site does. */
  private static final int PATIENCE = 16;

  private final Selector selector;
  private final MethodType callType;
  private final Route route;
  private final MethodHandle general;
  private long callsLeft;

  InvocationSite(Selector selector, MethodType callType, Route route) {
    super(callType.insertParameterTypes(0, Object.class));
    this.selector = selector;
    this.callType = callType;
    this.route = route;
    RuntimeOptions options = selector.runtime().options();
    this.callsLeft =
        route.isInlined() && options.inlineLimit() > 0 ? (long) options.coldCalls() * PATIENCE : -1;
    MethodHandle boxed =
        FORWARD.bindTo(this).asCollector(Object[].class, callType.parameterCount() - 1);
    this.general = Conversions.adapt(boxed, type(), selector.name());
    setTarget(general);
  }

  @Nullable
  Object forward(@Nullable Object answer, @Nullable Object self, @Nullable Object[] arguments) {
    Hooks hooks = Hooks.of(selector.runtime());
    if (answer == null) {
      Route.send(hooks.doesNotRecognize, route.explanation(), self, selector);
      throw new UnrecognizedSelectorException(self, selector);
    }
    if (!(answer instanceof Signature signature)
        || signature.requiredCount() != arguments.length
        || signature.parameterTypes().size() != arguments.length) {
      throw new IllegalStateException(
          "methodSignatureForSelector: must answer nil or a Signature with " + arguments.length
              + " parameters for " + selector + ", not " + answer);
    }
    if (callsLeft >= 0 && callsLeft-- == 0 && arguments.length <= Invocation.SLOTS) {
      MethodHandle fast = Conversions.adapt(
          FastInvocation.forwarder(selector, signature, route), callType, selector.name());
      setTarget(
          guardWithTest(IS_EQUAL.bindTo(signature), dropArguments(fast, 0, Object.class), general));
    }
    Invocation invocation = new Invocation(selector, signature, route);
    invocation.setTarget(self);
    for (int i = 0; i < arguments.length; i++) {
      invocation.setArgument(i, arguments[i]);
    }
    Route.send(hooks.forwardInvocation, route.explanation(), self, invocation);
    return invocation.result();
  }

  @SuppressWarnings("ReferenceEquality")
  static boolean isEqual(Signature expected, @Nullable Object answer) {
    return answer == expected || expected.equals(answer);
  }
}
