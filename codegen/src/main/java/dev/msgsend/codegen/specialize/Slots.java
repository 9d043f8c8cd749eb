package dev.msgsend.codegen.specialize;

import static dev.msgsend.spi.Internals.MODEL;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.cases.Place;
import dev.msgsend.cases.Test;
import dev.msgsend.codegen.interpret.Cause;
import dev.msgsend.codegen.interpret.Kinds;
import dev.msgsend.codegen.ir.Assembler;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.IvarField;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.internal.Types;
import dev.msgsend.layout.ObjectState;
import dev.msgsend.spi.InlineObject;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * Loads and stores the slots of open objects, virtual or not. A field keeps its slot in every later
 * layout of its object, so one test of the layout serves for the rest of the routine, whatever code
 * runs.
 */
final class Slots {
  static final String MISSING = "a missing field";

  private final Walk walk;
  private final TypeGuards guards;

  Slots(Walk walk) {
    this.walk = walk;
    this.guards = walk.guards;
  }

  Truth hasLayout(Known object, Test.Layout test) {
    Facts facts = walk.facts(object);
    Facts.Slots slots = facts.slots();
    if (slots == null && walk.simplest(object).value instanceof InlineObject constant) {
      slots = new Facts.Slots(constant.layout, constant.getClass(), false);
    }
    if (test.isExact() && facts.exact() != null && facts.exact() != test.holder()) {
      return Truth.NO;
    } else if (slots != null && slots.layout() == test.layout()) {
      boolean fits =
          test.isExact() ? facts.exact() != null : test.holder().isAssignableFrom(slots.holder());
      if (fits && (slots.isCurrent() || !test.current())) {
        return Truth.YES;
      }
    } else if (slots != null && slots.isCurrent()) {
      return Truth.NO;
    }
    return guards.isInstance(object, test.holder()).and(Truth.MAYBE);
  }

  /** The holder of an object's fields, if that takes no code. */
  @Nullable
  Known knownHolder(Known object) {
    if (walk.facts(object).slots() != null) {
      return object;
    } else if (walk.simplest(object).value instanceof DynObject constant
        && !(constant instanceof DynClass)) {
      InlineObject holder = MODEL.holderOf(constant);
      return holder == null ? null : walk.constant(holder);
    }
    return walk.state().ivars.value(object, annexField());
  }

  void rememberAnnex(Known object, Known annex) {
    walk.state().ivars = walk.state().ivars.with(object, annexField(), annex);
  }

  private static Field annexField() {
    return SharedState.getter(ObjectState.class, "annex").field().field();
  }

  Truth isFilled(Known object, Test.Filled test) {
    Known value = knownValue(object, test.place());
    Truth isAbsent = value == null
        ? Truth.MAYBE
        : isVirtual(object, test.place()) ? guards.isConstant(value, DynRuntime.ABSENT) : Truth.NO;
    return isAbsent == Truth.MAYBE ? isAbsent : Truth.of((isAbsent == Truth.NO) == test.filled());
  }

  /** Writes a test whose outcome is not known. */
  void requireFilled(Known object, Test.Filled test, Mark miss) {
    Known value = knownValue(object, test.place());
    int held = walk.use(value != null ? value : content(object, test.place()), Object.class);
    if (test.filled()) {
      guards.passUnless(guards.isSame(held, DynRuntime.ABSENT), miss);
    } else {
      guards.passIf(guards.isSame(held, DynRuntime.ABSENT), miss);
    }
  }

  // Loads

  /** The value of a field that has had these {@link Kinds}. The path ends if there is none. */
  Known load(Known object, Place place, int kinds, @Nullable Junction otherwise) {
    Known value = knownValue(object, place);
    if (value == null) {
      value = valueIn(object, place, kinds, otherwise);
      remember(object, place, value);
      return value;
    }
    Test.Filled test = new Test.Filled(0, place, true);
    if (isFilled(object, test) == Truth.NO) {
      guards.fail(otherwise, MISSING);
    } else if (isFilled(object, test) == Truth.MAYBE) {
      requireFilled(object, test, guards.miss(otherwise, MISSING, walk.position));
    }
    return value;
  }

  private Known valueIn(Known object, Place place, int kinds, @Nullable Junction otherwise) {
    Known held = content(object, place);
    boolean expectsBare =
        walk.mayGuess() && walk.specializer.unboxes && place.holdsBare(Kinds.numberType(kinds));
    // A test for one kind of value rules out an empty slot as well.
    if (walk.mayGuess() && kinds == Kinds.BOOLEAN) {
      guards.requireInstance(held, Boolean.class, otherwise);
      return held;
    } else if (otherwise != null || !expectsBare) {
      guards.passUnless(
          guards.isSame(held.register, DynRuntime.ABSENT),
          guards.miss(otherwise, MISSING, walk.position));
    }
    if (place.isPlain()) {
      return held;
    } else if (expectsBare) {
      guards.passIf(isBare(held), walk.exits.target(Cause.OTHER_KIND, walk.position));
      return bareNumber(object, place);
    } else if (place.bits() >= 0
        && walk.mayGuess()
        && (kinds & Kinds.ofType(place.numberType())) == 0) {
      guards.passUnless(isBare(held), walk.exits.target(Cause.OTHER_KIND, walk.position));
    } else if (place.bits() >= 0 || !walk.specializer.unboxes) {
      return anyValue(object, place, held);
    }
    return guards.unwrap(held, kinds);
  }

