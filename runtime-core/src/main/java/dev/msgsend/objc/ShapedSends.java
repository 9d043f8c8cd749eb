package dev.msgsend.objc;

import dev.msgsend.Implementation;
import dev.msgsend.LinkRequest;
import dev.msgsend.Selector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sends that give named arguments or a block. An Objective-C method has one parameter per colon and
 * no others, so names are refused and a block is dropped, as by any method that takes none. The
 * other rules of this package then meet only plain selectors.
 */
final class ShapedSends {
  private ShapedSends() {}

  /** A call is left alone: it may be forwarded to a closure, which can have such parameters. */
  static boolean isShaped(LinkRequest request) {
    Selector selector = request.selector();
    return !selector.equals(selector.plain()) && !selector.name().equals(Selector.CALL);
  }

  static Implementation link(LinkRequest request) {
    Selector plain = request.selector().plain();
    if (!request.selector().argumentNames().isEmpty()) {
      String problem = request + ": an Objective-C method takes no named arguments";
      return Implementation.of(call -> {
        throw new IllegalArgumentException(problem);
      });
    } else if (!request.isSuper()) {
      return Implementation.of(call -> plain.send(call.self(), withoutBlock(call.arguments())));
    } else if (request.method().isPresent()) {
      return request.implementation();
    }
    Implementation forward = ((ObjcRuntime) plain.runtime()).forwarder();
    return Implementation.of(
        call -> forward.invoke(plain, call.self(), withoutBlock(call.arguments())));
  }

  private static @Nullable Object[] withoutBlock(@Nullable Object[] arguments) {
    return Arrays.copyOf(arguments, arguments.length - 1);
  }
}
