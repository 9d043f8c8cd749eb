package dev.msgsend.objc;

import dev.msgsend.Implementation;
import dev.msgsend.Lambda;
import dev.msgsend.LinkRequest;
import dev.msgsend.Message;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The two sends that may give more arguments than their selector has colons. A variadic method
 * takes them; {@code performSelector:withObject:} only offers them, and any other method does
 * without. As in Objective-C, a method's signature lists just the named parameters, so both come to
 * the policy as a wrong count.
 */
final class ExtraArguments {
  private ExtraArguments() {}

  /**
   * Sends a message whose extra arguments are dropped if what finally answers it has no use for
   * them.
   */
  static @Nullable Object offer(
      Selector selector, @Nullable Object receiver, @Nullable Object[] arguments) {
    Message message = Message.of(selector, Signature.objects(arguments.length).callType());
    return Route.offering(message).send(receiver, arguments);
  }

  /** What a miss runs if it only offers some arguments, and no Java member takes them. */
  static Optional<Implementation> linkForJava(LinkRequest request) {
    int named = request.selector().arity().orElseThrow();
    return request.argumentCount() > named && JavaReceivers.isJava(request)
        ? dropping(request, named)
        : Optional.empty();
  }

  /** What a send with a wrong count runs, if the count is one of the two that are allowed. */
  static Optional<Implementation> link(LinkRequest request) {
    int named = request.signature().requiredCount();
    if (request.method().isEmpty() || request.argumentCount() < named) {
      return Optional.empty();
    }
    Implementation found = request.implementation();
    Signature code = found.signature();
    if (named > 0 && code.hasRest() && code.requiredCount() == named) {
      Lambda spread = call -> found.invoke(call.selector(), call.self(), call.arguments());
      return Optional.of(Implementation.of(ObservedSetter.wrapVariadic(request, spread)));
    }
    return dropping(request, named);
  }

  private static Optional<Implementation> dropping(LinkRequest request, int named) {
    return Route.of(request).dropsExtra()
        ? Optional.of(Implementation.of(
            call -> call.selector().send(call.self(), Arrays.copyOf(call.arguments(), named))))
        : Optional.empty();
  }

  /**
   * The signature of an invocation of {@code count} arguments, given the one that
   * {@code methodSignatureForSelector:} answered. Extra arguments travel as objects, since the
   * method at the end may be variadic.
   */
  static Signature widen(Signature answered, Selector selector, int count) {
    int named = answered.parameterTypes().size();
    if (count <= named || named == 0 || named != selector.arity().orElseThrow()) {
      return answered;
    }
    Class<?>[] types = Arrays.copyOf(answered.parameterTypes().toArray(new Class<?>[0]), count);
    Arrays.fill(types, named, count, Object.class);
    return Signature.of(answered.resultType(), types);
  }
}
