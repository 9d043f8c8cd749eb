package dev.msgsend.samples.som;

import dev.msgsend.DynArray;
import dev.msgsend.DynClass;
import dev.msgsend.Implementation;
import dev.msgsend.LinkRequest;
import dev.msgsend.Policy;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import java.util.Optional;
import java.util.OptionalInt;

/** All that SOM has to say about dispatch. */
final class SomPolicy implements Policy {
  static final String NOT_UNDERSTOOD = "doesNotUnderstand:arguments:";

  private final Universe universe;

  SomPolicy(Universe universe) {
    this.universe = universe;
  }

  @Override
  public OptionalInt arity(Selector selector) {
    String name = selector.name();
    int colons = 0;
    for (int at = name.indexOf(':'); at >= 0; at = name.indexOf(':', at + 1)) {
      colons++;
    }
    return OptionalInt.of(Character.isLetter(name.codePointAt(0)) ? colons : 1);
  }

  @Override
  public Implementation miss(LinkRequest request) {
    if (request.selector().name().equals(NOT_UNDERSTOOD)) {
      return Implementation.of(call -> {
        throw new SomError(
            SomError.describe(call.self()) + " does not understand " + call.argument(0));
      });
    }
    Symbol selector = universe.symbol(request.selector().name());
    Selector handler = universe.runtime.selector(NOT_UNDERSTOOD);
    return Implementation.of(
        call -> handler.send(call.self(), selector, DynArray.of(call.arguments())));
  }

  /** A class's name for its blocks counts the block itself: {@code Block1} takes no argument. */
  @Override
  public Optional<DynClass> closureClass(Signature signature) {
    int count = signature.requiredCount();
    return Optional.of(universe.loader.require(count <= 2 ? "Block" + (count + 1) : "Block"));
  }
}
