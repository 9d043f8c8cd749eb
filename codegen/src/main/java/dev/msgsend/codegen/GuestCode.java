package dev.msgsend.codegen;

import dev.msgsend.codegen.interpret.AdaptiveBody;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Routine;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A method or a function that a {@link GuestListener} hears of, with the closures inside it. */
public final class GuestCode {
  private final AdaptiveBody body;

  GuestCode(AdaptiveBody body) {
    this.body = body;
  }

  /** Returns the selector or the function's name. */
  public String name() {
    return body.name;
  }

  /** Returns the source file, if the builder or the compiler was given one. */
  public Optional<String> file() {
    return Optional.ofNullable(body.file);
  }

  /** Tells whether its lambda has run. That of a lazy body waits for the first call. */
  public boolean isBuilt() {
    return body.isRecorded();
  }

  /**
   * Returns the lines that it can report, in order. A lazy body is built now, on this thread; if
   * its lambda throws, it has no lines.
   */
  public List<Integer> lines() {
    Routine routine;
    try {
      routine = body.profile().routine;
    } catch (RuntimeException mistake) {
      return List.of(); // Its first call will throw that.
    }
    Set<Integer> lines = new TreeSet<>();
    addLines(routine, lines);
    return List.copyOf(lines);
  }

  private static void addLines(Routine routine, Set<Integer> lines) {
    boolean reports = routine.last(Opcode.ASM) == null;
    for (int position = 0; position < routine.size(); position++) {
      Instruction each = routine.at(position);
      if (each.startsLine && reports) {
        lines.add(each.line);
      }
      if (each.op instanceof Op.NewClosure made) {
        addLines(made.routine(), lines);
      }
    }
  }
}
