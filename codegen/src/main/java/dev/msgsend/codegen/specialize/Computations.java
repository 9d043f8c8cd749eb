package dev.msgsend.codegen.specialize;

import dev.msgsend.codegen.interpret.Kinds;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Operator;
import dev.msgsend.codegen.support.Values;
import dev.msgsend.internal.Types;
import org.jspecify.annotations.Nullable;

/** Specializes conversions, tests, operators and calls of Java code. */
final class Computations {
  private final Walk walk;

  Computations(Walk walk) {
    this.walk = walk;
  }

  Known operator(Operator operator) {
    if (operator == Operator.NOT) {
      return not(walk.operand(0));
    }
    return operator == Operator.AND || operator == Operator.OR
        ? logical(operator == Operator.OR)
        : walk.copy();
  }

  Known move() {
    Known value = walk.operand(0);
    Class<?> from = walk.operandType(0);
    Class<?> to = walk.resultType();
    if (from == to || (!to.isPrimitive() && to.isAssignableFrom(Types.boxed(from)))) {
      return value;
    }
    Class<?> exact = walk.facts(value).exact();
    if (!to.isPrimitive()) {
      if (value.isNil() || (exact != null && to.isAssignableFrom(exact))) {
        return value;
      }
      Known cast = walk.copy();
      // What is known of a value of another class would contradict the type of the result.
      if (exact == null) {
        walk.state().learn(cast, walk.facts(value));
      }
      return cast;
    } else if (!from.isPrimitive() && exact == Types.boxed(to)) {
      return walk.guards.unboxed(value, to);
    }
    return walk.copy();
  }

  Known identical(Known left, Known right) {
    State state = walk.state();
    Known a = walk.simplest(state, left);
    Known b = walk.simplest(state, right);
    Class<?> classOfA = state.facts(a).exact();
    Class<?> classOfB = state.facts(b).exact();
    boolean byValue = walk.instruction().code == Opcode.SAME_VALUE;
    if (a.isConstant() && b.isConstant()) {
      return Known.truth(byValue ? Values.same(a.value, b.value) : a.value == b.value);
    } else if (a == b || a.isVirtual() || b.isVirtual()) {
      return Known.truth(a == b);
    } else if ((classOfA != null || a.isNil())
        && (classOfB != null || b.isNil())
        && classOfA != classOfB) {
      return Known.truth(false);
    } else if (a.type == boolean.class
        && !a.isConstant()
        && b.isConstant()
        && Kinds.of(b.value) == Kinds.BOOLEAN) {
      return Boolean.TRUE.equals(b.value) ? a : not(a);
    } else if (byValue && classOfA == Long.class && classOfB == Long.class) {
      return walk.compute(
          boolean.class, Operator.EQUAL, walk.use(a, long.class), walk.use(b, long.class));
    }
    boolean mayBeNumbers = byValue && mayBeNumber(a, classOfA) && mayBeNumber(b, classOfB);
    Known test = walk.compute(
        boolean.class,
        mayBeNumbers ? Opcode.SAME_VALUE : Opcode.IDENTICAL,
        walk.use(a, Object.class),
        walk.use(b, Object.class));
    // An equal number in another box cannot stand for this one, if Java code can tell them apart.
    if (b.isConstant() && (!mayBeNumbers || walk.specializer.unboxes)) {
      test.subject = left;
      test.ifTrue = Facts.sameAs(Known.constant(Object.class, b.value));
    }
    return test;
  }

  private static boolean mayBeNumber(Known value, @Nullable Class<?> exact) {
    return !value.isNil() && (exact == null || exact == Long.class || exact == Double.class);
  }

  Known instanceOf(Known value, Class<?> type) {
    Truth known = walk.guards.isInstance(value, type);
    if (known != Truth.MAYBE) {
      return Known.truth(known == Truth.YES);
    }
    Known test = walk.copy();
    if (Types.isExact(type)) {
      test.subject = value;
      test.ifTrue = Facts.ofClass(type);
    }
    return test;
  }

  private Known not(Known value) {
    Known simplest = walk.simplest(value);
    if (simplest.value instanceof Boolean known) {
      return Known.truth(!known);
    }
    Known negation = walk.compute(boolean.class, Operator.NOT, walk.use(simplest, boolean.class));
    negation.subject = simplest;
    negation.ifTrue = Facts.sameAs(Known.truth(false));
    negation.ifFalse = Facts.sameAs(Known.truth(true));
    return negation;
  }

  private Known logical(boolean decisive) {
    for (int i = 0; i < 2; i++) {
      if (walk.simplest(walk.operand(i)).value instanceof Boolean known) {
        return walk.operand(known == decisive ? i : 1 - i);
      }
    }
    return walk.copy();
  }

  /** All inlined bodies share one JVM frame, so one reserve on a path is enough. */
  Known reserve() {
    if (!walk.state().reserved) {
      walk.copy();
      walk.helperBytes += HelperBytes.CALL;
      walk.state().reserved = true;
    }
    return Known.nil();
  }

  Known call(JavaCallee callee) {
    Known known = walk.aggregates.ask(callee);
    if (known != null) {
      return known;
    }
    Known result = walk.copy();

    walk.helperBytes += HelperBytes.JAVA_CALL;

    return result;
  }
}
