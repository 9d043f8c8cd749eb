package dev.msgsend.objc;

import dev.msgsend.DynObject;
import dev.msgsend.StandIn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The keys that start with {@code @}, such as {@code @sum} in {@code items.@sum.price}. Each
 * combines the values that the rest of the path has for the elements of a collection.
 */
final class CollectionOperators {
  static final String COUNT = "@count";

  private CollectionOperators() {}

  static boolean isOperator(String key) {
    return key.startsWith("@");
  }

  static void refuseWrite(String key) {
    if (isOperator(key)) {
      throw new IllegalArgumentException("cannot set a value through the operator " + key);
    }
  }

  /** Applies the operator that {@code path} starts with. */
  static @Nullable Object apply(ObjcRuntime runtime, Object collection, KeyPath path) {
    if (path.key.equals(COUNT)) {
      return Elements.count(runtime, collection);
    }
    List<@Nullable Object> elements = Elements.of(runtime, collection);
    return switch (path.key) {
      case "@sum" -> KeyNumbers.sum(values(runtime, elements, path), path);
      case "@avg" ->
        average(KeyNumbers.sum(values(runtime, elements, path), path), elements.size());
      case "@min" -> extreme(runtime, values(runtime, elements, path), path, -1);
      case "@max" -> extreme(runtime, values(runtime, elements, path), path, 1);
      case "@unionOfObjects" -> values(runtime, elements, path);
      case "@distinctUnionOfObjects" -> distinct(runtime, values(runtime, elements, path));
      case "@unionOfArrays" -> nestedValues(runtime, elements, path);
      case "@distinctUnionOfArrays" -> distinct(runtime, nestedValues(runtime, elements, path));
      case "@distinctUnionOfSets" ->
        new LinkedHashSet<>(distinct(runtime, nestedValues(runtime, elements, path)));
      default ->
        throw new IllegalArgumentException(path.key + " is not a collection operator; there are"
            + " @count, @sum, @avg, @min, @max, @unionOfObjects, @distinctUnionOfObjects,"
            + " @unionOfArrays, @distinctUnionOfArrays and @distinctUnionOfSets");
    };
  }

  /** What the path after the operator gives for each element, leaving out nil. */
  private static List<Object> values(
      ObjcRuntime runtime, List<@Nullable Object> elements, KeyPath path) {
    if (path.rest == null) {
      throw new IllegalArgumentException(path
          + " needs a key path after it; for the elements themselves, write " + path + ".self");
    }
    List<Object> values = new ArrayList<>();
    for (Object element : elements) {
      // To a map, self would be a key like any other.
      Object value = path.rest.key.equals("self") && path.rest.rest == null
          ? element
          : StandIn.unwrap(path.rest.valueFor(runtime, element));
      if (value != null) {
        values.add(value);
      }
    }
    return values;
  }

  private static List<Object> nestedValues(
      ObjcRuntime runtime, List<@Nullable Object> elements, KeyPath path) {
    List<Object> flat = new ArrayList<>();
    for (Object inner : values(runtime, elements, path)) {
      if (!Elements.isCollection(inner)) {
        throw new ClassCastException(
            path + " needs collections, but found an instance of " + runtime.classOf(inner));
      }
      for (Object value : Elements.of(runtime, inner)) {
        if (value != null) {
          flat.add(value);
        }
      }
    }
    return flat;
  }

  private static @Nullable Double average(Number sum, int count) {
    return count == 0 ? null : sum.doubleValue() / count;
  }

  /** The first value that no other lies beyond, in the direction of {@code sign}. */
  private static @Nullable Object extreme(
      ObjcRuntime runtime, List<Object> values, KeyPath path, int sign) {
    Object best = null;
    for (Object value : values) {
      if (best == null || Integer.signum(compare(runtime, value, best, path)) == sign) {
        best = value;
      }
    }
    return best;
  }

  @SuppressWarnings("unchecked") // A wrong type is for compareTo to report.
  private static int compare(ObjcRuntime runtime, Object one, Object other, KeyPath path) {
    if (KeyNumbers.isNumber(one) && KeyNumbers.isNumber(other)) {
      return KeyNumbers.compare(one, other);
    } else if (!(one instanceof DynObject) && one instanceof Comparable) {
      return JavaObjects.allowing(runtime, (Comparable<Object>) one, "compareTo")
          .compareTo(other);
    } else if (runtime.send(one, "compare:", other) instanceof Number order) {
      return (int) Math.signum(order.doubleValue());
    }
    throw new ClassCastException(
        path + " needs a number from -[" + runtime.classOf(one) + " compare:]");
  }

  /** The first of each group of equal values, by {@code hash} and {@code isEqual:}, and no nil. */
  static List<Object> distinct(ObjcRuntime runtime, List<? extends @Nullable Object> values) {
    List<Object> distinct = new ArrayList<>();
    Map<Object, List<Object>> byHash = new HashMap<>();
    for (Object value : values) {
      if (value != null) {
        List<Object> alike =
            byHash.computeIfAbsent(hash(runtime, value), hash -> new ArrayList<>(1));
        if (alike.stream().noneMatch(known -> isEqual(runtime, known, value))) {
          alike.add(value);
          distinct.add(value);
        }
      }
    }
    return distinct;
  }

  private static long hash(ObjcRuntime runtime, Object value) {
    if (!(StandIn.unwrap(value) instanceof DynObject object)) {
      return ObjectMethods.hashOf(runtime, value);
    } else if (object.send(ObjectMethods.HASH) instanceof Number hash) {
      return hash.longValue();
    }
    throw new ClassCastException("-[" + object.dynClass() + " hash] must answer a number");
  }

  private static boolean isEqual(ObjcRuntime runtime, Object one, Object other) {
    return StandIn.unwrap(one) instanceof DynObject object
        ? Boolean.TRUE.equals(object.send(ObjectMethods.IS_EQUAL, other))
        : ObjectMethods.areEqual(runtime, one, other);
  }
}
