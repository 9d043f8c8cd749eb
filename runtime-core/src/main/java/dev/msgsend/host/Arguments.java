package dev.msgsend.host;

import dev.msgsend.DynObject;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The arguments of one call, typed as Java source would have them. The receiver is left out. */
final class Arguments {
  /** What Java would receive for each, were the parameter an {@code Object}. */
  final List<@Nullable Object> seen = new ArrayList<>();

  /** A primitive type where the site has one, {@code Object} for nil, or else the exact class. */
  final List<Class<?>> types = new ArrayList<>();

  private final List<@Nullable Object> given = new ArrayList<>();
  private final Marshal marshal;

  Arguments(MethodType call, @Nullable Object[] receiverAndArguments, Marshal marshal) {
    this.marshal = marshal;
    for (int i = 1; i < call.parameterCount(); i++) {
      Object value = marshal.seenByJava(receiverAndArguments[i]);
      Class<?> atSite = call.parameterType(i);
      given.add(receiverAndArguments[i]);
      seen.add(value);
      types.add(value == null || atSite.isPrimitive() ? atSite : value.getClass());
    }
  }

  /** Whether the member takes these arguments one for one, with no varargs array to be made. */
  boolean fitDirectly(Member member, Phase phase) {
    return fit(member.parameters(), phase);
  }

  boolean fitAsVarArgs(Member member, Phase phase) {
    return member.isVarArgs() && fit(member.spreadOver(types.size()), phase);
  }

  /** Whether the last argument is the varargs array itself. */
  boolean endWithArrayOf(Member member) {
    int last = types.size() - 1;
    return member.parameters().size() == types.size()
        && fits(last, member.parameters().get(last), Phase.STRICT);
  }

  /** Whether some argument of class {@code from} is a dynamic object that converts. */
  boolean convertsDynamic(Class<?> from, Class<?> to) {
    return IntStream.range(0, types.size())
        .anyMatch(i -> types.get(i) == from && marshal.converts(given.get(i), to));
  }

  private boolean fit(List<Class<?>> parameters, Phase phase) {
    return parameters.size() == types.size()
        && IntStream.range(0, types.size()).allMatch(i -> fits(i, parameters.get(i), phase));
  }

  private boolean fits(int index, Class<?> parameter, Phase phase) {
    if (seen.get(index) == null) {
      return !parameter.isPrimitive();
    }
    return phase.converts(types.get(index), parameter)
        || (phase == Phase.LENIENT && marshal.converts(given.get(index), parameter));
  }

  /** Such as {@code (Integer, nil)}. */
  @Override
  public String toString() {
    return IntStream.range(0, types.size())
        .mapToObj(i -> given.get(i) instanceof DynObject object
            ? object.dynClass().toString()
            : given.get(i) == null ? "nil" : types.get(i).getSimpleName())
        .collect(Collectors.joining(", ", "(", ")"));
  }
}
