package dev.msgsend.codegen;

import dev.msgsend.codegen.Node.Local;
import dev.msgsend.codegen.Node.Operand;
import dev.msgsend.codegen.Node.Read;
import dev.msgsend.codegen.Node.Write;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A local variable, from {@link Body#variable}. It is fresh each time its declaration runs, and the
 * closures that use it share it. It lives in a JVM local unless it can be assigned after a closure
 * has captured it.
 */
public final class Variable {
  private final Recorder recorder;
  private final Local local;

  Variable(Recorder recorder, String name, Class<?> type, @Nullable Node initial) {
    String role = "variable '" + Objects.requireNonNull(name, "name") + "'";
    recorder.checkValueType(type, role);
    List<Operand> operands =
        initial == null ? List.of() : List.of(recorder.operand(initial, type, role));
    this.recorder = recorder;
    this.local = recorder.add(new Local(name, type, operands));
    if (initial == null) {
      recorder.flow = recorder.flow.declare(local);
    }
  }

  /** Returns the type that it was declared with. */
  public Class<?> type() {
    return local.type;
  }

  /**
   * Reads the variable. Later assignments do not change the value that was read.
   *
   * @throws BuildException if some path gets here without assigning the variable
   */
  public Value get() {
    recorder.checkInScope(local);
    if (recorder.flow.reachable() && recorder.flow.unassigned().contains(local)) {
      throw recorder.error("variable '" + local.name + "' may be read before it is assigned");
    }
    return recorder.value(recorder.add(new Read(local)));
  }

  /** Assigns the variable. */
  public void set(Value value) {
    recorder.checkInScope(local);
    String role = "variable '" + local.name + "'";
    recorder.add(new Write(local, recorder.operand(recorder.node(value), local.type, role)));
    recorder.flow = recorder.flow.assign(local);
  }
}
