package dev.msgsend.objc;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;

import dev.msgsend.RuntimeOptions;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The last steps of forwarding, for one selector of one class. It takes the answer of
 * {@code methodSignatureForSelector:}, the receiver and the arguments. It starts with boxed
 * arguments, and once it is hot it specializes on the signature it sees, so that the JIT can do
 * away with the invocation.
 */
final class InvocationSite extends MutableCallSite {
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
    MethodHandle boxed = Handles.find(MethodHandles.lookup(), "forward")
        .bindTo(this)
        .asCollector(Object[].class, callType.parameterCount() - 1);
    this.general = Conversions.adapt(boxed, type(), selector.name());
    setTarget(general);
  }

  @Nullable
  Object forward(@Nullable Object answer, @Nullable Object self, @Nullable Object[] arguments) {
    if (answer == null) {
      throw Forwarding.giveUp(selector, route, self);
    }
    Signature signature = signatureOf(answer, arguments.length);
    if (callsLeft >= 0 && callsLeft-- == 0) {
      specialize(signature);
    }
    Invocation invocation = new Invocation(selector, signature, route);
    invocation.setTarget(self);
    for (int i = 0; i < signature.requiredCount(); i++) {
      invocation.setArgument(i, arguments[i]);
    }
    if (arguments.length > signature.requiredCount()) {
      invocation.spare = Arrays.copyOfRange(arguments, signature.requiredCount(), arguments.length);
    }
    Route.send(
        Hooks.of(selector.runtime()).forwardInvocation, route.explanation(), self, invocation);
    return invocation.result();
  }

  /** The signature of the invocation, given the hook's answer and the send's argument count. */
  private Signature signatureOf(Object answer, int count) {
    if (answer instanceof Signature answered && Invocation.isFixed(answered)) {
      Signature signature = ExtraArguments.widen(answered, selector, count);
      if (signature.requiredCount() == count
          || (route.dropsExtra() && signature.requiredCount() < count)) {
        return route.dropsExtra() ? answered : signature;
      }
    }
    throw new IllegalStateException(
        "methodSignatureForSelector: must answer nil or a Signature with " + count
            + " parameters for " + selector + ", not " + answer);
  }

  private void specialize(Signature signature) {
    int count = signature.requiredCount();
    if (count <= Invocation.SLOTS && count == callType.parameterCount() - 1) {
      MethodHandle fast = Conversions.adapt(
          FastInvocation.forwarder(selector, signature, route), callType, selector.name());
      MethodHandle isSame = Handles.find(MethodHandles.lookup(), "isEqual").bindTo(signature);
      setTarget(guardWithTest(isSame, dropArguments(fast, 0, Object.class), general));
    }
  }

  @SuppressWarnings("ReferenceEquality")
  static boolean isEqual(Signature expected, @Nullable Object answer) {
    return answer == expected || expected.equals(answer);
  }
}
