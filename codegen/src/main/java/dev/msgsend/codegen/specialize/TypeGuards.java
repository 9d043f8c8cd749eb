package dev.msgsend.codegen.specialize;

import dev.msgsend.codegen.interpret.Cause;
import dev.msgsend.codegen.interpret.Kinds;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.support.Flag;
import dev.msgsend.internal.Types;
import dev.msgsend.layout.NumberBox;
import org.jspecify.annotations.Nullable;

/**
 * Writes tests of Java types and of identity, and learns from them. A test that fails goes to a
 * junction if it is given one, and otherwise exits. Nothing is written for what is known already.
 */
final class TypeGuards {
  private final Walk walk;

  TypeGuards(Walk walk) {
    this.walk = walk;
  }

  /** Exits if an assumption has ended. It costs nothing once the JIT has compiled the code. */
  void checkAssumptions() {
    if (walk.state().unchecked) {
      Mark exit = walk.exits.target(Cause.CHANGED, walk.position);
      Known raised = walk.call(
          JavaCallee.quietMethod(Flag.class, "isRaised", boolean.class),
          walk.out.constant(Flag.class, walk.specializer.speculation.invalid));
      passUnless(raised.register, exit);
      walk.state().unchecked = false;
    }
  }

  Truth isInstance(Known value, Class<?> type) {
    Known simplest = walk.simplest(value);
    Class<?> exact = walk.facts(simplest).exact();
    if (simplest.isNil()) {
      return Truth.NO;
    }
    return exact == null ? Truth.MAYBE : Truth.of(type.isAssignableFrom(exact));
  }

  /**
   * Goes on only if the value is an instance of the type. False if it cannot be, which ends the
   * path.
   */
  boolean requireInstance(Known value, Class<?> type, @Nullable Junction otherwise) {
    return requireInstance(value, type, otherwise, walk.position);
  }

  private boolean requireInstance(
      Known value, Class<?> type, @Nullable Junction otherwise, int blamed) {
    Truth known = isInstance(value, type);
    if (known == Truth.NO) {
      fail(otherwise, Cause.OTHER_KIND);
    } else if (known == Truth.MAYBE) {
      Mark miss = miss(otherwise, Cause.OTHER_KIND, blamed);
      passIf(instanceOf(walk.use(value, Object.class), type), miss);
      walk.state().learn(value, Types.isExact(type) ? Facts.ofClass(type) : Facts.NONE);
    }
    return known != Truth.NO;
  }

  /** The primitive in a value that is known to be a box of that type. */
  Known unboxed(Known value, Class<?> type) {
    Known same = walk.facts(value).same();
    Known source = same != null ? walk.simplest(same) : value;
    if (source.type == type) {
      return source;
    } else if (source.isConstant()) {
      return Known.constant(type, source.value);
    }
    Known bare = walk.compute(type, Opcode.MOVE, source.register);
    // Boxing a boolean again might give another object, since Java code can make its own Booleans.
    walk.state().learn(value, type == boolean.class ? Facts.NONE : Facts.sameAs(bare));
    return bare;
  }

  /**
   * Unboxes the value if all those that the instruction at {@code blamed} gave were one kind of
   * number.
   */
  void expectKinds(Known value, int kinds, int blamed) {
    Class<?> type = Kinds.numberType(kinds);
    if (walk.specializer.unboxes
        && type.isPrimitive()
        && isInstance(value, Types.boxed(type)) == Truth.MAYBE) {
      requireInstance(value, Types.boxed(type), null, blamed);
      unboxed(value, type);
    }
  }

  /** The value in a place that may hold a {@link NumberBox}, and has held these {@link Kinds}. */
  Known unwrap(Known held, int kinds) {
    Class<?> number = Kinds.numberType(kinds);
    if (!walk.mayGuess() || (!number.isPrimitive() && (kinds & (Kinds.LONG | Kinds.DOUBLE)) != 0)) {
      walk.helperBytes += HelperBytes.MIXED_SLOT;
      return Known.register(Object.class, SharedState.unwrapped(walk.out, held.register));
    } else if (!number.isPrimitive()) {
      Mark exit = walk.exits.target(Cause.OTHER_KIND, walk.position);
      passUnless(instanceOf(held.register, NumberBox.class), exit);
      return held;
    }
    String expect = number == long.class ? "expectLong" : "expectDouble";
    walk.out.handler = walk.exits.handler(Cause.OTHER_KIND, null);
    Known bare =
        walk.call(JavaCallee.quiet(NumberBox.class, expect, number, Object.class), held.register);
    walk.out.handler = null;
    return bare;
  }

  Truth isConstant(Known value, @Nullable Object expected) {
    Known simplest = walk.simplest(value);
    Class<?> exact = walk.facts(simplest).exact();
    if (simplest.isConstant()) {
      return Truth.of(simplest.value == expected);
    }
    boolean isOfOtherClass = exact != null && (expected == null || exact != expected.getClass());
    return simplest.isVirtual() || isOfOtherClass ? Truth.NO : Truth.MAYBE;
  }

  /** Writes a test that the value is the constant, which is not known either way. */
  void requireConstant(Known value, @Nullable Object expected, Mark miss) {
    if (walk.bareType(value) != boolean.class) {
      passIf(isSame(walk.use(value, Object.class), expected), miss);
    } else if (Boolean.TRUE.equals(expected)) {
      passIf(walk.use(value, boolean.class), miss);
    } else {
      passUnless(walk.use(value, boolean.class), miss);
    }
    walk.state().learn(value, Facts.sameAs(Known.constant(Object.class, expected)));
  }

  // Instructions

  int instanceOf(int value, Class<?> type) {
    return walk.out.compute(boolean.class, new Op.InstanceOf(type), value);
  }

  /** Writes a test of whether a register holds the constant. */
  int isSame(int value, @Nullable Object constant) {
    return walk.out.compute(
        boolean.class, Opcode.IDENTICAL, value, walk.out.constant(Object.class, constant));
  }

  Mark miss(@Nullable Junction otherwise, String cause, int blamed) {
    return otherwise != null
        ? otherwise.add(walk.state().copy())
        : walk.exits.target(cause, blamed);
  }

  /** Ends the path as a failed test would. */
  void fail(@Nullable Junction otherwise, String cause) {
    walk.out.jump(miss(otherwise, cause, walk.position));
    walk.follow(null);
  }

  void passIf(int condition, Mark miss) {
    Mark pass = new Mark();
    walk.out.branch(condition, pass, miss);
    walk.out.place(pass);
  }

  void passUnless(int condition, Mark miss) {
    Mark pass = new Mark();
    walk.out.branch(condition, miss, pass);
    walk.out.place(pass);
  }
}
