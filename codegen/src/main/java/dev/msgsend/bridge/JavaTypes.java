package dev.msgsend.bridge;

import dev.msgsend.DynObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDefinition;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.scaffold.MethodGraph;

/** What the bridge needs to know about the Java types that it is given. */
final class JavaTypes {
  // The value is of the JDK's classes and the key's own, so it pins neither a runtime nor us.
  private static final ClassValue<Optional<Method>> FUNCTIONAL = new ClassValue<>() {
    @Override
    protected Optional<Method> computeValue(Class<?> type) {
      List<Method> open = methods(type).stream()
          .filter(method -> isAbstract(method) && !isOfObject(method))
          .toList();
      return open.size() == 1 ? Optional.of(open.get(0)) : Optional.empty();
    }
  };

  private JavaTypes() {}

  /** The one abstract method of a functional interface. */
  static Optional<Method> functionalMethod(Class<?> type) {
    return isImplementable(type) ? FUNCTIONAL.get(type) : Optional.empty();
  }

  /** The instance methods, declared or inherited, without those overridden and without bridges. */
  static List<Method> methods(Class<?> type) {
    TypeDescription described = TypeDescription.ForLoadedType.of(type);
    return MethodGraph.Compiler.DEFAULT
        .compile((TypeDefinition) described, described)
        .listNodes()
        .stream()
        .map(node -> reflect(node.getRepresentative()))
        .toList();
  }

  static Method reflect(MethodDescription method) {
    return ((MethodDescription.ForLoadedMethod) method.asDefined()).getLoadedMethod();
  }

  static boolean isAbstract(Method method) {
    return Modifier.isAbstract(method.getModifiers());
  }

  /** Whether it is {@code equals}, {@code hashCode} or {@code toString}, wherever declared. */
  static boolean isOfObject(Method method) {
    return switch (method.getName()) {
      case "equals" -> List.of(method.getParameterTypes()).equals(List.of(Object.class));
      case "hashCode", "toString" -> method.getParameterCount() == 0;
      default -> false;
    };
  }

  /** Whether a subclass in another package can use a member with these modifiers. */
  static boolean isInherited(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }

  static boolean isImplementable(Class<?> type) {
    return type.isInterface() && !type.isSealed();
  }

  static void checkInterface(Class<?> type) {
    if (!isImplementable(type)) {
      throw new IllegalArgumentException(
          type.getTypeName() + (type.isInterface() ? " is sealed" : " is not an interface"));
    }
  }

  static void checkExtensible(Class<?> type) {
    String problem = null;
    if (type.isInterface()) {
      problem = "it is an interface; use a view";
    } else if (Modifier.isFinal(type.getModifiers()) || type.isSealed()) {
      problem = "it is final or sealed";
    } else if (type == Enum.class || type == Record.class) {
      problem = "only the Java compiler may";
    } else if (DynObject.class.isAssignableFrom(type)) {
      problem = "it is the JVM class of dynamic objects";
    } else if (constructors(type).isEmpty()) {
      problem = "it has no public or protected constructor";
    }
    if (problem != null) {
      throw new IllegalArgumentException("cannot extend " + type.getTypeName() + ": " + problem);
    }
  }

  static List<Constructor<?>> constructors(Class<?> type) {
    return Arrays.stream(type.getDeclaredConstructors())
        .filter(constructor -> isInherited(constructor.getModifiers()))
        .toList();
  }
}
