package dev.msgsend.codegen.specialize;

import dev.msgsend.DynRuntime;
import dev.msgsend.cases.Action;
import dev.msgsend.cases.Place;
import dev.msgsend.cases.Test;
import dev.msgsend.codegen.interpret.Kinds;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.IvarField;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.spi.InlineObject;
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

  Slots(Walk walk) {
    this.walk = walk;
  }

  Truth hasLayout(Known object, Test.Layout test) {
    Facts.Slots slots = walk.facts(object).slots();
    if (slots == null && walk.simplest(object).value instanceof InlineObject constant) {
      slots = new Facts.Slots(constant.layout, constant.getClass(), false);
    }
    if (slots != null && slots.layout() == test.layout()) {
      if (test.holder().isAssignableFrom(slots.holder())
          && (slots.isCurrent() || !test.current())) {
        return Truth.YES;
      }
    } else if (slots != null && slots.isCurrent()) {
      return Truth.NO;
    }
    return walk.guards.isInstance(object, test.holder()).and(Truth.MAYBE);
  }

  Truth isFilled(Known object, Test.Filled test) {
    Known value = knownValue(object, test.place());
    Truth isAbsent = value == null
        ? Truth.MAYBE
        : isVirtual(object, test.place())
            ? walk.guards.isConstant(value, DynRuntime.ABSENT)
            : Truth.NO;
    return isAbsent == Truth.MAYBE ? isAbsent : Truth.of((isAbsent == Truth.NO) == test.filled());
  }

  /** Writes a test whose outcome is not known. */
  void requireFilled(Known object, Test.Filled test, Mark miss) {
    Known value = knownValue(object, test.place());
    int isEmpty = value != null
        ? walk.guards.isSame(walk.use(value, Object.class), DynRuntime.ABSENT)
        : walk.guards.isSame(content(object, test.place()).register, null);
    if (test.filled()) {
      walk.guards.passUnless(isEmpty, miss);
    } else {
      walk.guards.passIf(isEmpty, miss);
    }
  }

  /** The value of a field that has had these {@link Kinds}. The path ends if there is none. */
  Known load(Known object, Place place, int kinds, @Nullable Junction otherwise) {
    Known value = knownValue(object, place);
    if (value == null) {
      value = valueIn(content(object, place), place, kinds, otherwise);
      if (place.isInside()) {
        walk.state().ivars =
            walk.state().ivars.with(object, InlineObject.field(place.index()), value);
      }
      return value;
    }
    Test.Filled test = new Test.Filled(0, place, true);
    if (isFilled(object, test) == Truth.NO) {
      walk.guards.fail(otherwise, MISSING);
    } else if (isFilled(object, test) == Truth.MAYBE) {
      requireFilled(object, test, walk.guards.miss(otherwise, MISSING, walk.position));
    }
    return value;
  }

  private Known valueIn(Known held, Place place, int kinds, @Nullable Junction otherwise) {
    // A test for one kind of value rules out an empty slot and nil as well.
    if (walk.mayGuess() && kinds == Kinds.BOOLEAN) {
      walk.guards.requireInstance(held, Boolean.class, otherwise);
      return held;
    } else if (otherwise != null
        || !place.mayHoldBox()
        || !Kinds.numberType(kinds).isPrimitive()) {
      Mark miss = walk.guards.miss(otherwise, MISSING, walk.position);
      walk.guards.passUnless(walk.guards.isSame(held.register, null), miss);
    }
    Known value = place.mayHoldBox() ? walk.guards.unwrap(held, kinds) : held;
    return value.type.isPrimitive() ? value : convert("valueOf", value);
  }

  void store(Known object, Known value, Action.Store store) {
    Place place = store.place();
    if (isVirtual(object, place)) {
      walk.state().contents.put(object.captures.get(place.index()), value);
      return;
    }
    Class<?> bare = walk.bareType(value);
    if (store.replaces() && place.mayHoldBox() && (bare == long.class || bare == double.class)) {
      // A number gets a box that the slot owns only where it replaces another value.
      Mark done = new Mark();
      int held = content(object, place).register;
      fill(object, place, Memory.overwriteOrBox(walk, held, walk.use(value, bare), done));
      walk.out.place(done);
    } else {
      fill(object, place, walk.use(contentOf(value), Object.class));
    }
    State state = walk.state();
    if (place.isInside()) {
      Field field = InlineObject.field(place.index());
      state.ivars = state.ivars.without(field).with(object, field, value);
    }
    state.effect();
  }

  private static boolean isVirtual(Known object, Place place) {
    return object.isVirtual() && place.isInside() && place.index() < object.captures.size();
  }

  /** The value in a slot, if the code has just used it; or for a virtual object, that or ABSENT. */
  private @Nullable Known knownValue(Known object, Place place) {
    if (isVirtual(object, place)) {
      return walk.state().content(object.captures.get(place.index()));
    }
    return place.isInside()
        ? walk.state().ivars.value(object, InlineObject.field(place.index()))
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

  private Known contentOf(Known value) {
    Truth isNil = walk.guards.isConstant(value, null);
    if (isNil == Truth.YES) {
      return Known.constant(Object.class, InlineObject.NIL);
    }
    return isNil == Truth.NO ? value : convert("contentOf", value);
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

  private Known convert(String how, Known value) {
    return walk.call(
        JavaCallee.quiet(InlineObject.class, how, Object.class, Object.class),
        walk.use(value, Object.class));
  }

  private static Op inside(Place place, boolean writes) {
    return new Op.Ivar(new IvarField(InlineObject.field(place.index())), writes);
  }
}
