package dev.msgsend.codegen;

import dev.msgsend.codegen.Node.Constant;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.List;

/** Which types convert to which. The rules are those of Java's casts. */
final class Conversions {
  private static final List<Class<?>> WIDENING =
      List.of(byte.class, short.class, int.class, long.class, float.class, double.class);

  private Conversions() {}

  static Class<?> wrap(Class<?> type) {
    return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
  }

  static Class<?> unwrap(Class<?> type) {
    boolean candidate = type.getClassLoader() == null && type != Void.class && !type.isPrimitive();
    return candidate ? MethodType.methodType(type).unwrap().returnType() : type;
  }

  static int slots(Class<?> type) {
    return type == long.class || type == double.class ? 2 : 1;
  }

  static boolean isNumeric(Class<?> type) {
    return type == char.class || WIDENING.contains(type);
  }

  /** Subtyping, counting a narrower number as a subtype of a wider one. */
  static boolean widens(Class<?> from, Class<?> to) {
    if (to.isAssignableFrom(from)) {
      return true;
    }
    int rank = from == char.class ? WIDENING.indexOf(short.class) : WIDENING.indexOf(from);
    return rank >= 0 && WIDENING.indexOf(to) > rank;
  }

  /** Whether Java would convert without a cast. */
  static boolean isAssignable(Node node, Class<?> to) {
    if (node.isNil()) {
      return !to.isPrimitive();
    }
    return widens(to.isPrimitive() ? unwrap(node.type) : wrap(node.type), to);
  }

  /** Whether the value may be of the right type: what is not certain is checked at run time. */
  static boolean isImplicit(Node node, Class<?> to) {
    if (isAssignable(node, to)) {
      return true;
    }
    return !(node instanceof Constant) && !node.type.isPrimitive() && overlap(node.type, wrap(to));
  }

  /** Whether an explicit cast is allowed, which may also narrow a number. */
  static boolean isCastable(Node node, Class<?> to) {
    return isImplicit(node, to) || (isNumeric(unwrap(node.type)) && isNumeric(to));
  }

  static boolean mayThrow(Node node, Class<?> to) {
    if (node instanceof Constant || node.type.isPrimitive()) {
      return false;
    }
    return !to.isAssignableFrom(node.type);
  }

  /** Whether one object could be an instance of both reference types. */
  static boolean overlap(Class<?> a, Class<?> b) {
    if (a.isAssignableFrom(b) || b.isAssignableFrom(a)) {
      return true;
    }
    if (a.isArray() && b.isArray()) {
      return overlap(a.getComponentType(), b.getComponentType());
    }
    return (a.isInterface() && !Modifier.isFinal(b.getModifiers()))
        || (b.isInterface() && !Modifier.isFinal(a.getModifiers()));
  }

  /** The type of a value that may be any of these: their own if they agree, otherwise Object. */
  static Class<?> common(List<Node> nodes) {
    List<Class<?>> types = nodes.stream()
        .filter(n -> !n.isNil())
        .<Class<?>>map(n -> n.type)
        .distinct()
        .toList();
    if (types.size() != 1) {
      return Object.class;
    }
    Class<?> only = types.get(0);
    return only.isPrimitive() && nodes.stream().anyMatch(Node::isNil) ? Object.class : only;
  }

  /** Converts a boxed number or character as a cast to the primitive type would. */
  static Object convertConstant(Object value, Class<?> to) {
    if (to == boolean.class) {
      return value;
    }
    Number number = value instanceof Character c ? Integer.valueOf(c) : (Number) value;
    return switch (to.getName()) {
      case "byte" -> Byte.valueOf(number.byteValue());
      case "short" -> Short.valueOf(number.shortValue());
      case "char" -> Character.valueOf((char) number.intValue());
      case "int" -> Integer.valueOf(number.intValue());
      case "long" -> Long.valueOf(number.longValue());
      case "float" -> Float.valueOf(number.floatValue());
      default -> Double.valueOf(number.doubleValue());
    };
  }
}
