package dev.msgsend.java;

import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.internal.TypeCache;
import dev.msgsend.internal.Types;
import dev.msgsend.java.Member.Kind;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The members of one type: what it declares and what it inherits, also from types that are not
 * public, less what is overridden or hidden and what a compiler made. Each list is worked out when
 * it is first asked for. Threads may race to do so, and get equal answers.
 */
public final class Members {
  private static final TypeCache<Members> CACHE = new TypeCache<>(Members.class.getClassLoader());

  private final Class<?> type;
  private final List<Class<?>> supertypes;
  private final Map<String, List<Member>> methods = new ConcurrentHashMap<>();
  private volatile @Nullable Map<String, List<Declaration>> declared;
  private volatile @Nullable List<Member> abstractMethods;

  private Members(Class<?> type) {
    this.type = type;
    this.supertypes = Inheritance.supertypes(type);
  }

  /** The members of a class, an interface or an array type. */
  public static Members of(Class<?> type) {
    Members known = CACHE.get(type);
    return known != null ? known : CACHE.keep(type, new Members(type));
  }

  /**
   * The type itself if it is public, or else its nearest public supertypes: those through which
   * other modules see it.
   */
  public List<Class<?>> faces() {
    if (Types.isPublic(type)) {
      return List.of(type);
    }
    List<Class<?>> above = new ArrayList<>(List.of(type.getInterfaces()));
    above.add(0, type.getSuperclass() == null ? Object.class : type.getSuperclass());
    List<Class<?>> faces = new ArrayList<>();
    for (Class<?> each : above) {
      List<Class<?>> more = new ArrayList<>(of(each).faces());
      more.removeAll(faces);
      faces.addAll(more);
    }
    return faces;
  }

  /** The static or the instance methods with this name that are public or that access opens. */
  public List<Member> methods(String name, boolean isStatic, Lookup access) {
    List<Member> found = new ArrayList<>();
    if (type.isArray() && !isStatic && name.equals("clone")) {
      found.add(arrayClone());
    } else if (Types.isPublic(type) || access != MethodHandles.publicLookup()) {
      addUsable(found, methods(name), isStatic, access);
    }
    for (Class<?> face : faces()) {
      if (face != type && !(isStatic && face.isInterface())) {
        addUsable(found, of(face).methods(name), isStatic, MethodHandles.publicLookup());
      }
    }
    return found;
  }

  /** The constructors that are public or that {@code access} opens. */
  public List<Member> constructors(Lookup access) {
    List<Member> found = new ArrayList<>();
    addUsable(found, constructors(), true, access);
    return found;
  }

  /** Every constructor, whatever its access. */
  public List<Member> constructors() {
    List<Member> all = new ArrayList<>();
    for (Declaration each : Declaration.in(type, Declaration.Kind.CONSTRUCTOR)) {
      all.add(new Member(Kind.CONSTRUCTOR, type, each.type(), List.of(each)));
    }
    return all;
  }

  /**
   * A read or a write of the nearest field with this name that is public or that {@code access}
   * opens. Whoever writes must check that it is not final.
   */
  public @Nullable Member field(String name, boolean isStatic, boolean writing, Lookup access) {
    List<Class<?>> owners = new ArrayList<>(faces());
    if (owners.get(0) != type && access != MethodHandles.publicLookup()) {
      owners.add(0, type);
    }
    for (Class<?> owner : owners) {
      for (Class<?> each : of(owner).supertypes) {
        for (Declaration field : Declaration.in(each, Declaration.Kind.FIELD)) {
          if (field.name().equals(name)) {
            Member read = new Member(Kind.READ, owner, field.type(), List.of(field));
            if (read.isStatic() == isStatic && isUsable(read, access)) {
              MethodType write = methodType(void.class, read.result());
              return writing ? new Member(Kind.WRITE, owner, write, List.of(field)) : read;
            }
          }
        }
      }
    }
    return null;
  }

