package dev.msgsend.host;

import dev.msgsend.Selector;
import dev.msgsend.internal.Accessors;
import dev.msgsend.internal.Types;
import dev.msgsend.java.Declaration;
import dev.msgsend.java.Member;
import dev.msgsend.java.MemberName;
import dev.msgsend.java.Members;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import jdk.dynalink.beans.StaticClass;
import org.jspecify.annotations.Nullable;

/** The instance side or the static side of a Java class: its public members, by selector. */
record Side(Class<?> type, boolean isStatic) {
  static Side of(Object receiver) {
    return receiver instanceof StaticClass statics
        ? new Side(statics.getRepresentedClass(), true)
        : new Side(receiver.getClass(), false);
  }

  /** The overloads that a send of {@code selector} with {@code count} arguments may mean. */
  List<Member> find(Selector selector, int count) {
    List<Member> found = find(selector.name(), count);
    int named = selector.arity().orElse(count);
    // Any other member for the count is another method than the selector names, such as a setter.
    return count == named
        ? found
        : found.stream()
            .filter(member -> named > 0 && member.isVarArgs() && member.accepts(named))
            .toList();
  }

  /** The same for a selector that leaves the count free. */
  List<Member> find(String selector, int count) {
    MemberName wanted = MemberName.in(selector);
    return wanted.name().isEmpty() ? List.of() : wanted.select(named(wanted.name(), count));
  }

  private List<Member> named(String name, int count) {
    List<Member> found = callable(name);
    found.removeIf(member -> !member.accepts(count));
    if (!found.isEmpty() || count > 1) {
      return found;
    }
    String stem = Accessors.capitalize(name);
    for (String prefix : count == 0 ? List.of("get", "is") : List.of("set")) {
      List<Member> accessors = methods(prefix + stem);
      accessors.removeIf(member -> member.type().parameterCount() != count);
      if (!accessors.isEmpty()) {
        return accessors;
      }
    }
    Member field = field(name, count == 1);
    return field == null || (count == 1 && field.declaration().isFinal())
        ? List.of()
        : List.of(field);
  }

  /** The methods or constructors with this name, whatever they take. The list may be changed. */
  List<Member> callable(String name) {
    List<Member> found = methods(name);
    if (isStatic && name.equals("new")) {
      found.addAll(constructors());
    } else if (isStatic && name.equals("class")) {
      found.add(Member.builtIn(type, name, true, MethodHandles.constant(Class.class, type)));
    } else if (!isStatic && type.isArray()) {
      switch (name) {
        case "length" ->
          found.add(Member.builtIn(type, name, false, MethodHandles.arrayLength(type)));
        case "get" ->
          found.add(Member.builtIn(type, name, false, MethodHandles.arrayElementGetter(type)));
        case "set" ->
          found.add(Member.builtIn(type, name, false, MethodHandles.arrayElementSetter(type)));
        default -> {}
      }
    }
    return found;
  }

  @Nullable
  Member field(String name, boolean writing) {
    return Members.of(type).field(name, isStatic, writing, MethodHandles.publicLookup());
  }

  private List<Member> methods(String name) {
    return new ArrayList<>(Members.of(type).methods(name, isStatic, MethodHandles.publicLookup()));
  }

  private List<Member> constructors() {
    if (type.isArray()) {
      return List.of(Member.builtIn(type, "new", true, MethodHandles.arrayConstructor(type)));
    }
    return Modifier.isAbstract(type.getModifiers())
        ? List.of()
        : Members.of(type).constructors(MethodHandles.publicLookup());
  }

  /**
   * The classes that the access predicate must accept a member for: each public face of this type
   * that has it, and the public class that declares it there.
   */
  Set<Class<?>> owners(Member member) {
    Set<Class<?>> owners = new LinkedHashSet<>();
    if (member.kind() == Member.Kind.METHOD && !isStatic) {
      for (Class<?> face : Members.of(type).faces()) {
        for (Member same : new Side(face, false).methods(member.name())) {
          if (same.type().parameterList().equals(member.type().parameterList())) {
            addOwners(owners, same);
          }
        }
      }
    }
    addOwners(owners, member);
    return owners;
  }

  private static void addOwners(Set<Class<?>> owners, Member member) {
    owners.add(member.owner());
    Class<?> declarer = member.declaration().declarer();
    if (Types.isPublic(declarer)) {
      owners.add(declarer);
      return;
    }
    // The first public class to inherit it has a bridge, and counts as declaring it.
    for (Declaration each : member.declarations()) {
      if (each.isBridge() && each.type().equals(member.type()) && Types.isPublic(each.declarer())) {
        owners.add(each.declarer());
      }
    }
  }

  /** Such as {@code -[java.lang.String charAt:]}. */
  String describe(String selector) {
    return (isStatic ? "+[" : "-[") + type.getTypeName() + " " + selector + "]";
  }
}
