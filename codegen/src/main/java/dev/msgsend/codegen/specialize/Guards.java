package dev.msgsend.codegen.specialize;

import dev.msgsend.Assumption;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.codegen.interpret.AdaptiveBody;
import dev.msgsend.codegen.interpret.BodyClosure;
import dev.msgsend.codegen.interpret.Cause;
import dev.msgsend.codegen.interpret.Kinds;
import dev.msgsend.codegen.interpret.SendCase;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.support.Flag;
import dev.msgsend.internal.Types;
import dev.msgsend.layout.NumberBox;
import dev.msgsend.spi.ReceiverTest;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Writes tests of values, and learns from them. A test that fails goes to a junction if it is given
 * one, and otherwise exits. Nothing is written for what is known already.
 */
final class Guards {

  private final Walk walk;

  Guards(Walk walk) {
    this.walk = walk;
  }

  /** Whether every instance of the type has just that class. */
  static boolean isExact(Class<?> type) {
    return Modifier.isFinal(type.getModifiers()) && !type.isArray();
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

  // Java types

  /** Whether the value is an instance of the type; null if that is not known. */
  @Nullable
  Boolean isInstance(Known value, Class<?> type) {
    Known simplest = walk.simplest(walk.state(), value);
    Class<?> exact = walk.state().shape(simplest).exact();
    return simplest.isNil()
        ? Boolean.FALSE
        : exact == null ? null : Boolean.valueOf(type.isAssignableFrom(exact));
  }

  /**
   * Writes a guard that the value is an instance of the type. That must not be known to be false.
   */
  void requireInstance(Known value, Class<?> type, @Nullable Junction otherwise) {
    requireInstance(value, type, otherwise, walk.position);
  }

  private void requireInstance(
      Known value, Class<?> type, @Nullable Junction otherwise, int blamed) {
    if (isInstance(value, type) == null) {
      Mark miss = miss(otherwise, Cause.OTHER_KIND, blamed);
      passIf(
          walk.out.compute(boolean.class, new Op.InstanceOf(type), walk.use(value, Object.class)),
          miss);
      walk.state().learn(value, isExact(type) ? Shape.ofClass(type) : Shape.ANY);
    }
  }

  /** The primitive in a value that is known to be a box of that type. */
  Known unboxed(Known value, Class<?> type) {
    Known same = walk.state().shape(value).same();
    Known source = same != null ? walk.simplest(walk.state(), same) : value;
    if (source.type == type) {
      return source;
    } else if (source.isConstant()) {
      return Known.constant(type, source.value);
    }
    Known bare = walk.compute(type, Opcode.MOVE, source.register);
    // Boxing a boolean again might give another object, since Java code can make its own Booleans.
    walk.state().learn(value, type == boolean.class ? Shape.ANY : Shape.sameAs(bare));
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
        && isInstance(value, Types.boxed(type)) == null) {
      requireInstance(value, Types.boxed(type), null, blamed);
      unboxed(value, type);
    }
  }

  /** The value that the instruction has read from a place that may hold a {@link NumberBox}. */
  Known unwrap(Known held) {
    int kinds =
        walk.mayGuess() ? walk.frame.profile.kinds[walk.position] : Kinds.LONG | Kinds.DOUBLE;
    Class<?> number = Kinds.numberType(kinds);
    if (number.isPrimitive()) {
      walk.out.handler = walk.exits.handler(Cause.OTHER_KIND, null);
      Known bare = walk.call(
          JavaCallee.quiet(
              NumberBox.class,
              number == long.class ? "expectLong" : "expectDouble",
              number,
              Object.class),
          held.register);
      walk.out.handler = null;
      return bare;
    } else if ((kinds & (Kinds.LONG | Kinds.DOUBLE)) == 0) {
      Mark exit = walk.exits.target(Cause.OTHER_KIND, walk.position);
      passUnless(
          walk.out.compute(boolean.class, new Op.InstanceOf(NumberBox.class), held.register), exit);
      return held;
    }
    walk.helperBytes += HelperBytes.MIXED_SLOT;
    return Known.register(Object.class, Layouts.unwrapped(walk.out, held.register));
  }

  // Receivers

  /**
   * Whether a case is the one for a context, if the site takes one, and a receiver; null if that is
   * not known.
   */
  @Nullable
  Boolean matches(SendCase each, Known context, Known receiver) {
    if (each.binder != null) {
      return walk.boundMethods.isMadeBy(receiver, each.binder);
    }
    Boolean sender = each.context == null ? Boolean.TRUE : isConstant(context, each.context);
    Boolean object = each.closureCode != null
        ? hasCode(receiver, each.closureCode)
        : each.test != null
            ? passes(receiver, usable(each.test))
            : each.superReceiver != null ? isConstant(receiver, each.superReceiver) : Boolean.TRUE;
    return (Boolean.FALSE.equals(sender) || Boolean.FALSE.equals(object))
        ? Boolean.FALSE
        : (sender == null || object == null) ? null : Boolean.TRUE;
  }

