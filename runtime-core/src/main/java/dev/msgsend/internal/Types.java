package dev.msgsend.internal;

import static java.lang.invoke.MethodType.methodType;

import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.List;

/** Java's rules about types: which are public, how they box, and which widen to which. */
public final class Types {
  private static final List<Class<?>> WIDENING =
      List.of(byte.class, short.class, int.class, long.class, float.class, double.class);

  private Types() {}

  /** Whether source code in another module could name the type. */
  public static boolean isPublic(Class<?> type) {
    if (type.isArray()) {
      return isPublic(type.getComponentType());
    }
    return Modifier.isPublic(type.getModifiers())
        && !type.isHidden()
        && !Proxy.isProxyClass(type)
        && type.getModule().isExported(type.getPackageName());
  }

  /** The wrapper of a primitive type; any other type as it is. */
  public static Class<?> boxed(Class<?> type) {
    // Boxed calls ask for these on every send, and a MethodType takes a hash lookup to find.
    if (!type.isPrimitive()) {
      return type;
    } else if (type == int.class) {
      return Integer.class;
    } else if (type == long.class) {
      return Long.class;
    } else if (type == double.class) {
      return Double.class;
    }
    return type == boolean.class ? Boolean.class : methodType(type).wrap().returnType();
  }

  /** The primitive type of a wrapper other than {@code Void}; any other type as it is. */
  public static Class<?> unboxed(Class<?> type) {
    return type.isPrimitive() || type.getClassLoader() != null || type == Void.class
        ? type
        : methodType(type).unwrap().returnType();
  }

  /** The place of a primitive number in the order of widening; -1 for {@code char} and the rest. */
  public static int rank(Class<?> type) {
    return WIDENING.indexOf(type);
  }

  /** Whether the type is {@code byte}, {@code short}, {@code int} or {@code long}. */
  public static boolean isWhole(Class<?> type) {
    return rank(type) >= 0 && rank(type) <= rank(long.class);
  }

  /** Subtyping, in which a narrower primitive is a subtype of a wider one (JLS 4.10). */
  public static boolean isSubtype(Class<?> from, Class<?> to) {
    if (to.isAssignableFrom(from)) {
      return true;
    }
    int rank = rank(from == char.class ? short.class : from);
    return rank >= 0 && rank(to) > rank;
  }

  /** Whether Java passes a {@code from} as a {@code to}, boxing or unboxing it (JLS 5.3). */
  public static boolean isAssignable(Class<?> from, Class<?> to) {
    return isSubtype(to.isPrimitive() ? unboxed(from) : boxed(from), to);
  }

  /** The class of a value as users know it, which does not tell how many slots an object has. */
  public static Class<?> classOf(Object value) {
    Class<?> type = value.getClass();
    while (!type.isArray() && type.getPackageName().equals("dev.msgsend.spi")) {
      type = type.getSuperclass();
    }
    return type;
  }

  /** Whether every instance of the type has just that class. */
  public static boolean isExact(Class<?> type) {
    return Modifier.isFinal(type.getModifiers()) && !type.isArray();
  }

  /** Whether some object could be an instance of both reference types. */
  public static boolean mayOverlap(Class<?> one, Class<?> other) {
    return one.isAssignableFrom(other)
        || other.isAssignableFrom(one)
        || (one.isInterface() && !Modifier.isFinal(other.getModifiers()))
        || (other.isInterface() && !Modifier.isFinal(one.getModifiers()));
  }
}
