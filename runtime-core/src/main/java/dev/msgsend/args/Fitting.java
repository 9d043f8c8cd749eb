package dev.msgsend.args;

import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodHandles.permuteArguments;
import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.args.ArgumentPlan.Argument;
import dev.msgsend.args.ArgumentPlan.Constant;
import dev.msgsend.args.ArgumentPlan.KeywordRest;
import dev.msgsend.args.ArgumentPlan.Rest;
import dev.msgsend.args.ArgumentPlan.Source;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Builds an {@link ArgumentPlan} into a handle. Reordering and constants cost nothing once the JIT
 * has compiled the call; only a rest parameter allocates.
 */
public final class Fitting {
  private Fitting() {}

  /**
   * From code that takes a receiver and the parameters, a handle that takes the receiver and the
   * call's arguments. Each argument has the type of its parameter, or else {@code Object}.
   */
  public static MethodHandle arrange(MethodHandle code, ArgumentPlan plan, String method) {
    if (plan.isDirect()) {
      return code;
    }
    List<Integer> taken = new ArrayList<>(List.of(0));
    MethodHandle handle = code;
    for (Source source : plan.sources) {
      handle = supply(handle, source, taken, method);
    }
    Class<?>[] types = new Class<?>[plan.argumentCount + 1];
    Arrays.fill(types, Object.class);
    int[] order = new int[taken.size()];
    for (int i = 0; i < order.length; i++) {
      order[i] = taken.get(i);
      types[order[i]] = handle.type().parameterType(i);
    }
    return permuteArguments(handle, methodType(handle.type().returnType(), types), order);
  }

  /**
   * Supplies the first parameter of {@code handle} that has no value yet. {@code taken} tells, for
   * each one before it, its place in the call.
   */
  private static MethodHandle supply(
      MethodHandle handle, Source source, List<Integer> taken, String method) {
    int place = taken.size();
    if (source instanceof Argument argument) {
      taken.add(argument.index() + 1);
      return handle;
    } else if (source instanceof Constant constant) {
      Class<?> type = handle.type().parameterType(place);
      Object value = Conversions.convertArgument(constant.value(), type, place - 1, method);
      return insertArguments(handle, place, new Object[] {value});
    }
    MethodHandle opened = handle;
    List<Source> parts;
    if (source instanceof KeywordRest rest) {
      MethodHandle newMap = Handles.find(MethodHandles.lookup(), ArgumentPlan.class, "newMap");
      opened = filterArguments(handle, place, newMap.bindTo(rest.names()));
      parts = rest.values();
    } else {
      parts = ((Rest) source).elements();
    }
    opened = opened.asCollector(place, Object[].class, parts.size());
    for (Source part : parts) {
      opened = supply(opened, part, taken, method);
    }
    return opened;
  }
}
