package dev.msgsend.codegen.interpret;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynRuntime;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.pass.Liveness;
import dev.msgsend.codegen.support.Cell;
import dev.msgsend.internal.Conversions;
import dev.msgsend.layout.NumberBox;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Watcher} keeps for one activation: its lines, and which variables have their
 * values.
 */
public final class Watch {
  public final Watcher watcher;
  public final Activation frame;

  /** What stands for it in the exported API. */
  public @Nullable Object handle;

  boolean hasEnded;

  private final Routine routine;

  /** The registers that were live when the watch began, or have been written since. */
  private final BitSet available = new BitSet();

  /** The instruction that began last. */
  private int last = Instruction.NONE;

  /** The starts of lines that it has passed and that no loop has gone back over, latest first. */
  private final Deque<Integer> passed = new ArrayDeque<>(4);

  private final Set<Integer> reported = new HashSet<>(4);

  private Map<String, Integer> variables = Map.of();
  private int variablesAt = Instruction.NONE;

  Watch(Watcher watcher, Activation frame, boolean isRunning) {
    this.watcher = watcher;
    this.frame = frame;
    this.routine = frame.body.profile().routine;
    Liveness liveness = frame.body.profile().liveness();
    // An instruction lets go of its dead operands as it begins.
    int[] after = isRunning && instruction().code.fallsThrough()
        ? liveness.before(frame.position + 1)
        : new int[0];
    for (int register : liveness.before(frame.position)) {
      available.set(register, !isRunning || Arrays.binarySearch(after, register) >= 0);
    }
    if (isRunning) {
      last = frame.position;
      reported.add(instruction().line);
    }
  }

  /** Notes that it has been watched from its call, so that even unused inputs have their values. */
  void start() {
    available.set(0, routine.header.inputs());
  }

  public Instruction instruction() {
    return routine.at(frame.position);
  }

  /** Notes that the next instruction begins, and tells whether that is a line to report. */
  boolean reachesLine() {
    int position = frame.position;
    Instruction next = routine.at(position);
    boolean isBareRound = position <= last && (passed.isEmpty() || passed.element() < position);
    if (position <= last) {
      while (!passed.isEmpty() && passed.element() >= position) {
        reported.remove(routine.at(passed.pop()).line);
      }
    } else if (position == last + 1 && last >= 0 && routine.at(last).result != Instruction.NONE) {
      available.set(routine.at(last).result);
    }
    last = position;
    if (next.startsLine) {
      passed.push(position);
      return reported.add(next.line) || isBareRound;
    }
    // A loop that starts no line must report something, or a debugger could not pause it.
    return isBareRound && next.line > 0;
  }

  /** The registers of the variables in scope, outermost first. */
  public Map<String, Integer> variables() {
    if (variablesAt != frame.position) {
      Deque<Integer> registers = new ArrayDeque<>();
      for (int each = instruction().scope;
          each != Instruction.NONE;
          each = routine.outerVariable(each)) {
        registers.push(each);
      }
      for (int each = routine.header.inputs() - 1; each >= routine.header.parameters(); each--) {
        if (routine.name(each) != null) {
          registers.push(each);
        }
      }
      variables = new LinkedHashMap<>();
      registers.forEach(each -> variables.put(requireNonNull(routine.name(each)), each));
      variablesAt = frame.position;
    }
    return variables;
  }

  public boolean isCaptured(int register) {
    return register >= routine.header.parameters() && register < routine.header.inputs();
  }

  public @Nullable Object self() {
    return routine.header.self() == Instruction.NONE
        ? DynRuntime.ABSENT
        : get(routine.header.self());
  }

  /** The value of a variable, or {@code ABSENT}. */
  public @Nullable Object get(int register) {
    Object held = frame.registers[register];
    if (!available.get(register)) {
      return DynRuntime.ABSENT;
    } else if (routine.sharedType(register) == null) {
      return held;
    }
    return held instanceof Cell cell
        ? NumberBox.read(cell.value)
        : Array.get(requireNonNull(held), 0);
  }

  public void set(int register, @Nullable Object given) {
    Class<?> shared = routine.sharedType(register);
    Class<?> type = shared != null ? shared : routine.type(register);
    Object value = Conversions.attempt(given, type);
    if (value == null && (given != null || type.isPrimitive())) {
      throw new ClassCastException(
          "variable '" + routine.name(register) + "' needs " + type.getSimpleName()
              + " but is given " + (given == null ? "nil" : given.getClass().getSimpleName()));
    }
    if (shared == null) {
      frame.registers[register] = value;
      available.set(register);
    } else if (!available.get(register)) {
      throw new IllegalStateException("variable '" + routine.name(register) + "' is unavailable");
    } else if (frame.registers[register] instanceof Cell cell) {
      cell.value = value;
    } else {
      Array.set(requireNonNull(frame.registers[register]), 0, value);
    }
  }
}
