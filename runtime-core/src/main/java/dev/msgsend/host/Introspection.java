package dev.msgsend.host;

import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.internal.BoundedCache;
import dev.msgsend.internal.TypeCache;
import dev.msgsend.internal.Types;
import dev.msgsend.java.Member;
import dev.msgsend.java.MemberName;
import dev.msgsend.marshal.Marshal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Tells what a send to Java would reach, without making it. It speaks only of allowed members. Its
 * answers cannot go stale: new access rules come with a new object.
 */
final class Introspection {
  private final Access access;
  private final TypeCache<BoundedCache<List<Object>, Optional<Signature>>> answers;

  Introspection(ClassLoader loader, Access access) {
    this.access = access;
    this.answers = new TypeCache<>(loader);
  }

  Optional<Signature> signature(Side side, Selector selector, int count) {
    BoundedCache<List<Object>, Optional<Signature>> known = answers.get(side.type());
    if (known == null) {
      known = answers.keep(side.type(), new BoundedCache<>());
    }
    List<Object> question = List.of(side.isStatic(), selector.name(), count);
    Optional<Signature> answer = known.get(question);
    if (answer == null) {
      List<Member> members = access.allowed(side, side.find(selector, count));
      answer = members.isEmpty() ? Optional.empty() : Optional.of(common(members, count));
      known.keep(question, answer);
    }
    return answer;
  }

  /** Whether a send of the selector, with any arguments that it can have, reaches a member. */
  boolean hasMember(Side side, Selector selector) {
    if (selector.arity().isPresent()) {
      return signature(side, selector, selector.arity().getAsInt()).isPresent();
    }
    return !access
            .allowed(side, side.callable(MemberName.in(selector.name()).name()))
            .isEmpty()
        || signature(side, selector, 0).isPresent()
        || signature(side, selector, 1).isPresent();
  }

  /**
   * Whoever forwards a call converts its values to this signature first. So it has {@code Object}
   * wherever that could change the overload, or lose a conversion that only a send to Java makes.
   */
  private static Signature common(List<Member> members, int count) {
    Member first = members.get(0);
    boolean settled = members.size() == 1 && !first.isVarArgs();
    Class<?>[] parameters = new Class<?>[count];
    for (int i = 0; i < count; i++) {
      Class<?> type = settled ? first.type().parameterType(i) : Object.class;
      parameters[i] = type.isPrimitive() && type != float.class ? type : Object.class;
    }
    Class<?> result = first.result();
    boolean exact = !Marshal.isOpen(result)
        && Types.isPublic(result)
        && members.stream().allMatch(member -> member.result() == result);
    return Signature.of(exact ? result : Object.class, parameters);
  }

  /** Why a send with this many arguments missed, if Java has an allowed member of its name. */
  Optional<String> explainMiss(Side side, String selector, OptionalInt count) {
    String name = MemberName.in(selector).name();
    List<Member> others = access.allowed(side, side.callable(name));
    if (!others.isEmpty()) {
      boolean miscounted = count.isEmpty()
          ? selector.indexOf('(') < 0
          : others.stream().noneMatch(member -> member.accepts(count.getAsInt()));
      return Optional.of(
          (miscounted ? "wrong argument count for " : "there is ") + Marshal.list(others));
    }
    Member field = side.field(name, false);
    if (field != null
        && count.orElse(1) == 1
        && field.declaration().isFinal()
        && access.refusal(side, field).isEmpty()) {
      return Optional.of("the field " + name + " is final");
    }
    boolean readable = !access.allowed(side, side.find(name, 0)).isEmpty();
    boolean writable = !access.allowed(side, side.find(name, 1)).isEmpty();
    if (readable && !writable && count.orElse(1) == 1) {
      return Optional.of("the property " + name + " has no setter");
    }
    return readable || writable
        ? Optional.of("wrong argument count for the property " + name)
        : Optional.empty();
  }
}
