package dev.msgsend.internal;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The objects whose methods for Java's {@code equals}, {@code hashCode} or {@code toString} are
 * running on this thread. A method that asks Java the same about its receiver gets Java's own
 * answer, and so does not recurse for ever.
 */
public final class Answering {
  /** The question that {@code toString} asks. */
  public static final Object TEXT = new Object();

  /** The question that {@code hashCode} asks. That of {@code equals} is its argument. */
  public static final Object HASH = new Object();

  private record Frame(
      Object object, Object question, @Nullable Frame outer) {}

  /** Holds the innermost frame. An array, so that an idle thread refers to no class of ours. */
  private static final ThreadLocal<@Nullable Object @Nullable []> TOP = new ThreadLocal<>();

  private Answering() {}

  /** Whether this thread is inside {@link #run} for the object and the question. */
  public static boolean isUnderWay(Object object, Object question) {
    for (Frame each = (Frame) top()[0]; each != null; each = each.outer) {
      if (each.object == object && each.question == question) {
        return true;
      }
    }
    return false;
  }

  /** Runs the code that answers a question about an object. */
  public static @Nullable Object run(
      Object object, Object question, Supplier<@Nullable Object> code) {
    @Nullable Object[] top = top();
    Frame outer = (Frame) top[0];
    top[0] = new Frame(object, question, outer);
    try {
      return code.get();
    } finally {
      top[0] = outer;
    }
  }

  private static @Nullable Object[] top() {
    @Nullable Object[] top = TOP.get();
    if (top == null) {
      top = new Object[1];
      TOP.set(top);
    }
    return top;
  }
}
