package dev.msgsend.bridge;

import static java.lang.invoke.MethodHandles.lookup;
import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.DynObject;
import dev.msgsend.StandIn;
import dev.msgsend.internal.Handles;
import dev.msgsend.java.Member;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a Java class's own code would be wrong on a peer, because it does not know that the peer
 * stands for an object. They apply to Java's calls and to sends alike.
 */
final class Corrections {
  private Corrections() {}

  /**
   * For {@code equals} and {@code hashCode} as {@code Object} has them, the same by the identity of
   * the object, which it takes first. Null for any other method.
   */
  static @Nullable MethodHandle identity(Member method) {
    return !JavaTypes.isObjects(method) || method.name().equals("toString") || !method.isOfObject()
        ? null
        : Handles.find(lookup(), method.name().equals("equals") ? "isSame" : "identityHash");
  }

  /**
   * What the result of a method of {@code type} must pass through, if anything. It takes the
   * result, the peer and the method's first few arguments, with erased types.
   */
  static @Nullable MethodHandle ofResult(Class<?> type, Member method) {
    String filter = null;
    if (method.isOfObject() && !method.name().equals("hashCode")) {
      filter = method.name().equals("equals") ? "orSameObject" : "withOwnName";
    } else if (Cloneable.class.isAssignableFrom(type) && method.result().isAssignableFrom(type)) {
      filter = "settled";
    }
    return filter == null ? null : Handles.find(lookup(), filter);
  }

  /** {@code code}, which takes the peer and the arguments, followed by {@link #ofResult}. */
  static MethodHandle applied(Class<?> type, Member method, MethodHandle code) {
    MethodHandle filter = ofResult(type, method);
    if (filter == null) {
      return code;
    }
    MethodType all = code.type().insertParameterTypes(0, method.result());
    int count = filter.type().parameterCount();
    filter = filter.asType(methodType(method.result(), all.parameterList().subList(0, count)));
    return MethodHandles.foldArguments(
        MethodHandles.permuteArguments(filter, all, IntStream.range(0, count).toArray()), code);
  }

  static boolean isSame(DynObject object, @Nullable Object other) {
    return StandIn.unwrap(other) == object;
  }

  static int identityHash(DynObject object) {
    return System.identityHashCode(object);
  }

  /** A peer equals its object and that object's views, whatever their Java types. */
  static boolean orSameObject(boolean equal, StandIn peer, @Nullable Object other) {
    return equal || isSame(peer.standsFor(), other);
  }

  /** {@code Throwable} and others print the name of the JVM class, which no program has chosen. */
  static @Nullable Object withOwnName(@Nullable Object text, StandIn peer) {
    return text instanceof String string
        ? string.replace(peer.getClass().getName(), peer.standsFor().dynClass().name())
        : null;
  }

  /** A clone gets its object now, while the original's is as it was when it was cloned. */
  static @Nullable Object settled(@Nullable Object result, StandIn peer) {
    if (result != null && result.getClass() == peer.getClass()) {
      var unused = ((StandIn) result).standsFor();
    }
    return result;
  }
}