  /** The public and protected instance methods, by name: those that a subtype inherits. */
  public List<Member> inheritedMethods() {
    Set<String> names = new TreeSet<>();
    for (Class<?> each : supertypes) {
      names.addAll(of(each).declared().keySet());
    }
    List<Member> all = new ArrayList<>();
    for (String name : names) {
      for (Member method : methods(name)) {
        if (!method.isStatic() && isInherited(method)) {
          all.add(method);
        }
      }
    }
    return all;
  }

  /** Whether a subclass in another package can use the member. */
  public static boolean isInherited(Member member) {
    return (member.modifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0;
  }

  /** The methods that a subtype must implement, which leaves out those that {@code Object} has. */
  public List<Member> abstractMethods() {
    List<Member> known = abstractMethods;
    if (known == null) {
      known = inheritedMethods().stream()
          .filter(method -> method.isAbstract() && !method.isOfObject())
          .toList();
      abstractMethods = known;
    }
    return known;
  }

  /** The one abstract method of a functional interface (JLS 9.8); null for any other type. */
  public @Nullable Member functionalMethod() {
    return type.isInterface() && !type.isSealed() && abstractMethods().size() == 1
        ? abstractMethods().get(0)
        : null;
  }

  /** Every method with this name, whatever its side and access. */
  public List<Member> methods(String name) {
    List<Member> known = methods.get(name);
    if (known == null) {
      List<Declaration> all = new ArrayList<>();
      for (Class<?> each : supertypes) {
        for (Declaration method : of(each).declared().getOrDefault(name, List.of())) {
          if (Inheritance.reaches(method, type)) {
            all.add(method);
          }
        }
      }
      known = Inheritance.merge(type, all);
      // Names that find nothing are not kept, since programs can make up any number of them.
      if (!known.isEmpty()) {
        methods.put(name, known);
      }
    }
    return known;
  }

  private Map<String, List<Declaration>> declared() {
    Map<String, List<Declaration>> known = declared;
    if (known == null) {
      known = new HashMap<>();
      for (Declaration method : Declaration.in(type, Declaration.Kind.METHOD)) {
        List<Declaration> named = known.get(method.name());
        if (named == null) {
          named = new ArrayList<>();
          known.put(method.name(), named);
        }
        named.add(method);
      }
      declared = known;
    }
    return known;
  }

  private static void addUsable(
      List<Member> found, List<Member> candidates, boolean isStatic, Lookup access) {
    for (Member member : candidates) {
      if (member.isStatic() == isStatic && isUsable(member, access)) {
        addUnlessKnown(found, member);
      }
    }
  }

  /** Two faces of a type may have the same method. The one with the narrower result stays. */
  private static void addUnlessKnown(List<Member> found, Member member) {
    for (int i = 0; i < found.size(); i++) {
      Member known = found.get(i);
      if (known.declaration().hasParametersOf(member.declaration())) {
        if (!member.result().isAssignableFrom(known.result())
            && known.result().isAssignableFrom(member.result())) {
          found.set(i, member);
        }
        return;
      }
    }
    found.add(member);
  }

  private static boolean isUsable(Member member, Lookup access) {
    if (member.isPublic() || access == MethodHandles.publicLookup()) {
      return member.isPublic();
    }
    try {
      member.find(access);
      return true;
    } catch (IllegalAccessException closed) {
      return false;
    }
  }

  /** An array's {@code clone} is public, and gives the array's own type (JLS 10.7). */
  private Member arrayClone() {
    Class<?> named = type.getComponentType().isPrimitive() ? type : Object[].class;
    try {
      MethodHandle clone =
          MethodHandles.publicLookup().findVirtual(named, "clone", methodType(Object.class));
      return Member.builtIn(type, "clone", false, clone.asType(methodType(type, type)));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot clone " + type.getTypeName(), e);
    }
  }
}
