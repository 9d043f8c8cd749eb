package dev.msgsend.codegen;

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
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.ISHR;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.IXOR;

import dev.msgsend.DynRuntime;

/**
 * The result of an operation in a {@link Body}. The operation runs once, where it was written, and
 * its value can then be used any number of times until its scope ends, also inside closures. The
 * methods here add further operations to the innermost open scope.
 *
 * <p>Wherever a value is used, it is converted to the type needed there. Widening, boxing and
 * unboxing follow Java. A reference that may be of the needed type, such as the {@code Object} that
 * a send yields, is cast at run time. A conversion that cannot succeed is a {@link BuildException}.
 *
 * <p>The operators are Java's, with its numeric promotion, and take primitives or their wrappers.
 * They send no message.
 */
public final class Value {
  final Recorder recorder;
  final Node node;

  Value(Recorder recorder, Node node) {
    this.recorder = recorder;
    this.node = node;
  }

  /** Returns the type that the value is known to have while building. */
  public Class<?> type() {
    return node.type;
  }

  /** Converts as a Java cast does, which may box, unbox or narrow a number. */
  public Value cast(Class<?> type) {
    return recorder.value(Arithmetic.cast(recorder, use(), type));
  }

  /** Tests the value's Java type. A primitive type stands for its wrapper; nil is of no type. */
  public Value isInstanceOf(Class<?> type) {
    return recorder.value(Arithmetic.isInstance(recorder, use(), type));
  }

  /** Tests for {@code null}. */
  public Value isNil() {
    return recorder.value(Arithmetic.isNil(recorder, use()));
  }

  /**
   * Tests for {@link DynRuntime#ABSENT}: an omitted argument, or a field or global that is not set.
   */
  public Value isAbsent() {
    return recorder.value(
        Arithmetic.identical(recorder, use(), new Node.Constant(Object.class, DynRuntime.ABSENT)));
  }

  /** Tests whether both are the same object. A primitive is boxed first. */
  public Value identicalTo(Value other) {
    return recorder.value(Arithmetic.identical(recorder, use(), recorder.node(other)));
  }

  /** Java's {@code +}. */
  public Value plus(Value other) {
    return binary("plus", IADD, other);
  }

  /** Java's {@code -}. */
  public Value minus(Value other) {
    return binary("minus", ISUB, other);
  }

  /** Java's {@code *}. */
  public Value times(Value other) {
    return binary("times", IMUL, other);
  }

  /** Java's {@code /}. */
  public Value dividedBy(Value other) {
    return binary("dividedBy", IDIV, other);
  }

  /** Java's {@code %}. */
  public Value remainder(Value other) {
    return binary("remainder", IREM, other);
  }

  /** Java's unary {@code -}. */
  public Value negated() {
    return recorder.value(Arithmetic.negate(recorder, use()));
  }

  /** Java's {@code &}, on integers or booleans. To skip the right side, use {@link Body#choose}. */
  public Value and(Value other) {
    return bitwise("and", IAND, other);
  }

  /** Java's {@code |}, on integers or booleans. To skip the right side, use {@link Body#choose}. */
  public Value or(Value other) {
    return bitwise("or", IOR, other);
  }

  /** Java's {@code ^}, on integers or booleans. */
  public Value xor(Value other) {
    return bitwise("xor", IXOR, other);
  }

  /** Java's {@code !}. */
  public Value not() {
    return recorder.value(Arithmetic.not(recorder, use()));
  }

  /** Java's {@code <<}. */
  public Value shiftLeft(Value distance) {
    return shift("shiftLeft", ISHL, distance);
  }

  /** Java's {@code >>}. */
  public Value shiftRight(Value distance) {
    return shift("shiftRight", ISHR, distance);
  }

  /** Java's {@code >>>}. */
  public Value shiftRightUnsigned(Value distance) {
    return shift("shiftRightUnsigned", IUSHR, distance);
  }

  /** Java's {@code ==} on numbers or booleans. For objects, see {@link #identicalTo}. */
  public Value equalTo(Value other) {
    return compare("equalTo", IFEQ, other);
  }

  /** Java's {@code !=} on numbers or booleans. */
  public Value notEqualTo(Value other) {
    return compare("notEqualTo", IFNE, other);
  }

  /** Java's {@code <}. */
  public Value lessThan(Value other) {
    return compare("lessThan", IFLT, other);
  }

  /** Java's {@code <=}. */
  public Value atMost(Value other) {
    return compare("atMost", IFLE, other);
  }

  /** Java's {@code >}. */
  public Value greaterThan(Value other) {
    return compare("greaterThan", IFGT, other);
  }

  /** Java's {@code >=}. */
  public Value atLeast(Value other) {
    return compare("atLeast", IFGE, other);
  }

  /** Reads the length of this Java array. */
  public Value length() {
    return recorder.value(ArrayOps.length(recorder, use()));
  }

  /** Reads an element of this Java array. */
  public Value element(Value index) {
    return recorder.value(ArrayOps.get(recorder, use(), recorder.node(index)));
  }

  /** Writes an element of this Java array. */
  public void setElement(Value index, Value element) {
    ArrayOps.set(recorder, use(), recorder.node(index), recorder.node(element));
  }

  /** Calls a Java method of this value's {@link #type}, chosen as by {@link Body#callStatic}. */
  public Value call(String method, Value... arguments) {
    return recorder.value(JavaCalls.callMethod(recorder, use(), method, recorder.nodes(arguments)));
  }

  private Value binary(String name, int opcode, Value other) {
    return recorder.value(Arithmetic.binary(recorder, name, opcode, use(), recorder.node(other)));
  }

  private Value bitwise(String name, int opcode, Value other) {
    return recorder.value(Arithmetic.bitwise(recorder, name, opcode, use(), recorder.node(other)));
  }

  private Value shift(String name, int opcode, Value other) {
    return recorder.value(Arithmetic.shift(recorder, name, opcode, use(), recorder.node(other)));
  }

  private Value compare(String name, int opcode, Value other) {
    return recorder.value(Arithmetic.compare(recorder, name, opcode, use(), recorder.node(other)));
  }

  private Node use() {
    return recorder.node(this);
  }
}
