package dev.msgsend.codegen.interpret;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A way out of specialized code into the interpreter. It makes an activation for each body that was
 * running, inlined or not, as it was at some point since its last effect.
 *
 * @param frames the outermost first
 * @param registers those of the specialized code that it saves, in ascending order
 * @param cause null if a compiled loop has simply ended or paused
 * @param pauses whether a compiled loop has had its turn, and is to be called again
 */
public record Exit(
    Speculation speculation,
    List<Frame> frames,
    List<Integer> registers,
    @Nullable Cause cause,
    boolean pauses) {

  /** The live registers of one activation, and what stands in for its answer if anything does. */
  public record Frame(
      AdaptiveBody body,
      int position,
      Map<Integer, Recipe> registers,
      @Nullable Recipe instead) {}

  /** Adds a value to those saved before, if any. The highest register comes first. */
  public static List<@Nullable Object> save(
      @Nullable List<@Nullable Object> earlier, @Nullable Object value) {
    List<@Nullable Object> saved = earlier == null ? new ArrayList<>() : earlier;
    saved.add(value);
    return saved;
  }

  /** The same, with the boxing kept out of the generated code. */
  public static List<@Nullable Object> save(@Nullable List<@Nullable Object> earlier, long value) {
    return save(earlier, Long.valueOf(value));
  }

  /** The same. */
  public static List<@Nullable Object> save(
      @Nullable List<@Nullable Object> earlier, double value) {
    return save(earlier, Double.valueOf(value));
  }

  /**
   * Runs the rest of the call in the interpreter, and gives its answer. A compiled loop passes the
   * activation that it took over, and gets that back, since its interpreter is still waiting.
   */
  public static @Nullable Object take(
      List<Exit> exits, int number, @Nullable List<@Nullable Object> saved, @Nullable Object loop) {
    Activation outermost = exits.get(number).activate(saved, loop);
    if (saved != null) {
      saved.clear(); // The rest of the call may run for long, and outlive these values.
    }
    return loop != null ? loop : Interpreter.start(outermost);
  }

  private Activation activate(@Nullable List<@Nullable Object> saved, @Nullable Object loop) {
    if (cause != null) {
      speculation.exited(cause);
    }
    Map<Integer, @Nullable Object> values = new HashMap<>();
    for (int i = 0; i < registers.size(); i++) {
      values.put(registers.get(i), requireNonNull(saved).get(registers.size() - 1 - i));
    }
    IdentityHashMap<Recipe, Object> made = new IdentityHashMap<>(4);
    Activation outermost = loop != null ? (Activation) loop : new Activation(frames.get(0).body);
    outermost.isPaused = pauses;
    Activation activation = outermost;
    for (int i = 0; i < frames.size(); i++) {
      Frame frame = frames.get(i);
      if (i > 0) {
        Activation callee = new Activation(frame.body);
        callee.instead = frame.instead == null ? null : frame.instead.make(values, made);
        activation.callee = callee;
        activation = callee;
      }
      activation.position = frame.position;
      activation.wasCompiled = true;
      for (Map.Entry<Integer, Recipe> register : frame.registers.entrySet()) {
        activation.registers[register.getKey()] = register.getValue().make(values, made);
      }
    }
    outermost.inCompiledLoop = false;
    return outermost;
  }
}
