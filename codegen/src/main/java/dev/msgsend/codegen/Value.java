package dev.msgsend.codegen;

import dev.msgsend.DynRuntime;
import dev.msgsend.codegen.ir.Operator;
import dev.msgsend.codegen.record.Arithmetic;
import dev.msgsend.codegen.record.ArrayOps;
import dev.msgsend.codegen.record.JavaCalls;
import dev.msgsend.codegen.record.Local;
import dev.msgsend.codegen.record.Recorder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
  private final Recorder recorder;
  private final Local local;

  Value(Recorder recorder, Local local) {
    this.recorder = recorder;
    this.local = local;
  }

  /** Returns the type that the value is known to have while building. */
  public Class<?> type() {
    return local.type();
  }

  /** Converts as a Java cast does, which may box, unbox or narrow a number. */
  public Value cast(Class<?> type) {
    return of(Arithmetic.cast(recorder, use(), type));
  }

  /** Tests the value's Java type. A primitive type stands for its wrapper; nil is of no type. */
  public Value isInstanceOf(Class<?> type) {
    return of(Arithmetic.isInstance(recorder, use(), type));
  }

  /** Tests for {@code null}. */
  public Value isNil() {
    return of(Arithmetic.isNil(recorder, use()));
  }

  /**
   * Tests for {@link DynRuntime#ABSENT}: an omitted argument, or a field or global that is not set.
   */
  public Value isAbsent() {
    return of(
        Arithmetic.identical(recorder, use(), Local.constant(Object.class, DynRuntime.ABSENT)));
  }

  /**
   * Tests whether both are the same object. A primitive is boxed first. Equal {@code Long}s or
   * {@code Double}s count as the same, whichever boxes they are in.
   */
  public Value identicalTo(Value other) {
    return of(Arithmetic.identical(recorder, use(), local(other)));
  }

  /** Java's {@code +}. */
  public Value plus(Value other) {
    return binary("plus", Operator.ADD, other);
  }

  /** Java's {@code -}. */
  public Value minus(Value other) {
    return binary("minus", Operator.SUBTRACT, other);
  }

  /** Java's {@code *}. */
  public Value times(Value other) {
    return binary("times", Operator.MULTIPLY, other);
  }

  /** Java's {@code /}. */
  public Value dividedBy(Value other) {
    return binary("dividedBy", Operator.DIVIDE, other);
  }

  /** Java's {@code %}. */
  public Value remainder(Value other) {
    return binary("remainder", Operator.REMAINDER, other);
  }

  /** Java's unary {@code -}. */
  public Value negated() {
    return of(Arithmetic.negate(recorder, use()));
  }

  /** Java's {@code &}, on integers or booleans. To skip the right side, use {@link Body#choose}. */
  public Value and(Value other) {
    return bitwise("and", Operator.AND, other);
  }

  /** Java's {@code |}, on integers or booleans. To skip the right side, use {@link Body#choose}. */
  public Value or(Value other) {
    return bitwise("or", Operator.OR, other);
  }

  /** Java's {@code ^}, on integers or booleans. */
  public Value xor(Value other) {
    return bitwise("xor", Operator.XOR, other);
  }

  /** Java's {@code !}. */
  public Value not() {
    return of(Arithmetic.not(recorder, use()));
  }

  /** Java's {@code <<}. */
  public Value shiftLeft(Value distance) {
    return shift("shiftLeft", Operator.SHIFT_LEFT, distance);
  }

  /** Java's {@code >>}. */
  public Value shiftRight(Value distance) {
    return shift("shiftRight", Operator.SHIFT_RIGHT, distance);
  }

  /** Java's {@code >>>}. */
  public Value shiftRightUnsigned(Value distance) {
    return shift("shiftRightUnsigned", Operator.SHIFT_RIGHT_UNSIGNED, distance);
  }

  /** Java's {@code ==} on numbers or booleans. For objects, see {@link #identicalTo}. */
  public Value equalTo(Value other) {
    return compare("equalTo", Operator.EQUAL, other);
  }

  /** Java's {@code !=} on numbers or booleans. */
  public Value notEqualTo(Value other) {
    return compare("notEqualTo", Operator.NOT_EQUAL, other);
  }

  /** Java's {@code <}. */
  public Value lessThan(Value other) {
    return compare("lessThan", Operator.LESS, other);
  }

  /** Java's {@code <=}. */
  public Value atMost(Value other) {
    return compare("atMost", Operator.AT_MOST, other);
  }

  /** Java's {@code >}. */
  public Value greaterThan(Value other) {
    return compare("greaterThan", Operator.GREATER, other);
  }

  /** Java's {@code >=}. */
  public Value atLeast(Value other) {
    return compare("atLeast", Operator.AT_LEAST, other);
  }

  /** Reads the length of this Java array. */
  public Value length() {
    return of(ArrayOps.length(recorder, use()));
  }

  /** Reads an element of this Java array. */
  public Value element(Value index) {
    return of(ArrayOps.get(recorder, use(), local(index)));
  }

  /** Writes an element of this Java array. */
  public void setElement(Value index, Value element) {
    ArrayOps.set(recorder, use(), local(index), local(element));
  }

  /** Calls a Java method of this value's {@link #type}, chosen as by {@link Body#callStatic}. */
  public Value call(String method, Value... arguments) {
    if (GeneratorCalls.takes(type(), method, arguments.length)) {
      return of(GeneratorCalls.call(recorder, use(), method));
    }
    return of(
        JavaCalls.callMethod(recorder, use(), method, locals(recorder, Arrays.asList(arguments))));
  }

  private Value binary(String name, Operator operator, Value other) {
    return of(Arithmetic.binary(recorder, name, operator, use(), local(other)));
  }

  private Value bitwise(String name, Operator operator, Value other) {
    return of(Arithmetic.bitwise(recorder, name, operator, use(), local(other)));
  }

  private Value shift(String name, Operator operator, Value other) {
    return of(Arithmetic.shift(recorder, name, operator, use(), local(other)));
  }

  private Value compare(String name, Operator operator, Value other) {
    return of(Arithmetic.compare(recorder, name, operator, use(), local(other)));
  }

  private Local use() {
    return local(this);
  }

  private Value of(Local result) {
    return new Value(recorder, result);
  }

  private Local local(Value other) {
    return local(recorder, other);
  }

  /** Takes a value from the user. */
  static Local local(Recorder recorder, @Nullable Value value) {
    recorder.checkOpen();
    if (value == null) {
      throw recorder.error("a Value is null; use nil() for the guest's null");
    }
    if (value.recorder != recorder) {
      throw recorder.error("a value of another method is used here");
    }
    recorder.checkInScope(value.local);
    return value.local;
  }

  static List<Local> locals(Recorder recorder, List<Value> values) {
    List<Local> locals = new ArrayList<>(values.size());
    for (Value value : values) {
      locals.add(local(recorder, value));
    }
    return locals;
  }
}
