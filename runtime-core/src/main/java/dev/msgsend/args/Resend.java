package dev.msgsend.args;

import static java.util.Objects.requireNonNull;

import dev.msgsend.args.Parameter.Role;
import dev.msgsend.internal.Absent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The call that gives a signature's parameters these values: matching undone, so that code can pass
 * on what it got.
 */
public final class Resend {
  public final CallShape shape;
  public final @Nullable Object[] arguments;

  public Resend(CallShape sent, Parameters signature, @Nullable Object[] parameters) {
    List<@Nullable Object> values = new ArrayList<>();
    Map<String, @Nullable Object> named = new LinkedHashMap<>();
    Object block = Absent.VALUE;
    for (int i = 0; i < parameters.length; i++) {
      Parameter parameter = signature.all[i];
      Object value = parameters[i];
      if (parameter.isPositional()) {
        values.add(value);
      } else if (parameter.role == Role.REST) {
        Collections.addAll(values, (Object[]) requireNonNull(value));
      } else if (parameter.role == Role.BLOCK) {
        block = value;
      } else if (parameter.role == Role.KEYWORD_REST) {
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) requireNonNull(value)).entrySet()) {
          named.put((String) entry.getKey(), entry.getValue());
        }
      } else if (value != Absent.VALUE) {
        named.put(requireNonNull(parameter.name), value);
      }
    }
    while (values.size() > signature.required && values.get(values.size() - 1) == Absent.VALUE) {
      values.remove(values.size() - 1);
    }
    values.addAll(named.values());
    if (block != Absent.VALUE) {
      values.add(block);
    }
    // Code that knows no names got them, if at all, with the selector and as they stood.
    this.shape = signature.knowsNames()
        ? CallShape.of(new ArrayList<>(named.keySet()), block != Absent.VALUE)
        : sent;
    this.arguments = values.toArray();
  }
}
