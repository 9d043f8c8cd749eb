package dev.msgsend.objc;

import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.StandIn;
import dev.msgsend.host.JavaHost;
import dev.msgsend.internal.Answering;
import dev.msgsend.internal.Types;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Every way in which the root's methods reach into a plain Java object. Values are always open.
 * Maps, collections and arrays can be read unless the access rules forbid it, and written once they
 * are bound or allowed. Any other object is opaque but for the members that the rules allow.
 */
final class JavaObjects {
  private JavaObjects() {}

  static boolean isJava(@Nullable Object object) {
    return object != null && !(object instanceof DynObject);
  }

  /** The signature of the allowed Java member that a send to {@code receiver} would reach. */
  static @Nullable Signature member(@Nullable Object receiver, Selector selector) {
    if (!isJava(receiver)) {
      return null;
    }
    return JavaHost.signature(
            selector.runtime(), receiver, selector.name(), selector.arity().orElseThrow())
        .orElse(null);
  }

  /** Whether the object is one of the immutable values that every language passes around. */
  static boolean isValue(Object object) {
    Class<?> type = object.getClass();
    return type == String.class
        || type == BigInteger.class
        || type == BigDecimal.class
        || Types.unboxed(type).isPrimitive()
        || type == Selector.class
        || type == Signature.class
        || type == Protocol.class;
  }

  /** Gives {@code object} back for a call of {@code method}, which only reads it, or refuses. */
  static <T> T allowing(DynRuntime runtime, T object, String method) {
    if (isContainer(object)
        ? JavaHost.forbids(runtime, object.getClass(), method)
        : isOpaque(runtime, object, method)) {
      throw refusal(object, method);
    }
    return object;
  }

  /** The same for a method that changes a map. */
  static <T> T writing(DynRuntime runtime, T map, String method) {
    if (runtime.classOf(map).isHidden() && !JavaHost.allows(runtime, map.getClass(), method)) {
      throw refusal(map, method);
    }
    return allowing(runtime, map, method);
  }

  private static SecurityException refusal(Object object, String method) {
    return new SecurityException(object.getClass().getTypeName() + "." + method
        + " is out of reach until the predicate of JavaHost.enable allows it");
  }

  /** Whether an object has just its identity, where Java would ask its {@code method}. */
  static boolean isOpaque(DynRuntime runtime, Object object, String method) {
    return !isValue(object)
        && !isContainer(object)
        && !JavaHost.allows(runtime, object.getClass(), method);
  }

  static String description(DynRuntime runtime, Object object) {
    if (isOpaque(runtime, object, "toString")) {
      return "<" + object.getClass().getTypeName() + ": 0x"
          + Integer.toHexString(System.identityHashCode(object)) + ">";
    } else if (!isContainer(allowing(runtime, object, "toString"))) {
      return object.toString();
    } else if (Answering.isUnderWay(object, JavaObjects.class)) {
      return object instanceof Map ? "{...}" : "[...]";
    }
    return String.valueOf(
        Answering.run(object, JavaObjects.class, () -> describeContents(runtime, object)));
  }

  /** Java's own text of a container would show that of an opaque element. */
  private static String describeContents(DynRuntime runtime, Object container) {
    if (container instanceof Map<?, ?> map) {
      StringJoiner text = new StringJoiner(", ", "{", "}");
      map.forEach(
          (key, value) -> text.add(describe(runtime, key) + "=" + describe(runtime, value)));
      return text.toString();
    }
    StringJoiner text = new StringJoiner(", ", "[", "]");
    contents(container).forEach(element -> text.add(describe(runtime, element)));
    return text.toString();
  }

  private static String describe(DynRuntime runtime, @Nullable Object element) {
    if (element == null) {
      return "nil";
    }
    Object text = runtime.send(element, ObjectMethods.DESCRIPTION);
    return text != null && isJava(text) ? description(runtime, text) : String.valueOf(text);
  }

  private static boolean isContainer(Object object) {
    return object instanceof Map || isCollection(object);
  }

  static boolean isCollection(@Nullable Object object) {
    return object != null
        && isJava(object)
        && (object instanceof Collection || object.getClass().isArray());
  }

  /** The elements that a collection or array has now, with each stand-in as its object. */
  static List<@Nullable Object> elements(DynRuntime runtime, Object collection) {
    return contents(
        allowing(runtime, collection, collection instanceof Collection ? "iterator" : "get"));
  }

  private static List<@Nullable Object> contents(Object collection) {
    List<@Nullable Object> elements = new ArrayList<>();
    if (collection instanceof Collection<?> iterable) {
      for (Object element : iterable) {
        elements.add(StandIn.unwrap(element));
      }
    } else {
      for (int i = 0; i < Array.getLength(collection); i++) {
        elements.add(StandIn.unwrap(Array.get(collection, i)));
      }
    }
    return elements;
  }
}
