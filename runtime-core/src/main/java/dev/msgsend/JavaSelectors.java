package dev.msgsend;

import static dev.msgsend.spi.Internals.MODEL;

import dev.msgsend.internal.Answering;
import dev.msgsend.internal.IdentityCode;
import dev.msgsend.internal.Limits;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The selectors behind Java's {@code equals}, {@code hashCode}, {@code toString} and
 * {@code compareTo}, so that a language's objects work in Java's collections and messages.
 * Immutable; give it to {@link RuntimeOptions#withJavaSelectors}.
 *
 * <pre>{@code
 * JavaSelectors.none().withEquals("isEqual:", "hash").withToString("description")
 * }</pre>
 *
 * <p>A selector is sent only to an object that has a method for it. Other objects, and all classes,
 * keep their identity and their label. Those are also what such a method gets if it calls the same
 * Java method on its receiver.
 */
public final class JavaSelectors {
  private final @Nullable String equals;
  private final @Nullable String hashCode;
  private final @Nullable String toString;
  private final @Nullable String compareTo;

  private JavaSelectors(
      @Nullable String equals,
      @Nullable String hashCode,
      @Nullable String toString,
      @Nullable String compareTo) {
    this.equals = equals;
    this.hashCode = hashCode;
    this.toString = toString;
    this.compareTo = compareTo;
  }

  /** No selectors: Java compares objects by identity. */
  public static JavaSelectors none() {
    return new JavaSelectors(null, null, null, null);
  }

  /**
   * Names the pair that hash tables use. The first takes one argument and answers a
   * {@code Boolean}; the second answers any {@code Number}.
   */
  public JavaSelectors withEquals(String equalsSelector, String hashCodeSelector) {
    return new JavaSelectors(check(equalsSelector), check(hashCodeSelector), toString, compareTo);
  }

  /**
   * Names the selector that answers an object's text: a {@code CharSequence}, or a dynamic object
   * whose own {@code toString} is that text.
   */
  public JavaSelectors withToString(String selector) {
    return new JavaSelectors(equals, hashCode, check(selector), compareTo);
  }

  /**
   * Names the selector that takes one argument and answers a negative, zero or positive
   * {@code Number}. A dynamic object is not itself {@code Comparable}, but the bridge passes it to
   * Java as a view that is, and {@link dev.msgsend.host.JavaHost#naturalOrder} compares by it.
   */
  public JavaSelectors withCompareTo(String selector) {
    return new JavaSelectors(equals, hashCode, toString, check(selector));
  }

  /** The selector behind {@code toString}, if one is named. */
  public Optional<String> forToString() {
    return Optional.ofNullable(toString);
  }

  Optional<String> nameFor(String javaMethod) {
    return Optional.ofNullable(
        switch (javaMethod) {
          case "equals" -> equals;
          case "hashCode" -> hashCode;
          case "toString" -> toString;
          default -> compareTo;
        });
  }

  /** Whether no selector is named. */
  public boolean isEmpty() {
    return equals == null && toString == null && compareTo == null;
  }

  private static String check(String selector) {
    return Limits.checkName("selector", selector);
  }

  /**
   * Java's {@code equals}, {@code hashCode} and {@code toString} as sends of {@link JavaSelectors}.
   */
  static final class Interned {
    private final @Nullable Selector equals;
    private final @Nullable Selector hashCode;
    private final @Nullable Selector toString;
    private final IdentityCode byIdentity;

    private Interned(DynRuntime runtime) {
      this.byIdentity =
          runtime.service(IdentityCode.class, same -> new IdentityCode(null, null, null));
      this.equals = selector(runtime, "equals", 1);
      this.hashCode = selector(runtime, "hashCode", 0);
      this.toString = selector(runtime, "toString", 0);
    }

    /** Only the runtime's policy can count a selector's arguments, so the options could not. */
    private static @Nullable Selector selector(DynRuntime runtime, String method, int count) {
      Selector selector = MODEL.selectorFor(runtime, method).orElse(null);
      if (selector != null && selector.arity().orElse(count) != count) {
        throw new IllegalStateException("the runtime's options name " + selector + " for " + method
            + ", which needs a selector with " + (count == 0 ? "no argument" : "one argument"));
      }
      return selector;
    }

    /**
     * Null if the object's language names no selectors. Classes never use them, as the runtime
     * keeps classes in hash tables and prints them under its lock.
     */
    static @Nullable Interned of(DynObject object) {
      if (object instanceof DynClass) {
        return null;
      }
      DynRuntime runtime = object.isa().runtime();
      return runtime.options().javaSelectors().isEmpty()
          ? null
          : runtime.service(Interned.class, Interned::new);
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
        // A language with a string class of its own may answer one, whose own text is its Java
        // text.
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
}
