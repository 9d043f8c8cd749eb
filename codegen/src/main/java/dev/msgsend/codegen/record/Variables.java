package dev.msgsend.codegen.record;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records the declaring, reading and writing of variables. */
public final class Variables {
  private final Recorder recorder;

  /** The number that {@link Assignments} knows a variable by, if it started without a value. */
  private final Map<Local, Integer> numbers = new HashMap<>();

  Variables(Recorder recorder) {
    this.recorder = recorder;
  }

  /** A new variable, with a first value or none. */
  public Local declare(String name, Class<?> type, @Nullable Local initial) {
    String role = role(requireNonNull(name, "name"));
    recorder.checkValueType(type, role);
    Step step = new Step(
        Step.Kind.DECLARE,
        initial == null ? List.of() : List.of(recorder.operand(initial, type, role)));
    Local variable = recorder.newLocal(type);
    variable.name = name;
    step.result = variable;
    recorder.add(step);
    if (recorder.flow.reachable) {
      recorder.scope.variables.add(variable);
    }
    if (initial == null) {
      recorder.flow = recorder.flow.with(numbers.size(), false);
      numbers.put(variable, numbers.size());
    }
    return variable;
  }

  public Local read(Local variable) {
    recorder.checkInScope(variable);
    Integer number = numbers.get(variable);
    if (number != null && recorder.flow.mayLack(number)) {
      throw recorder.error(role(variable.name) + " may be read before it is assigned");
    }
    Step step = new Step(Step.Kind.READ, List.of());
    Local value = recorder.newLocal(variable.type);
    value.source = variable;
    step.result = value;
    recorder.add(step);
    return value;
  }

  public void write(Local variable, Local value) {
    recorder.checkInScope(variable);
    Step step = new Step(
        Step.Kind.WRITE, List.of(recorder.operand(value, variable.type, role(variable.name))));
    step.result = variable;
    recorder.add(step);
    Integer number = numbers.get(variable);
    if (number != null) {
      recorder.flow = recorder.flow.with(number, true);
    }
  }

  private static String role(@Nullable String name) {
    return "variable '" + name + "'";
  }
}
