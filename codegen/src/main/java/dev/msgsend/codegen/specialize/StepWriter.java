package dev.msgsend.codegen.specialize;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.cases.Action;
import dev.msgsend.cases.Case;
import dev.msgsend.cases.Read;
import dev.msgsend.cases.Step;
import dev.msgsend.cases.Test;
import dev.msgsend.codegen.interpret.Cause;
import dev.msgsend.codegen.interpret.Kinds;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.internal.Types;
import dev.msgsend.spi.InlineObject;
import dev.msgsend.spi.SharedClosure;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the tests and reads of a case, as far as their outcome is not known. For one that has no
 * rule here it writes a call of the definition.
 */
final class StepWriter {
  private final Walk walk;
  private final TypeGuards guards;
  private final Slots slots;

  StepWriter(Walk walk) {
    this.walk = walk;
    this.guards = walk.guards;
    this.slots = new Slots(walk);
  }

  /**
   * What is known of the case's tests. Those that only look for a missing value may be left out.
   */
  Truth outcome(Case of, List<Known> operands, boolean all) {
    List<Known> values = new ArrayList<>(operands);
    Truth outcome = Truth.YES;
    for (Step step : of.steps()) {
      if (step instanceof Read read) {
        Known known = knownValue(read, values);
        values.add(known != null ? known : Known.register(Object.class, Instruction.NONE));
      } else if (all || !(step instanceof Test.Filled || step instanceof Test.Differs)) {
        outcome = outcome.and(outcome((Test) step, values.get(step.operand())));
      }
      if (outcome == Truth.NO) {
        break;
      }
    }
    return outcome;
  }

  private Truth outcome(Test test, Known value) {
    Known simplest = walk.simplest(value);
    Facts facts = walk.facts(value);
    if (test instanceof Test.Same same) {
      return guards.isConstant(value, same.expected());
    } else if (test instanceof Test.Differs differs) {
      Truth isSame = guards.isConstant(value, differs.unwanted());
      return isSame == Truth.MAYBE ? isSame : Truth.of(isSame == Truth.NO);
    } else if (test instanceof Test.Equal && simplest.value instanceof String name) {
      return Truth.of(test.passes(name));
    } else if (test instanceof Test.JvmClass type && (facts.exact() != null || simplest.isNil())) {
      return Truth.of(facts.exact() == type.type());
    } else if (test instanceof Test.JvmClass type && type.isa() != null && facts.isa() != null) {
      return facts.isa().of() == type.isa() ? Truth.MAYBE : Truth.NO;
    } else if (test instanceof Test.Isa isa && isa.lasts() && simplest.value instanceof DynObject) {
      return Truth.of(test.passes(simplest.value));
    } else if (test instanceof Test.Isa isa) {
      return facts.isa() != null
          ? Truth.of(facts.isa().of() == isa.isa())
          : onlyIf(value, DynObject.class);
    } else if (test instanceof Test.Code code) {
      return facts.code() != null
          ? Truth.of(facts.code() == code.code())
          : onlyIf(value, SharedClosure.class);
    } else if (test instanceof Test.NoClosure && facts.exact() != null) {
      return Truth.of(!Closure.class.isAssignableFrom(facts.exact()));
    } else if (test instanceof Test.Length length && simplest.form == Known.Form.ARRAY) {
      return Truth.of(simplest.captures.size() == length.length());
    } else if (test instanceof Test.Layout layout) {
      return slots.hasLayout(value, layout);
    } else if (test instanceof Test.Filled filled) {
      return slots.isFilled(value, filled);
    } else if (test instanceof Test.Inherits inherits && value.isVirtual()) {
      return Truth.of(inherits.prototype() == null);
    } else if (test instanceof Test.NoHolder && slots.knownHolder(value) != null) {
      return Truth.NO;
    } else if (test instanceof Test.NoHolder || test instanceof Test.Answered) {
      return onlyIf(value, DynObject.class);
    }
    return Truth.MAYBE;
  }

  /** The outcome of a test that only instances of the type can pass. */
  private Truth onlyIf(Known value, Class<?> type) {
    return guards.isInstance(value, type).and(Truth.MAYBE);
  }

  /** What a read gives, if that takes no code. */
  private @Nullable Known knownValue(Read read, List<Known> values) {
    if (read instanceof Read.Constant constant) {
      return walk.constant(constant.constant());
    }
    Known from = walk.simplest(values.get(read.operand()));
    if (read instanceof Read.Annex) {
      return slots.knownHolder(values.get(read.operand()));
    } else if (read instanceof Read.BoundSelf && from.binder != null) {
      return from.captures.get(0);
    } else if (read instanceof Read.BoundSelf && from.isConstant()) {
      return walk.constant(read.read(from.value));
    } else if (read instanceof Read.Element element && from.form == Known.Form.ARRAY) {
      return walk.state().content(from.captures.get(element.index()));
    }
    return null;
  }

  /** Writes the steps, and gives the case's values. The path ends if they cannot pass. */
  List<Known> write(Case of, List<Known> operands, @Nullable Junction otherwise) {
    List<Known> values = new ArrayList<>(operands);
    for (Step step : of.steps()) {
      if (!walk.isReachable()) {
        break;
      } else if (step instanceof Read read) {
        boolean isResult = of.action instanceof Action.Give give && give.operand() == values.size();
        values.add(read(read, values, isResult, otherwise));
      } else {
        require((Test) step, values.get(step.operand()), otherwise);
      }
    }
    return values;
  }

