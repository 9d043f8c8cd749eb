package dev.msgsend.host;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import jdk.dynalink.beans.StaticClass;

/** Finds the overload for one call by putting Java's phases to Dynalink in turn. */
final class Overloads {
  private Overloads() {}

  /**
   * The member that Java would call, or else the one that a lenient conversion reaches.
   *
   * @throws IllegalArgumentException if there is none, or no best one
   */
  static Member choose(String send, Object receiver, List<Member> members, Arguments arguments) {
    for (Phase phase : Phase.values()) {
      List<Member> fitting = filter(members, member -> arguments.fitDirectly(member, phase));
      if (fitting.isEmpty() && phase != Phase.STRICT) {
        fitting = filter(members, member -> arguments.fitAsVarArgs(member, phase));
      }
      if (fitting.size() == 1) {
        return fitting.get(0);
      } else if (!fitting.isEmpty()) {
        List<Member> rivals = fitting;
        return best(receiver, rivals, arguments, phase)
            .orElseThrow(() -> new IllegalArgumentException(send + " is ambiguous for " + arguments
                + "; name one of " + list(rivals) + " in the selector"));
      }
    }
    throw new IllegalArgumentException(
        send + " cannot take " + arguments + "; there is " + list(members));
  }

  private static Optional<Member> best(
      Object receiver, List<Member> rivals, Arguments arguments, Phase phase) {
    Member first = rivals.get(0);
    // Dynalink knows a static method only in the class that declares it.
    Object holder =
        receiver instanceof StaticClass ? StaticClass.forClass(first.declarer()) : receiver;
    // Its second look sees boxed values, which the strict phase would not pass as primitives.
    boolean unboxed = arguments.types.stream().anyMatch(Class::isPrimitive);
    return new DynalinkChoice(arguments, unboxed && phase == Phase.STRICT ? Phase.LOOSE : phase)
        .choose(holder, first.name())
        .flatMap(parameters -> rivals.stream()
            .filter(member -> member.parameters().equals(parameters))
            .findFirst());
  }

  private static List<Member> filter(List<Member> members, Predicate<Member> test) {
    return members.stream().filter(test).toList();
  }

  private static String list(List<Member> members) {
    return members.stream().map(Member::toString).sorted().collect(Collectors.joining(", "));
  }
}
