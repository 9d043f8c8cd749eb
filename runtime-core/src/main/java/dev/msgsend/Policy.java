package dev.msgsend;

import java.util.Optional;
import java.util.OptionalInt;

/**
 * What sends mean in one language. The runtime asks when it links a selector to a class, under no
 * lock, and caches the answer until a method or class that the lookup passed changes, or an
 * assumption named in the request does. Answers may be forgotten, and threads may race, so the same
 * question can come again. Every method has a default.
 */
public interface Policy {
  /**
   * How many arguments {@code selector} takes, if its name says so. Methods that cannot take that
   * many are refused.
   */
  default OptionalInt arity(Selector selector) {
    return OptionalInt.empty();
  }

  /**
   * Prepares a class for use: before a search starts there, and before an object is moved to it.
   * While this answers false, sends go ahead but nothing is cached, so every send asks again.
   */
  default boolean prepare(DynClass dynClass) {
    return true;
  }

  /** A chance to add the method after a search has failed. The runtime then searches again. */
  default void resolve(LinkRequest request) {}

  /** What to run when a method was found and the arguments fit it. By default, that method. */
  default Implementation hit(LinkRequest request) {
    return request.implementation();
  }

  /**
   * What to run when no method was found. By default, code that throws
   * {@link UnrecognizedSelectorException}.
   */
  default Implementation miss(LinkRequest request) {
    return Implementation.of(call -> {
      throw new UnrecognizedSelectorException(call.self(), call.selector());
    });
  }

  /**
   * What to run when the arguments do not fit a method or closure, by count or by name.
   * {@link LinkRequest#signature} says what it takes, and {@link LinkRequest#mismatch} what is
   * wrong. By default, code that throws {@link IllegalArgumentException}.
   */
  default Implementation wrongCount(LinkRequest request) {
    return Answers.refusal(request);
  }

  /**
   * The class of closures that have {@code signature}. It must be the same each time, and have no
   * ivars.
   */
  default Optional<DynClass> closureClass(Signature signature) {
    return Optional.empty();
  }

  /** Sees each class as the last step of its registration, and may refuse it by throwing. */
  default void register(DynClass dynClass) {}

  /** Hears that {@link DynObject#setClass} has moved an object to another class. */
  default void moved(DynObject object) {}

  /** The language's selectors for Java's methods, unless the runtime's options name others. */
  default JavaSelectors javaSelectors() {
    return JavaSelectors.none();
  }

  /** Hears that a class was disposed of. */
  default void disposed(DynClass dynClass) {}
}
