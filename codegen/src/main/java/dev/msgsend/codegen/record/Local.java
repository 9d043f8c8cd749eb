package dev.msgsend.codegen.record;

import dev.msgsend.codegen.ir.Instruction;
import org.jspecify.annotations.Nullable;

/** A value, a variable or a constant of a body that is being recorded. */
public final class Local {
  /** Known for the result of a construct only once that has ended. */
  Class<?> type;

  /** The scope whose end takes it out of use; null for a constant. */
  final @Nullable Scope scope;

  final @Nullable Object value;

  @Nullable
  String name;

  /** The variable that this value was read from, or the argument that this variable names. */
  @Nullable
  Local source;

  int line;

  /** When it was defined, on a clock that ticks through a whole method. */
  int time;

  // Filled in by Usage.
  int uses;
  int lastUse;
  int firstCapture = Integer.MAX_VALUE;
  boolean writtenByClosure;

  /** When a variable is last assigned, and when it is next assigned after the step at hand. */
  int lastWrite;

  int nextWrite = Integer.MAX_VALUE;

  /** Whether the variable that this value was read from is assigned before its last use. */
  boolean outlivesSource;

  /** Its register in the routine that defines it, once {@link Lowering} has given it one. */
  int register = Instruction.NONE;

  Local(Class<?> type, @Nullable Scope scope, @Nullable Object value) {
    this.type = type;
    this.scope = scope;
    this.value = value;
  }

  /** A constant, boxed if the type is primitive. */
  public static Local constant(Class<?> type, @Nullable Object value) {
    return new Local(type, null, value);
  }

  /** The constant {@code null}. */
  public static Local nil() {
    return constant(Object.class, null);
  }

  static Local truth(boolean value) {
    return constant(boolean.class, value);
  }

  public Class<?> type() {
    return type;
  }

  boolean isConstant() {
    return scope == null;
  }

  boolean isNil() {
    return isConstant() && value == null;
  }

  /**
   * Whether closures must share the variable. A copy will do unless it is assigned after a capture.
   */
  boolean needsCell() {
    return writtenByClosure || lastWrite > firstCapture;
  }

  /**
   * For a value read from a variable: whether the variable is unchanged at each use of the value,
   * so that the two can share a register.
   */
  boolean isAlias() {
    return source != null && !outlivesSource && !source.needsCell();
  }

  /** How errors name it. */
  String describe() {
    return isNil() ? "nil" : type.getSimpleName();
  }
}
