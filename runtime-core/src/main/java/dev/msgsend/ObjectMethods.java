package dev.msgsend;

import dev.msgsend.internal.Answering;
import dev.msgsend.internal.IdentityCode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Java's {@code equals}, {@code hashCode} and {@code toString} as sends of {@link JavaSelectors}.
 */
final class ObjectMethods {
  private final @Nullable Selector equals;
  private final @Nullable Selector hashCode;
  private final @Nullable Selector toString;
  private final IdentityCode byIdentity;

  private ObjectMethods(DynRuntime runtime, JavaSelectors names) {
    this.byIdentity =
        runtime.service(IdentityCode.class, same -> new IdentityCode(null, null, null));
    this.equals = selector(runtime, names.forEquals(), "equals", 1);
    this.hashCode = selector(runtime, names.forHashCode(), "hashCode", 0);
    this.toString = selector(runtime, names.forToString(), "toString", 0);
  }

  /** Only the runtime's policy can count a selector's arguments, so the options could not. */
  private static @Nullable Selector selector(
      DynRuntime runtime, Optional<String> name, String method, int count) {
    Selector selector = name.map(runtime::selector).orElse(null);
    if (selector != null && selector.arity().orElse(count) != count) {
      throw new IllegalStateException("the runtime's options name " + selector + " for " + method
          + ", which needs a selector with " + (count == 0 ? "no argument" : "one argument"));
    }
    return selector;
  }

  /**
   * Null if the object's language names no selectors. Classes never use them, as the runtime keeps
   * classes in hash tables and prints them under its lock.
   */
  static @Nullable ObjectMethods of(DynObject object) {
    if (object instanceof DynClass) {
      return null;
    }
    DynRuntime runtime = object.isa().runtime();
    return runtime.options().javaSelectors().isEmpty()
        ? null
        : runtime.service(
            ObjectMethods.class, same -> new ObjectMethods(same, same.options().javaSelectors()));
  }

  /** A view or peer counts as its object, so that a collection may hold either. */
  boolean areEqual(DynObject object, @Nullable Object other) {
    Object that = StandIn.unwrap(other);
    if (that == object
        || that == null
        || equals == null
        || !asks(object, that, equals, byIdentity.equal())) {
      return that == object;
    }
    // The method could send nothing to another runtime's object.
    if (that instanceof DynObject stranger && stranger.isa().runtime() != equals.runtime()) {
      return false;
    }
    Object answer = Answering.run(object, that, () -> equals.send(object, that));
    return expect(Boolean.class, answer, object, equals);
  }

  int hash(DynObject object) {
    if (hashCode == null || !asks(object, Answering.HASH, hashCode, byIdentity.hash())) {
      return System.identityHashCode(object);
    }
    Object answer = Answering.run(object, Answering.HASH, () -> hashCode.send(object));
    // One value must give one hash, whichever type of number holds it.
    long value = expect(Number.class, answer, object, hashCode).longValue();
    return value == (int) value ? (int) value : Long.hashCode(value);
  }

  String text(DynObject object) {
    if (toString == null || !asks(object, Answering.TEXT, toString, byIdentity.text())) {
      return object.label();
    }
    Object text = Answering.run(object, Answering.TEXT, () -> {
      Object answer = toString.send(object);
      // A language with a string class of its own may answer one, whose own text is its Java text.
      return answer instanceof DynObject ? answer.toString() : answer;
    });
    return expect(CharSequence.class, text, object, toString).toString();
  }

  /** Whether to send the selector. Otherwise the object's identity answers the question. */
  private static boolean asks(
      DynObject object, Object question, Selector selector, @Nullable Object identityCode) {
    DynMethod method;
    try {
      method = object.isa().findMethod(selector).orElse(null);
    } catch (IllegalStateException disposed) {
      return false; // Java must still be able to print the object, and take it out of a table.
    }
    return method != null
        && method.implementation != identityCode
        && !Answering.isUnderWay(object, question);
  }

  private static <T> T expect(
      Class<T> type, @Nullable Object result, DynObject object, Selector selector) {
    if (type.isInstance(result)) {
      return type.cast(result);
    }
    throw new ClassCastException("the result of " + object.dynClass().describe(selector)
        + " must be " + type.getSimpleName() + ", not "
        + (result == null ? "nil" : selector.runtime().classOf(result)));
  }
}
