package dev.msgsend.codegen.ir;

import static dev.msgsend.codegen.ir.Effect.FAULTS;
import static dev.msgsend.codegen.ir.Effect.PURE;
import static dev.msgsend.codegen.ir.Effect.THROWS;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IFGT;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.ISHR;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.IXOR;

import org.jspecify.annotations.Nullable;

/**
 * Java's operators, each with its JVM instruction for an int, or for a test the jump that it takes
 * if true. Operands have one primitive type, but for a shift's distance, which is an int.
 */
public enum Operator implements Op {
  ADD(IADD, PURE),
  SUBTRACT(ISUB, PURE),
  MULTIPLY(IMUL, PURE),
  DIVIDE(IDIV, THROWS, FAULTS),
  REMAINDER(IREM, THROWS, FAULTS),
  NEGATE(INEG, PURE),
  AND(IAND, PURE),
  OR(IOR, PURE),
  XOR(IXOR, PURE),
  SHIFT_LEFT(ISHL, PURE),
  SHIFT_RIGHT(ISHR, PURE),
  SHIFT_RIGHT_UNSIGNED(IUSHR, PURE),
  NOT(IFEQ, PURE),
  EQUAL(IFEQ, PURE),
  NOT_EQUAL(IFNE, PURE),
  LESS(IFLT, PURE),
  AT_LEAST(IFGE, PURE),
  GREATER(IFGT, PURE),
  AT_MOST(IFLE, PURE);

  public final int instruction;
  private final int effects;

  Operator(int instruction, Effect... effects) {
    this.instruction = instruction;
    this.effects = Effect.bitsOf(effects);
  }

  @Override
  public Opcode code() {
    return Opcode.OPERATOR;
  }

  @Override
  public int effects() {
    return effects;
  }

  /** Whether it compares two numbers. */
  public boolean isComparison() {
    return this != NOT && instruction >= IFEQ && instruction <= IFLE;
  }

  /** Its result for boxed primitives. A unary one ignores {@code right}. */
  public Object apply(Object left, @Nullable Object right) {
    Object other = right == null ? left : right;
    if (left instanceof Boolean a) {
      Object result = onLongs(a ? 1 : 0, (Boolean) other ? 1 : 0);
      return result instanceof Long bit ? (Object) (bit != 0) : result;
    } else if (left instanceof Double || left instanceof Float) {
      // A float's operation is exact as a double's that is then rounded.
      Object result = onDoubles(((Number) left).doubleValue(), ((Number) other).doubleValue());
      return left instanceof Float && result instanceof Double number
          ? (Object) number.floatValue()
          : result;
    }
    long a = ((Number) left).longValue();
    long b = ((Number) other).longValue();
    boolean isInt = !(left instanceof Long);
    if (isInt && this == SHIFT_RIGHT_UNSIGNED) {
      return (int) a >>> (int) b;
    } else if (isInt && (this == SHIFT_LEFT || this == SHIFT_RIGHT)) {
      b &= Integer.SIZE - 1;
    }
    Object result = onLongs(a, b);
    return isInt && result instanceof Long number ? (Object) number.intValue() : result;
  }

  private Object onLongs(long a, long b) {
    return switch (this) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case REMAINDER -> a % b;
      case NEGATE -> -a;
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case SHIFT_LEFT -> a << b;
      case SHIFT_RIGHT -> a >> b;
      case SHIFT_RIGHT_UNSIGNED -> a >>> b;
      case NOT -> a == 0;
      case EQUAL -> a == b;
      case NOT_EQUAL -> a != b;
      case LESS -> a < b;
      case AT_LEAST -> a >= b;
      case GREATER -> a > b;
      case AT_MOST -> a <= b;
    };
  }

  private Object onDoubles(double a, double b) {
    return switch (this) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case REMAINDER -> a % b;
      case NEGATE -> -a;
      case EQUAL -> a == b;
      case NOT_EQUAL -> a != b;
      case LESS -> a < b;
      case AT_LEAST -> a >= b;
      case GREATER -> a > b;
      case AT_MOST -> a <= b;
      case AND, OR, XOR, SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED, NOT ->
        throw new IllegalArgumentException(this + " takes no fractions");
    };
  }
}
