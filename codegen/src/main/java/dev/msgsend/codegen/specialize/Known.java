package dev.msgsend.codegen.specialize;

import dev.msgsend.codegen.interpret.AdaptiveBody;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.support.Resumption;
import dev.msgsend.internal.Types;
import dev.msgsend.spi.BuiltIn;
import dev.msgsend.spi.SharedClosure;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A value of the specialized routine. Each is defined once, so what is learnt about it stays true.
 * A number or a boolean may be <em>bare</em>: held as a primitive though the guest sees an object.
 */
final class Known {
  enum Form {
    REGISTER,
    CONSTANT,
    // The rest are virtual.
    CLOSURE,
    /** An open object. Its captures are a cell for each slot, with the value or {@code ABSENT}. */
    INSTANCE,
    /** An array of objects, longs or doubles, with a cell for each element. */
    ARRAY,
    /** A map of named arguments, with a cell for each value. */
    KEYWORDS,
    /** See {@link Fusion}. */
    GENERATOR,
    CELL,
    HOME
  }

  /** A value that nothing will read. Where paths meet, it takes the type of the others. */
  static final Known DEAD = constant(Object.class, new Object());

  final Form form;

  /** The type of the register, or the static type of any other. */
  final Class<?> type;

  final int register;

  /** The value of a constant. */
  final @Nullable Object value;

  /** The instruction that would have made a virtual object. */
  Lessons.@Nullable Allocation allocation;

  // For a closure that this routine makes, virtual or not.
  @Nullable
  AdaptiveBody code;

  List<Known> captures = List.of();

  /** All that there is to know of a virtual instance, which no other code can change. */
  @Nullable
  Facts instance;

  /** For a bound method that this routine makes, whose one capture is its receiver. */
  BuiltIn.@Nullable Binds binder;

  /** For a virtual generator. */
  Resumption.@Nullable Maker maker;

  /** The keys of a virtual map. */
  List<String> names = List.of();

  // For the result of a test: what a branch on it shows about another value.
  @Nullable
  Known subject;

  @Nullable
  Facts ifTrue;

  @Nullable
  Facts ifFalse;

  private Known(Form form, Class<?> type, int register, @Nullable Object value) {
    this.form = form;
    this.type = type;
    this.register = register;
    this.value = value;
  }

  static Known register(Class<?> type, int register) {
    return new Known(Form.REGISTER, type, register, null);
  }

  static Known constant(Class<?> type, @Nullable Object value) {
    return new Known(Form.CONSTANT, type, Instruction.NONE, value);
  }

  static Known nil() {
    return constant(Object.class, null);
  }

  static Known truth(boolean value) {
    return constant(boolean.class, value);
  }

  static Known virtual(Form form, Class<?> type, Lessons.Allocation allocation) {
    Known made = new Known(form, type, Instruction.NONE, null);
    made.allocation = allocation;
    return made;
  }

  boolean isConstant() {
    return form == Form.CONSTANT;
  }

  boolean isNil() {
    return isConstant() && value == null;
  }

  boolean isVirtual() {
    return allocation != null;
  }

  boolean isSame(Known other) {
    return this == other
        || (isConstant()
            && other.isConstant()
            && (value == other.value
                || (type.isPrimitive()
                    && type == other.type
                    && Objects.equals(value, other.value))));
  }

  /** What is plain from how it was made. */
  Facts born() {
    if (instance != null) {
      return instance;
    } else if (code != null) {
      return Facts.ofClosure(code);
    } else if (binder != null) {
      return Facts.ofClosure(binder);
    } else if (value != null) {
      return new Facts(
          value.getClass(),
          null,
          value instanceof SharedClosure closure ? closure.code : null,
          null,
          null);
    }
    return type.isPrimitive() || isVirtual() ? Facts.ofClass(Types.boxed(type)) : Facts.NONE;
  }
}
