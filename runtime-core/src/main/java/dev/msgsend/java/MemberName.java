package dev.msgsend.java;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a selector names a member: by its text up to the first colon, such as {@code remove} or
 * {@code remove(int)}.
 *
 * @param types the simple or qualified names of the parameter types, if it gives them
 */
public record MemberName(String name, @Nullable List<String> types) {
  public static MemberName in(String selector) {
    int colon = selector.indexOf(':');
    String head = colon < 0 ? selector : selector.substring(0, colon);
    int open = head.indexOf('(');
    if (open <= 0 || !head.endsWith(")")) {
      return new MemberName(head, null);
    }
    String list = head.substring(open + 1, head.length() - 1).replace(" ", "").replace("...", "[]");
    return new MemberName(
        head.substring(0, open), list.isEmpty() ? List.of() : List.of(list.split(",", -1)));
  }

  /** Those of the overloads that it means. */
  public List<Member> select(List<Member> overloads) {
    if (types == null) {
      return overloads;
    }
    List<Member> exact = overloads.stream()
        .filter(member -> areNamed(member.type().parameterList(), types))
        .toList();
    return exact.isEmpty()
        ? overloads.stream().filter(member -> isAlsoNamed(member, types)).toList()
        : exact;
  }

  /** A generic method also goes by its source types, and by those of the methods it overrides. */
  private static boolean isAlsoNamed(Member member, List<String> names) {
    return areNamed(member.sourceParameters(), names)
        || member.declarations().stream()
            .anyMatch(each -> areNamed(each.type().parameterList(), names));
  }

  private static boolean areNamed(List<Class<?>> types, List<String> names) {
    return names.size() == types.size()
        && IntStream.range(0, names.size()).allMatch(i -> isNamed(types.get(i), names.get(i)));
  }

  private static boolean isNamed(Class<?> type, String name) {
    return name.equals(type.getSimpleName())
        || name.equals(type.getCanonicalName())
        || name.equals(type.getTypeName());
  }
}