  private Known anyValue(Known object, Place place, Known held) {
    Assembler out = walk.out;
    int value = out.register(Object.class);
    Mark done = new Mark();
    if (place.bits() >= 0) {
      Mark notBare = new Mark();
      guards.passIf(isBare(held), notBare);
      out.assign(value, Opcode.MOVE, walk.use(bareNumber(object, place), Object.class));
      out.jump(done);
      out.place(notBare);
    }
    out.assign(value, Opcode.MOVE, SharedState.unwrapped(out, held.register));
    out.place(done);
    walk.helperBytes += HelperBytes.MIXED_SLOT;
    return Known.register(Object.class, value);
  }

  private int isBare(Known held) {
    return guards.isSame(held.register, InlineObject.BARE);
  }

  private Known bareNumber(Known object, Place place) {
    fence("loadLoadFence");
    Known bits = walk.compute(long.class, bits(place, false), walk.use(object, Object.class));
    return place.numberType() == long.class
        ? bits
        : Known.register(
            double.class,
            walk.out.call(
                JavaCallee.quiet(Double.class, "longBitsToDouble", double.class, long.class),
                bits.register));
  }

  // Stores

  /** @param replaces whether the slot is likely to be filled */
  void store(Known object, Place place, Known value, boolean replaces) {
    State state = walk.state();
    if (isVirtual(object, place)) {
      state.contents.put(object.captures.get(place.index()), value);
      return;
    }
    Class<?> bare = walk.bareType(value);
    Known old = knownValue(object, place);
    if (place.holdsBare(bare) && old != null && walk.bareType(old) == bare) {
      storeBits(object, place, walk.use(value, bare));
    } else if (!place.isPlain()
        && !place.holdsBare(bare)
        && replaces
        && (bare == long.class || bare == double.class)) {
      // A number gets a box that the slot owns only where it replaces another value.
      Mark done = new Mark();
      int held = content(object, place).register;
      fill(object, place, Memory.overwriteOrBox(walk, held, walk.use(value, bare), done));
      walk.out.place(done);
    } else {
      put(object, place, value, /* isShared= */ true);
    }
    if (place.isInside()) {
      // Another value that was read from may be this same object.
      state.ivars = state.ivars.without(place.size().slot(place.index()));
    }
    remember(object, place, value);
    state.effect();
  }

  /** Writes what {@link InlineObject#put} does. An object that is not shared yet needs no fence. */
  void put(Known object, Place place, Known value, boolean isShared) {
    Class<?> box = Types.boxed(place.numberType());
    Truth isNumber = place.bits() < 0 ? Truth.NO : guards.isInstance(value, box);
    Mark done = new Mark();
    Mark plain = new Mark();
    if (isNumber == Truth.MAYBE) {
      guards.passIf(guards.instanceOf(walk.use(value, Object.class), box), plain);
    }
    if (isNumber != Truth.NO) {
      storeBits(object, place, walk.use(value, place.numberType()));
      if (isShared) {
        guards.passUnless(isBare(content(object, place)), done);
        fence("storeStoreFence");
      }
      fill(object, place, walk.out.constant(Object.class, InlineObject.BARE));
    }
    if (isNumber == Truth.MAYBE) {
      walk.out.jump(done);
      walk.out.place(plain);
    }
    if (isNumber != Truth.YES) {
      fill(object, place, walk.use(value, Object.class));
    }
    walk.out.place(done);
  }

  private void storeBits(Known object, Place place, int number) {
    int bits = place.numberType() == long.class
        ? number
        : walk.out.call(
            JavaCallee.quiet(Double.class, "doubleToRawLongBits", long.class, double.class),
            number);
    walk.out.run(bits(place, true), walk.use(object, Object.class), bits);
  }

  /** Writes one of the fences of {@link VarHandle}. */
  void fence(String name) {
    walk.out.call(JavaCallee.quiet(VarHandle.class, name, void.class));
    walk.helperBytes += HelperBytes.BARE_READ;
  }

  // Contents

  private static boolean isVirtual(Known object, Place place) {
    return object.isVirtual() && place.isInside() && place.index() < object.captures.size();
  }

  /** Notes the value, which is not {@code ABSENT}, until other code runs. */
  void remember(Known object, Place place, Known value) {
    if (place.isInside()) {
      walk.state().ivars = walk.state().ivars.with(object, place.size().slot(place.index()), value);
    }
  }

  /** The value in a slot, if the code has just used it; or for a virtual object, that or ABSENT. */
  private @Nullable Known knownValue(Known object, Place place) {
    if (isVirtual(object, place)) {
      return walk.state().content(object.captures.get(place.index()));
    }
    return place.isInside()
        ? walk.state().ivars.value(object, place.size().slot(place.index()))
        : null;
  }

  private Known content(Known object, Place place) {
    int holder = walk.use(object, Object.class);
    return place.isInside()
        ? walk.compute(Object.class, inside(place, false), holder)
        : walk.call(
            JavaCallee.quietMethod(Place.class, "content", Object.class, Object.class),
            walk.out.constant(Place.class, place),
            holder);
  }

  private void fill(Known object, Place place, int content) {
    int holder = walk.use(object, Object.class);
    if (place.isInside()) {
      walk.out.run(inside(place, true), holder, content);
    } else {
      walk.call(
          JavaCallee.quietMethod(Place.class, "fill", void.class, Object.class, Object.class),
          walk.out.constant(Place.class, place),
          holder,
          content);
    }
  }

  private static Op inside(Place place, boolean writes) {
    return new Op.Ivar(new IvarField(place.size().slot(place.index())), writes);
  }

  private static Op bits(Place place, boolean writes) {
    return new Op.Ivar(new IvarField(place.size().bits(place.bits())), writes);
  }
}