  private void require(Test test, Known value, @Nullable Junction otherwise) {
    Truth known = outcome(test, value);
    if (known == Truth.NO) {
      guards.fail(otherwise, causeOfFailing(test));
      return;
    } else if (known == Truth.MAYBE) {
      test(test, value, guards.miss(otherwise, causeOfFailing(test), walk.position));
    }
    if (test instanceof Test.JvmClass type
        && type.isa() != null
        && walk.facts(value).isa() == null) {
      walk.state().learn(value, Facts.ofIsa(type.isa(), true));
    }
  }

  private static String causeOfFailing(Test test) {
    if (test instanceof Test.Layout || test instanceof Test.NoHolder) {
      return "an object with another layout";
    } else if (test instanceof Test.Filled) {
      return Slots.MISSING;
    } else if (test instanceof Test.Differs) {
      return "the removal of a field";
    }
    return test instanceof Test.Code ? "a closure with other code" : Cause.OTHER_RECEIVER;
  }

  /** The frequent tests call no helper, so that the JIT profiles each apart from all others. */
  private void test(Test test, Known value, Mark miss) {
    if (test instanceof Test.Same same) {
      guards.requireConstant(value, same.expected(), miss);
      return;
    } else if (test instanceof Test.Filled filled) {
      slots.requireFilled(value, filled, miss);
      return;
    }
    int object = walk.use(value, Object.class);
    Facts shown = Facts.NONE;
    if (test instanceof Test.Differs differs) {
      guards.passUnless(guards.isSame(object, differs.unwanted()), miss);
    } else if (test instanceof Test.JvmClass type && Types.isExact(type.type())) {
      guards.passIf(guards.instanceOf(object, type.type()), miss);
      shown = Facts.ofClass(type.type());
    } else if (test instanceof Test.JvmClass type) {
      requireClass(object, type.type(), miss);
      shown = Facts.ofClass(type.type());
    } else if (test instanceof Test.Isa isa) {
      narrow(value, object, DynObject.class, miss);
      JavaCallee isaOf = isa.lasts()
          ? JavaCallee.quiet(Test.Isa.class, "lastingIsaOf", DynClass.class, DynObject.class)
          : JavaCallee.quietMethod(DynObject.class, "isa", DynClass.class);
      Known found = walk.call(isaOf, walk.use(value, DynObject.class));
      guards.passIf(guards.isSame(found.register, isa.isa()), miss);
      shown = Facts.ofIsa(isa.isa(), isa.lasts());
    } else if (test instanceof Test.Code code) {
      shown = Facts.ofClosure(code.code());
      narrow(value, object, shown.exact() != null ? shown.exact() : SharedClosure.class, miss);
      requireField(object, SharedClosure.class, "code", code.code(), miss);
    } else if (test instanceof Test.Layout layout) {
      if (layout.isExact()) {
        requireClass(object, layout.holder(), miss);
        shown = Facts.ofClass(layout.holder());
      } else {
        narrow(value, object, layout.holder(), miss);
      }
      requireField(object, InlineObject.class, "layout", layout.layout(), miss);
      shown = shown.and(Facts.ofSlots(new Facts.Slots(layout.layout(), layout.holder(), true)));
    } else {
      guards.passIf(definition(Test.class, test, "passes", boolean.class, object).register, miss);
    }
    walk.state().learn(value, shown);
  }

  private void requireClass(int object, Class<?> type, Mark miss) {
    guards.passUnless(guards.isSame(object, null), miss);
    int found =
        walk.out.call(JavaCallee.quietMethod(Object.class, "getClass", Class.class), object);
    int expected = walk.out.constant(Class.class, type);
    guards.passIf(walk.out.compute(boolean.class, Opcode.IDENTICAL, found, expected), miss);
  }

  private void narrow(Known value, int object, Class<?> type, Mark miss) {
    if (guards.isInstance(value, type) != Truth.YES) {
      guards.passIf(guards.instanceOf(object, type), miss);
    }
  }

  private void requireField(int object, Class<?> owner, String field, Object expected, Mark miss) {
    int found = walk.out.compute(Object.class, SharedState.getter(owner, field), object);
    guards.passIf(guards.isSame(found, expected), miss);
  }

  private Known read(
      Read read, List<Known> values, boolean isResult, @Nullable Junction otherwise) {
    Known known = knownValue(read, values);
    if (known != null) {
      return known;
    }
    Known from = values.get(read.operand());
    if (read instanceof Read.Slot slot) {
      int kinds = isResult ? walk.frame.profile.kinds[walk.position] : Kinds.OTHER;
      return slots.load(from, slot.place(), kinds, otherwise);
    }
    Known value = definition(Read.class, read, "read", Object.class, walk.use(from, Object.class));
    if (read.mayFail()) {
      Mark miss = guards.miss(otherwise, Slots.MISSING, walk.position);
      guards.passUnless(guards.isSame(value.register, DynRuntime.ABSENT), miss);
    }
    if (read instanceof Read.Annex) {
      slots.rememberAnnex(from, value);
    }
    return value;
  }

  private Known definition(Class<?> kind, Step step, String method, Class<?> result, int value) {
    walk.helperBytes += HelperBytes.SITE;
    return walk.call(
        JavaCallee.quietMethod(kind, method, result, Object.class),
        walk.out.constant(kind, step),
        value);
  }
}
