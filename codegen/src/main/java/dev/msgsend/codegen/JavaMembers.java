package dev.msgsend.codegen;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the Java members that generated code may call: public ones, and those a lookup opens. */
record JavaMembers(Lookup access) {
  static final String ADVICE =
      "it must be public in a public class, or be opened with access(Lookup)";

  /** The methods of that name, each as its most specific accessible declaration. */
  List<Executable> methods(Class<?> owner, String name, boolean isStatic) {
    Map<List<Class<?>>, Method> found = new LinkedHashMap<>();
    for (Class<?> type : supertypes(owner)) {
      if (isStatic && type.isInterface() && type != owner) {
        continue;
      }
      for (Method method : type.getDeclaredMethods()) {
        if (method.getName().equals(name)
            && Modifier.isStatic(method.getModifiers()) == isStatic
            && isAccessible(method)) {
          found.merge(List.of(method.getParameterTypes()), method, JavaMembers::moreSpecific);
        }
      }
    }
    return List.copyOf(found.values());
  }

  List<Executable> constructors(Class<?> type) {
    return Arrays.<Executable>stream(type.getDeclaredConstructors())
        .filter(this::isAccessible)
        .toList();
  }

  /** A handle for a member that this object found. */
  MethodHandle handle(Executable member) {
    try {
      return unreflect(isPublic(member) ? MethodHandles.publicLookup() : access, member);
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException("cannot call " + member + ": " + e.getMessage(), e);
    }
  }

  private boolean isAccessible(Executable member) {
    if (isPublic(member)) {
      return true;
    }
    try {
      unreflect(access, member);
      return true;
    } catch (IllegalAccessException e) {
      return false;
    }
  }

  private static boolean isPublic(Executable member) {
    return Modifier.isPublic(member.getModifiers())
        && CodeLoader.isPublic(member.getDeclaringClass());
  }

  private static MethodHandle unreflect(Lookup lookup, Executable member)
      throws IllegalAccessException {
    return member instanceof Method method
        ? lookup.unreflect(method)
        : lookup.unreflectConstructor((Constructor<?>) member);
  }

  /** Of two methods with the same parameters, a bridge has the wider result. */
  private static Method moreSpecific(Method first, Method later) {
    return first.getReturnType().isAssignableFrom(later.getReturnType())
            && first.getReturnType() != later.getReturnType()
        ? later
        : first;
  }

  private static Set<Class<?>> supertypes(Class<?> owner) {
    Set<Class<?>> all = new LinkedHashSet<>();
    Deque<Class<?>> queue = new ArrayDeque<>(List.of(owner));
    while (!queue.isEmpty()) {
      Class<?> type = queue.remove();
      if (all.add(type)) {
        queue.add(type.getSuperclass() == null ? Object.class : type.getSuperclass());
        queue.addAll(List.of(type.getInterfaces()));
      }
    }
    return all;
  }
}
