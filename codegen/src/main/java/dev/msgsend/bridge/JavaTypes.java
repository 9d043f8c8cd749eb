package dev.msgsend.bridge;

import dev.msgsend.DynObject;
import dev.msgsend.java.Member;
import dev.msgsend.java.Members;
import java.lang.reflect.Modifier;
import java.util.List;

/** What the bridge needs to know about the Java types that it is given. */
final class JavaTypes {
  private JavaTypes() {}

  /** Whether the code that runs for a method is that of {@code Object}. */
  static boolean isObjects(Member method) {
    return method.declaration().declarer() == Object.class;
  }

  static boolean isClone(Member method) {
    return method.name().equals("clone")
        && method.type().parameterCount() == 0
        && !method.result().isPrimitive();
  }

  static boolean isWriteReplace(Member method) {
    return method.name().equals("writeReplace") && method.type().parameterCount() == 0;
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

  /** Those that a subclass can call. */
  static List<Member> constructors(Class<?> type) {
    return Members.of(type).constructors().stream().filter(Members::isInherited).toList();
  }
}