  /** Writes a guard that the case {@link #matches}. That must not be known to be false. */
  void requireMatch(SendCase each, Known context, Known receiver, @Nullable Junction otherwise) {
    if (each.context != null) {
      requireConstant(context, each.context, otherwise);
    }
    if (each.binder != null) {
      walk.boundMethods.requireMadeBy(receiver, each.binder, otherwise);
    } else if (each.closureCode != null) {
      requireCode(receiver, each.closureCode, otherwise);
    } else if (each.test != null) {
      requirePass(receiver, usable(each.test), otherwise);
    } else if (each.superReceiver != null) {
      requireConstant(receiver, each.superReceiver, otherwise);
    }
  }

  private static ReceiverTest usable(ReceiverTest test) {
    Assumption assumption = test.assumption();
    return assumption == null || assumption.isValid()
        ? test
        : new ReceiverTest(ReceiverTest.Kind.ISA, test.isa(), null, null);
  }

  private @Nullable Boolean isConstant(Known value, @Nullable Object expected) {
    Known simplest = walk.simplest(walk.state(), value);
    Class<?> exact = walk.state().shape(simplest).exact();
    if (simplest.isConstant()) {
      return simplest.value == expected;
    }
    return (simplest.isVirtual()
            || (exact != null && (expected == null || exact != expected.getClass())))
        ? Boolean.FALSE
        : null;
  }

  private void requireConstant(
      Known value, @Nullable Object expected, @Nullable Junction otherwise) {
    if (isConstant(value, expected) == null) {
      Mark miss = miss(otherwise, Cause.OTHER_RECEIVER, walk.position);
      Known constant = Known.constant(Object.class, expected);
      if (walk.bareType(walk.state(), value) != boolean.class) {
        passIf(
            walk.out.compute(
                boolean.class,
                Opcode.IDENTICAL,
                walk.use(value, Object.class),
                walk.use(constant, Object.class)),
            miss);
      } else if (Boolean.TRUE.equals(expected)) {
        passIf(walk.use(value, boolean.class), miss);
      } else {
        passUnless(walk.use(value, boolean.class), miss);
      }
      walk.state().learn(value, Shape.sameAs(constant));
    }
  }

  private @Nullable Boolean hasCode(Known value, AdaptiveBody code) {
    AdaptiveBody known = walk.state().shape(value).code();
    return known != null
        ? Boolean.valueOf(known == code)
        : Boolean.FALSE.equals(isInstance(value, BodyClosure.class)) ? Boolean.FALSE : null;
  }

  private void requireCode(Known value, AdaptiveBody code, @Nullable Junction otherwise) {
    if (hasCode(value, code) == null) {
      requireInstance(value, BodyClosure.class, otherwise);
      Mark miss = miss(otherwise, "a closure with other code", walk.position);
      int found = walk.out.compute(
          AdaptiveBody.class,
          Layouts.getter(BodyClosure.class, "body"),
          walk.use(value, Object.class));
      passIf(isSame(found, code), miss);
      walk.state().learn(value, Shape.ofClosure(code));
    }
  }

  /** Whether the value passes the test; null if that is not known. */
  @Nullable
  Boolean passes(Known value, ReceiverTest test) {
    Shape shape = walk.state().shape(value);
    if (test.kind() == ReceiverTest.Kind.IDENTITY) {
      return isConstant(value, test.expected());
    } else if (test.kind() == ReceiverTest.Kind.JVM_CLASS && shape.exact() != null) {
      return shape.exact() == test.expected();
    } else if (shape.passed() != null && shape.passed().isa() != test.isa()) {
      return Boolean.FALSE;
    } else if (shape.passed() != null && test.kind() == ReceiverTest.Kind.ISA) {
      return Boolean.TRUE;
    }
    Class<?> needed = test.kind() == ReceiverTest.Kind.ISA ? DynObject.class : Object.class;
    return (shape.code() != null || Boolean.FALSE.equals(isInstance(value, needed)))
        ? Boolean.FALSE
        : null;
  }

  /** Writes a guard that the value {@link #passes} the test. That must not be known to be false. */
  void requirePass(Known value, ReceiverTest test, @Nullable Junction otherwise) {
    walk.relyOn(test.assumption());
    if (test.kind() == ReceiverTest.Kind.IDENTITY) {
      requireConstant(value, test.expected(), otherwise);
    } else if (passes(value, test) == null) {
      Mark miss = miss(otherwise, Cause.OTHER_RECEIVER, walk.position);
      int object = walk.use(value, Object.class);
      if (test.expected() instanceof Class<?> type && isExact(type)) {
        passIf(walk.out.compute(boolean.class, new Op.InstanceOf(type), object), miss);
      } else if (test.expected() instanceof Class<?> type) {
        // No helper is called, so that the JIT profiles this test apart from all others.
        passUnless(isSame(object, null), miss);
        int found =
            walk.out.call(JavaCallee.quietMethod(Object.class, "getClass", Class.class), object);
        passIf(
            walk.out.compute(
                boolean.class, Opcode.IDENTICAL, found, walk.out.constant(Class.class, type)),
            miss);
      } else {
        if (isInstance(value, DynObject.class) == null) {
          passIf(walk.out.compute(boolean.class, new Op.InstanceOf(DynObject.class), object), miss);
        }
        Known found = walk.call(
            JavaCallee.quietMethod(DynObject.class, "isa", DynClass.class),
            walk.use(value, DynObject.class));
        passIf(isSame(found.register, test.isa()), miss);
      }
    }
    if (walk.state().shape(value).passed() == null) {
      walk.state().learn(value, Shape.passing(test));
    }
  }

  // Jumps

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
