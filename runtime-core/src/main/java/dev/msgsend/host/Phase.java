package dev.msgsend.host;

import static java.lang.invoke.MethodType.methodType;

import java.util.List;
import jdk.dynalink.linker.support.TypeUtilities;

/**
 * How far an argument may be converted to suit a parameter. As in Java, a phase is tried only if
 * the earlier ones find no overload.
 */
enum Phase {
  /** Subtyping and primitive widening. */
  STRICT,
  /** Boxing and unboxing too. */
  LOOSE,
  /** Beyond Java: a number narrowed if its value fits, or a dynamic object converted. */
  LENIENT;

  private static final List<Class<?>> NUMBERS =
      List.of(byte.class, short.class, int.class, long.class, float.class, double.class);

  /** Whether this phase passes a {@code from} as a {@code to}, leaving dynamic objects aside. */
  boolean converts(Class<?> from, Class<?> to) {
    return switch (this) {
      case STRICT -> TypeUtilities.isSubtype(from, to);
      case LOOSE -> TypeUtilities.isMethodInvocationConvertible(from, to);
      case LENIENT ->
        LOOSE.converts(from, to)
            || (rank(from) >= 0 && rank(to) >= 0 && (isWhole(from) || !isWhole(to)));
    };
  }

  /** The place of a number type in the order of widening, or -1. */
  static int rank(Class<?> type) {
    return NUMBERS.indexOf(methodType(type).unwrap().returnType());
  }

  private static boolean isWhole(Class<?> number) {
    return rank(number) <= rank(long.class);
  }
}
