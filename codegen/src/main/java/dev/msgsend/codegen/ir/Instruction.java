package dev.msgsend.codegen.ir;

import java.util.Arrays;

/**
 * An operation with its registers. An operand is a register, or a constant if it is negative; see
 * {@link Routine#constant}.
 */
public final class Instruction {
  /** Stands for no register and for no handler. */
  public static final int NONE = -1;

  /** What it does. */
  public final Op op;

  /** The kind of {@link #op}. */
  public final Opcode code;

  /** The register that it writes, or {@link #NONE}. */
  public final int result;

  /** The guest's line, or zero. */
  public final int line;

  /** The position that an exception goes to, or {@link #NONE} if it leaves the routine. */
  public final int handler;

  /**
   * Whether a stop lands just before it. This is no instruction of its own, so that it costs the
   * interpreter no step. The pass {@code Checks} turns it into a call.
   */
  public final boolean polls;

  /** Whether it is the first since the body gave its {@link #line}. Only tools ask. */
  public final boolean startsLine;

  /**
   * The variable in scope that was declared last, or {@link #NONE}; see
   * {@link Routine#outerVariable}.
   */
  public final int scope;

  private final int[] operands;
  private final int[] targets;

  Instruction(
      Op op,
      int result,
      int[] operands,
      int[] targets,
      int line,
      int handler,
      boolean polls,
      boolean startsLine,
      int scope) {
    this.polls = polls;
    this.startsLine = startsLine;
    this.scope = scope;
    this.op = op;
    this.code = op.code();
    this.result = result;
    this.operands = operands;
    this.targets = targets;
    this.line = line;
    this.handler = handler;
  }

  /** How many operands it has. */
  public int operandCount() {
    return operands.length;
  }

  /** One operand. */
  public int operand(int index) {
    return operands[index];
  }

  /** A copy of all operands. */
  public int[] operands() {
    return operands.clone();
  }

  /** How many positions it can jump to. */
  public int targetCount() {
    return targets.length;
  }

  /** One position that it can jump to. */
  public int target(int index) {
    return targets[index];
  }

  /** Such as {@code r3 = ADD [1, -1]}. */
  @Override
  public String toString() {
    return (result == NONE ? "" : "r" + result + " = ") + op + " " + Arrays.toString(operands)
        + (targets.length == 0 ? "" : " to " + Arrays.toString(targets))
        + (handler == NONE ? "" : " handled at " + handler);
  }
}
