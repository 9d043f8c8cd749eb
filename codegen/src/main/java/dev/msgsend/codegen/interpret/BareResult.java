package dev.msgsend.codegen.interpret;

import dev.msgsend.codegen.ir.JavaCallee;
import org.jspecify.annotations.Nullable;

/**
 * Lets a body that has only ever answered a {@code long}, or only a {@code double}, return it with
 * no box. If it then answers anything else, it leaves that with its thread and returns a marker.
 * The marker is an unlikely number, which stands for itself when nothing has been left.
 */
public final class BareResult {
  private static final long LONG_MARKER = 0x8000_5EED_0DD5_1DE5L;
  private static final double DOUBLE_MARKER = 0x1.5eed0dd51de5p-1000;

  private BareResult() {}

  /** Whether code for the body that returns the type follows these rules. */
  public static boolean isUsed(AdaptiveBody body, Class<?> returned) {
    return returned.isPrimitive() && !body.type.returnType().isPrimitive();
  }

  /** The method that turns an answer into what such code returns. */
  public static JavaCallee packer(Class<?> returned) {
    String name = returned == long.class ? "asLong" : "asDouble";
    return JavaCallee.quiet(BareResult.class, name, returned, Object.class);
  }

  /** The method that turns it back. */
  public static JavaCallee unpacker(Class<?> returned) {
    return JavaCallee.quiet(BareResult.class, "answer", Object.class, returned);
  }

  /** The marker for the type. */
  public static Object marker(Class<?> returned) {
    return returned == long.class ? (Object) LONG_MARKER : (Object) DOUBLE_MARKER;
  }

  /** What is returned for the answer. */
  public static long asLong(@Nullable Object answer) {
    if (answer instanceof Long number) {
      return number;
    }
    leave(answer);
    return LONG_MARKER;
  }

  /** What is returned for the answer. */
  public static double asDouble(@Nullable Object answer) {
    if (answer instanceof Double number) {
      return number;
    }
    leave(answer);
    return DOUBLE_MARKER;
  }

  /** The answer for what was returned. */
  public static @Nullable Object answer(long returned) {
    return returned == LONG_MARKER ? leftOr(LONG_MARKER) : (Object) returned;
  }

  /** The answer for what was returned. */
  public static @Nullable Object answer(double returned) {
    return returned == DOUBLE_MARKER ? leftOr(DOUBLE_MARKER) : (Object) returned;
  }

  /**
   * Leaves the answer with the thread. It is wrapped in an array, so that nil differs from nothing.
   */
  private static void leave(@Nullable Object answer) {
    GuestThread.current()[GuestThread.ANSWER] = new Object[] {answer};
  }

  private static @Nullable Object leftOr(Object marker) {
    @Nullable Object[] thread = GuestThread.current();
    Object left = thread[GuestThread.ANSWER];
    thread[GuestThread.ANSWER] = null;
    return left instanceof Object[] holder ? holder[0] : marker;
  }
}
