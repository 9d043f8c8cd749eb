package dev.msgsend.codegen.ir;

/** What an operation may do besides giving its result. Each {@link Opcode} states its own. */
public enum Effect {
  /** Nothing that a program could notice, so it may be left out if its result is not used. */
  PURE,
  /** It may end with an exception, if only for want of stack. */
  THROWS,
  /** That exception may be a new one, or come in from Java, and so needs its guest frames. */
  FAULTS,
  /** It changes something, so an exit must not repeat it. */
  WRITES,
  /** It may run any code at all. */
  RUNS_CODE,
  /** Only an exception leads to it. */
  STARTS_HANDLER,
  /** It never goes on to the next instruction. */
  JUMPS;

  @SuppressWarnings("EnumOrdinal") // The bits are never stored.
  int bit() {
    return 1 << ordinal();
  }

  static int bitsOf(Effect... effects) {
    int bits = 0;
    for (Effect each : effects) {
      bits |= each.bit();
    }
    return bits;
  }
}
