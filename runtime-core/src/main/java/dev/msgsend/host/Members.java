package dev.msgsend.host;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The public members of one class, on its instance side or its static side, by selector. */
final class Members {
  private final Class<?> type;
  private final boolean isStatic;

  /** The public types through which other modules see this one. */
  private final List<Class<?>> faces;

  Members(Class<?> type, boolean isStatic) {
    this.type = type;
    this.isStatic = isStatic;
    this.faces =
        faces(type).filter(face -> !isStatic || face == type).distinct().toList();
  }

  /** The overloads that a send of {@code selector} with {@code count} arguments may mean. */
  List<Member> find(String selector, int count) {
    String head = selector.split(":", 2)[0];
    int open = head.indexOf('(');
    if (open > 0 && head.endsWith(")")) {
      String list =
          head.substring(open + 1, head.length() - 1).replace(" ", "").replace("...", "[]");
      List<String> names = list.isEmpty() ? List.of() : List.of(list.split(",", -1));
      return named(head.substring(0, open), count).stream()
          .filter(member -> member.hasParameters(names))
          .toList();
    }
    return head.isEmpty() ? List.of() : named(head, count);
  }

  /**
   * Properties are mapped here and not by Dynalink, which does not tell what member stands behind
   * one: the predicate must hear of {@code getClass} when the program says {@code class}.
   */
  private List<Member> named(String name, int count) {
    List<Member> found = new ArrayList<>();
    if (isStatic && name.equals(Member.CONSTRUCTOR)) {
      found.addAll(constructors());
    } else if (isStatic && name.equals("class")) {
      found.add(builtIn(name, withReceiver(MethodHandles.constant(Class.class, type))));
    } else {
      found.addAll(methods(name));
      found.addAll(arrayMembers(name));
    }
    found.removeIf(member -> !member.accepts(count));
    if (!found.isEmpty() || count > 1) {
      return found;
    }
    String stem = Character.toUpperCase(name.charAt(0)) + name.substring(1);
    for (String prefix : count == 0 ? List.of("get", "is") : List.of("set")) {
      List<Member> accessors = methods(prefix + stem).stream()
          .filter(member -> member.parameters().size() == count)
          .toList();
      if (!accessors.isEmpty()) {
        return accessors;
      }
    }
    return field(name, count == 1);
  }

  private List<Member> methods(String name) {
    Map<List<Class<?>>, Member> byParameters = new LinkedHashMap<>();
    for (Class<?> face : faces) {
      List<Method> overloads = Arrays.stream(face.getMethods())
          .filter(method -> method.getName().equals(name) && isOnThisSide(method.getModifiers()))
          .sorted(Comparator.comparing(Method::isBridge))
          .toList();
      for (Method method : overloads) {
        Set<Class<?>> owners = byParameters
            .computeIfAbsent(List.of(method.getParameterTypes()), unused -> member(face, method))
            .owners();
        owners.addAll(owners(face, method.getDeclaringClass()));
        if (method.isBridge()) {
          // A bridge may lead to a method that another class declares.
          overloads.stream()
              .filter(other -> other.getParameterCount() == method.getParameterCount())
              .forEach(other -> owners.addAll(owners(face, other.getDeclaringClass())));
        }
      }
    }
    return List.copyOf(byParameters.values());
  }

  private Member member(Class<?> face, Method method) {
    String name = method.getName();
    MethodType signature = methodType(method.getReturnType(), method.getParameterTypes());
    return new Member(
        name,
        signature.parameterList(),
        isVarArgs(method),
        new LinkedHashSet<>(),
        method.getDeclaringClass(),
        lookup -> isStatic
            ? withReceiver(lookup.findStatic(face, name, signature))
            : lookup.findVirtual(face, name, signature));
  }

  /** The bridge by which a public class inherits from one that is not public lacks the flag. */
  private static boolean isVarArgs(Method method) {
    Class<?> superclass = method.getDeclaringClass().getSuperclass();
    if (!method.isBridge() || superclass == null) {
      return method.isVarArgs();
    }
    return Arrays.stream(superclass.getMethods())
        .anyMatch(inherited -> inherited.getName().equals(method.getName())
            && Arrays.equals(inherited.getParameterTypes(), method.getParameterTypes())
            && isVarArgs(inherited));
  }

  private List<Member> constructors() {
    if (type.isArray()) {
      return List.of(
          builtIn(Member.CONSTRUCTOR, withReceiver(MethodHandles.arrayConstructor(type))));
    }
    List<Member> all = new ArrayList<>();
    if (isPublic(type) && !Modifier.isAbstract(type.getModifiers())) {
      for (Constructor<?> constructor : type.getConstructors()) {
        all.add(new Member(
            Member.CONSTRUCTOR,
            List.of(constructor.getParameterTypes()),
            constructor.isVarArgs(),
            Set.of(type),
            type,
            lookup -> withReceiver(lookup.unreflectConstructor(constructor))));
      }
    }
    return all;
  }

  private List<Member> arrayMembers(String name) {
    if (isStatic || !type.isArray()) {
      return List.of();
    }
    return switch (name) {
      case "length" -> List.of(builtIn(name, MethodHandles.arrayLength(type)));
      case "get" -> List.of(builtIn(name, MethodHandles.arrayElementGetter(type)));
      case "set" -> List.of(builtIn(name, MethodHandles.arrayElementSetter(type)));
      default -> List.of();
    };
  }

  private Member builtIn(String name, MethodHandle handle) {
    List<Class<?>> parameters = handle.type().dropParameterTypes(0, 1).parameterList();
    return new Member(name, parameters, false, Set.of(type), type, lookup -> handle);
  }

  private List<Member> field(String name, boolean writing) {
    for (Class<?> face : faces) {
      for (Field field : face.getFields()) {
        if (field.getName().equals(name) && isOnThisSide(field.getModifiers())) {
          boolean refused = writing && Modifier.isFinal(field.getModifiers());
          return refused ? List.of() : List.of(member(face, field, writing));
        }
      }
    }
    return List.of();
  }

  private Member member(Class<?> face, Field field, boolean writing) {
    String name = field.getName();
    Class<?> held = field.getType();
    Member.Finder reader = lookup -> isStatic
        ? withReceiver(lookup.findStaticGetter(face, name, held))
        : lookup.findGetter(face, name, held);
    Member.Finder writer = lookup -> isStatic
        ? withReceiver(lookup.findStaticSetter(face, name, held))
        : lookup.findSetter(face, name, held);
    Class<?> declarer = field.getDeclaringClass();
    List<Class<?>> parameters = writing ? List.of(held) : List.of();
    return new Member(
        name, parameters, false, owners(face, declarer), declarer, writing ? writer : reader);
  }

  private boolean isOnThisSide(int modifiers) {
    return Modifier.isStatic(modifiers) == isStatic;
  }

  private static MethodHandle withReceiver(MethodHandle handle) {
    return dropArguments(handle, 0, Object.class);
  }

  private static Set<Class<?>> owners(Class<?> face, Class<?> declarer) {
    return new LinkedHashSet<>(isPublic(declarer) ? List.of(face, declarer) : List.of(face));
  }

  private static Stream<Class<?>> faces(Class<?> type) {
    if (isPublic(type)) {
      return Stream.of(type);
    }
    return Stream.<Class<?>>concat(
            Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()))
        .flatMap(Members::faces);
  }

  /** Whether source code in another module could name the type. */
  private static boolean isPublic(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        && !type.isHidden()
        && !Proxy.isProxyClass(type)
        && type.getModule().isExported(type.getPackageName());
  }
}
