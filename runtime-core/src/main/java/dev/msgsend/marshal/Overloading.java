package dev.msgsend.marshal;

import dev.msgsend.DynObject;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.internal.Loaders;
import dev.msgsend.java.Choice;
import dev.msgsend.java.Member;
import dev.msgsend.marshal.ArgumentSite.Position;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A call that may mean any of some members. The choice is made once for each shape of arguments,
 * and kept in an {@link ArgumentSite}. A member without overloads needs none: it is called as
 * directly as a dynamic method, and refuses its own arguments.
 *
 * @param send what errors call it
 * @param call its type, receiver first
 */
public record Overloading(Marshal marshal, String send, List<Member> members, MethodType call) {
  /**
   * A handle of the call's type, which runs what {@code code} gives for the member chosen. That is
   * the {@code preferred} one wherever the arguments fit it.
   */
  public MethodHandle link(@Nullable Member preferred, Function<Choice, MethodHandle> code) {
    Member first = members.get(0);
    if (members.size() == 1 && !first.isVarArgs() && first.accepts(call.parameterCount() - 1)) {
      return code.apply(new Choice(first, false, List.of()));
    }
    Function<@Nullable Object[], MethodHandle> linker = values -> {
      Choice same = preferred == null ? null : marshal.match(List.of(preferred), call, values);
      return code.apply(
          same != null && same.member() != null
              ? same
              : marshal.choose(send, members, call, values));
    };
    return new ArgumentSite(call, options(), positions(), values -> true, linker).dynamicInvoker();
  }

  private RuntimeOptions options() {
    return marshal.options;
  }

  private List<Position> positions() {
    List<Position> positions = new ArrayList<>();
    for (int i = 1; i < call.parameterCount(); i++) {
      if (!call.parameterType(i).isPrimitive()) {
        List<Class<?>> parameters = parametersAt(i - 1);
        positions.add(new Position(i, value -> key(value, parameters)));
      }
    }
    return positions;
  }

  /** Every type that the choice may test one argument against. */
  private List<Class<?>> parametersAt(int index) {
    Set<Class<?>> all = new LinkedHashSet<>();
    for (Member member : members) {
      for (List<Class<?>> types :
          List.of(member.type().parameterList(), member.sourceParameters())) {
        int last = types.size() - 1;
        if (index <= last) {
          all.add(types.get(index));
        }
        if (index >= last && member.isVarArgs()) {
          all.add(types.get(last).getComponentType());
        }
      }
    }
    return List.copyOf(all);
  }

  /**
   * The class of an argument, where that settles the choice and may be kept. Otherwise, how it
   * suits each of the parameter types. That pins no class loader, and as it is worked out for every
   * call, the choice follows an object that gains or loses methods.
   */
  private Object key(Object value, List<Class<?>> parameters) {
    if (!(value instanceof DynObject) && Loaders.sees(options().classLoader(), value.getClass())) {
      return value.getClass();
    }
    Object seen = marshal.seenByJava(value);
    char[] suits = new char[parameters.size()];
    int converting = 0;
    for (int i = 0; i < suits.length; i++) {
      boolean converts = marshal.converts(value, parameters.get(i));
      suits[i] = (char) ((parameters.get(i).isInstance(seen) ? 2 : 0) + (converts ? 1 : 0));
      converting += converts && parameters.get(i).isInterface() ? 1 : 0;
    }
    for (int i = 0; converting > 1 && i < suits.length; i++) {
      if (suits[i] % 2 == 1 && value instanceof DynObject object) {
        suits[i] = (char) (suits[i] + 4 * marshal.misfit(object, parameters.get(i)));
      }
    }
    return new String(suits);
  }
}
