package dev.msgsend;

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

  /** The selector behind {@code equals}, if one is named. */
  public Optional<String> forEquals() {
    return Optional.ofNullable(equals);
  }

  /** The selector behind {@code hashCode}, if one is named. */
  public Optional<String> forHashCode() {
    return Optional.ofNullable(hashCode);
  }

  /** The selector behind {@code toString}, if one is named. */
  public Optional<String> forToString() {
    return Optional.ofNullable(toString);
  }

  /** The selector behind {@code compareTo}, if one is named. */
  public Optional<String> forCompareTo() {
    return Optional.ofNullable(compareTo);
  }

  /** Whether no selector is named. */
  public boolean isEmpty() {
    return equals == null && toString == null && compareTo == null;
  }

  private static String check(String selector) {
    return Limits.checkName("selector", selector);
  }
}
