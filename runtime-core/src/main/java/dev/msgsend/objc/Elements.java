package dev.msgsend.objc;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynArray;
import dev.msgsend.DynObject;
import dev.msgsend.StandIn;
import dev.msgsend.internal.Conversions;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What keys count as a collection: a Java collection or array, a {@link DynArray}, and a dynamic
 * object that has a Java collection's methods, as a guest's subclass of one does. The last keeps
 * its own keys, and passes only the others on to its elements.
 */
final class Elements {
  private Elements() {}

  static boolean isCollection(@Nullable Object value) {
    Object object = StandIn.unwrap(value);
    return object != null && (isPlainCollection(object) || isGuestCollection(object));
  }

  static boolean isPlainCollection(Object object) {
    return object instanceof DynArray || JavaObjects.isCollection(object);
  }

  static boolean isCollectionType(Class<?> type) {
    return type == DynArray.class || type.isArray() || Collection.class.isAssignableFrom(type);
  }

  static boolean isGuestCollection(Object object) {
    return object instanceof DynObject guest
        && Hooks.has(guest, "toArray")
        && Hooks.has(guest, "iterator")
        && Hooks.has(guest, "size");
  }

  static int count(ObjcRuntime runtime, Object value) {
    Object collection = requireNonNull(StandIn.unwrap(value));
    if (collection instanceof DynArray array) {
      return array.length();
    } else if (collection instanceof DynObject guest) {
      return (int) requireNonNull(Conversions.convertResult(guest.send("size"), int.class, "size"));
    }
    // Whoever may read the elements may count them.
    return collection instanceof Collection<?> java
        ? JavaObjects.allowing(runtime, java, "iterator").size()
        : Array.getLength(JavaObjects.allowing(runtime, collection, "get"));
  }

  /** The elements that a collection has now, with each stand-in as its object. */
  static List<@Nullable Object> of(ObjcRuntime runtime, Object value) {
    Object collection = requireNonNull(StandIn.unwrap(value));
    List<@Nullable Object> elements = new ArrayList<>();
    if (collection instanceof DynArray array) {
      for (int i = 0; i < array.length(); i++) {
        elements.add(StandIn.unwrap(array.get(i)));
      }
    } else if (collection instanceof DynObject guest) {
      if (!(guest.send("toArray") instanceof Object[] array)) {
        throw new ClassCastException("-[" + guest.dynClass() + " toArray] must answer an array");
      }
      for (Object element : array) {
        elements.add(StandIn.unwrap(element));
      }
    } else {
      return JavaObjects.elements(runtime, collection);
    }
    return elements;
  }

  /** A list with a value for each element; for a set, a set of the values that are not nil. */
  static @Nullable Object valuesForKey(ObjcRuntime runtime, Object collection, String key) {
    if (CollectionOperators.isOperator(key)) {
      return CollectionOperators.apply(runtime, collection, KeyPath.of(runtime, key));
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (Object element : of(runtime, collection)) {
      values.add(KeyPath.valueForKey(runtime, element, key));
    }
    return collection instanceof Set
        ? new LinkedHashSet<>(CollectionOperators.distinct(runtime, values))
        : values;
  }

  static void setValuesForKey(
      ObjcRuntime runtime, Object collection, @Nullable Object value, String key) {
    CollectionOperators.refuseWrite(key);
    for (Object element : of(runtime, collection)) {
      KeyPath.setValueForKey(runtime, element, value, key);
    }
  }
}
