package dev.msgsend.codegen.record;

import static java.util.Objects.requireNonNull;

import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing that a draft does. Most become one instruction. */
final class Step {
  enum Kind {
    /** Runs {@link #op}, which may jump to the {@link #marks}. */
    OP,
    PLACE,
    /** Starts the life of the variable that is the result, with the operand if there is one. */
    DECLARE,
    /** Gives the value of the result's source. */
    READ,
    /** Assigns the operand to the variable that is the result. */
    WRITE,
    /** Gives the result of a construct one of its values. */
    RESULT,
    /** Makes a closure of the {@link #nested} draft. */
    CLOSURE,
    /** Starts the {@link #target} label. */
    OPEN,
    /** Ends the {@link #target} label, or the attempt of the {@link #target} clean-up. */
    CLOSE,
    /** Ends the {@link #target} clean-up, and goes on with what it interrupted. */
    CLEANED,
    /** Leaves the {@link #target} label. An answer has the operand. */
    EXIT,
    /** Restarts the {@link #target} label. */
    REPEAT
  }

  final Kind kind;
  final List<Operand> operands;

  Op op = Opcode.MOVE;
  List<Mark> marks = List.of();

  @Nullable
  Local result;

  @Nullable
  Region target;

  @Nullable
  Draft nested;

  // Set as it is added.
  @Nullable
  Region region;

  int line;
  int time;
  boolean startsLine;

  /** Cleared by {@link Usage} if nothing depends on it. */
  boolean needed = true;

  Step(Kind kind, List<Operand> operands) {
    this.kind = kind;
    this.operands = operands;
  }

  static Step on(Kind kind, Region target, List<Operand> operands) {
    Step step = new Step(kind, operands);
    step.target = target;
    return step;
  }

  Local result() {
    return requireNonNull(result);
  }

  Region target() {
    return requireNonNull(target);
  }

  Region region() {
    return requireNonNull(region);
  }
}
