package dev.msgsend.codegen.ir;

/**
 * The kinds of operation. One that needs no further data is itself the {@link Op}. A comment that
 * starts with a list, such as "Array, index.", names the operands in order.
 */
public enum Opcode implements Op {
  /** Converts a value to the result's type, as a Java cast does. */
  MOVE,

  // Java's operators. Operands have the same primitive type, but for a shift's distance, an int.
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  REMAINDER,
  NEGATE,
  AND,
  OR,
  XOR,
  NOT,
  SHIFT_LEFT,
  SHIFT_RIGHT,
  SHIFT_RIGHT_UNSIGNED,
  EQUAL,
  NOT_EQUAL,
  LESS,
  AT_LEAST,
  GREATER,
  AT_MOST,

  /** Whether two references are the same. */
  IDENTICAL,
  /** The same, where equal {@code Long}s or {@code Double}s count as one object. */
  SAME_VALUE,
  INSTANCE_OF,

  /** Length. */
  NEW_ARRAY,
  /** Array. */
  LENGTH,
  /** Array, index. */
  GET_ELEMENT,
  /** Array, index, value. */
  SET_ELEMENT,

  /** Value. */
  NEW_CELL,
  /** Cell. */
  GET_CELL,
  /** Cell, value. */
  SET_CELL,
  GET_IVAR,
  SET_IVAR,
  NEW_CLOSURE,

  /** Starts a block that closures can exit. Its home is nil until it is needed. */
  OPEN_HOME,
  /** Home. Gives that home, made now if it was nil. */
  NEED_HOME,
  /** Home, which may be nil. */
  END_HOME,
  /** Home. */
  IS_LIVE,
  /** Overflows the stack now, unless it has room for the handler of the attempt that follows. */
  RESERVE,

  SITE,
  CALL,
  LINK,
  PART,
  ASM,
  /** Value. Suspends a generator, until the generator pass puts a return in its place. */
  YIELD,
  /** Variables. Does nothing, but keeps them for a debugger until here. */
  END_SCOPE,

  // A handler starts with one of these three or with TRACE, and nothing else leads to them.
  CATCH,
  /** Gives whatever was thrown. */
  CATCH_ALL,
  /** Home. Gives the value of a return to it; for anything else, ends it and throws on. */
  LAND,

  // These never go on to the next instruction.
  JUMP,
  /** Condition. Goes to the first target if it is true, and otherwise to the second. */
  BRANCH,
  SWITCH,
  /** Value, unless the result type is void. */
  RETURN,
  /** Exception. */
  THROW,
  /** A whole handler, which puts the guest's frames in the exception's trace and throws it on. */
  TRACE,
  /** Home, value. Makes a non-local return. */
  UNWIND;

  @Override
  public Opcode code() {
    return this;
  }

  /** Whether the next instruction can follow this one. */
  public boolean fallsThrough() {
    return compareTo(JUMP) < 0;
  }

  /** Whether only an exception leads here. */
  public boolean startsHandler() {
    return this == CATCH || this == CATCH_ALL || this == LAND || this == TRACE;
  }

  /** Whether it is one of Java's comparisons of numbers. */
  public boolean isComparison() {
    return compareTo(EQUAL) >= 0 && compareTo(AT_MOST) <= 0;
  }

  /** Whether it has no effect and cannot throw, whatever its operands. */
  public boolean isPure() {
    return (compareTo(ADD) >= 0
            && compareTo(INSTANCE_OF) <= 0
            && this != DIVIDE
            && this != REMAINDER)
        || this == NEW_CLOSURE;
  }
}
