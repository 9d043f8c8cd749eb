package dev.msgsend.codegen;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Executable;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * Chooses among overloads by the arguments' static types. Java's three rounds come first. Two more
 * admit arguments that need a check at run time, but then only one overload may fit: picking the
 * most specific would be a guess.
 */
final class Overloads {
  /** The chosen member, and whether the trailing arguments go into its varargs array. */
  record Match(Executable member, boolean collects) {}

  private record Round(BiPredicate<Node, Class<?>> fits, boolean collects, boolean certain) {}

  private static final List<Round> ROUNDS = List.of(
      new Round(
          (n, to) -> n.isNil() ? !to.isPrimitive() : Conversions.widens(n.type, to), false, true),
      new Round(Conversions::isAssignable, false, true),
      new Round(Conversions::isAssignable, true, true),
      new Round(Conversions::isImplicit, false, false),
      new Round(Conversions::isImplicit, true, false));

  private Overloads() {}

  static Match choose(
      Recorder recorder, String what, List<Executable> members, List<Node> arguments) {
    if (members.isEmpty()) {
      throw recorder.error("found no " + what + "; " + JavaMembers.ADVICE);
    }
    int count = arguments.size();
    for (Round round : ROUNDS) {
      List<Executable> fitting = members.stream()
          .filter(m -> round.collects
              ? m.isVarArgs() && count >= m.getParameterCount() - 1
              : count == m.getParameterCount())
          .filter(m -> IntStream.range(0, count)
              .allMatch(i -> round.fits.test(arguments.get(i), parameter(m, i, round))))
          .toList();
      List<Executable> best = fitting.stream()
          .filter(m ->
              !round.certain || fitting.stream().allMatch(o -> isAsSpecific(m, o, count, round)))
          .toList();
      if (best.size() == 1) {
        return new Match(best.get(0), round.collects);
      }
      if (!fitting.isEmpty()) {
        throw recorder.error("the " + what + " is ambiguous for " + describe(arguments)
            + "; cast the arguments to one of " + list(fitting));
      }
    }
    throw recorder.error(
        "the " + what + " takes " + list(members) + " but is given " + describe(arguments));
  }

  private static boolean isAsSpecific(Executable a, Executable b, int count, Round round) {
    return IntStream.range(0, round.collects ? count + 1 : count)
        .allMatch(i -> Conversions.widens(parameter(a, i, round), parameter(b, i, round)));
  }

  private static Class<?> parameter(Executable member, int index, Round round) {
    Class<?>[] types = member.getParameterTypes();
    int last = types.length - 1;
    return round.collects && index >= last ? types[last].getComponentType() : types[index];
  }

  private static String describe(List<Node> arguments) {
    return arguments.stream().map(Recorder::describe).collect(joining(", ", "(", ")"));
  }

  private static String list(List<Executable> members) {
    return members.stream()
        .map(m -> Arrays.stream(m.getParameterTypes())
            .map(Class::getSimpleName)
            .collect(joining(", ", "(", ")")))
        .sorted()
        .collect(joining(" or "));
  }
}
