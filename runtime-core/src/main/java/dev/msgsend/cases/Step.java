package dev.msgsend.cases;

/**
 * One step of a {@link Case}. A case works on numbered values: first the operands of its site, and
 * then one for each {@link Read}.
 */
public sealed interface Step permits Test, Read {
  /** The number of the value that it looks at. */
  int operand();
}
