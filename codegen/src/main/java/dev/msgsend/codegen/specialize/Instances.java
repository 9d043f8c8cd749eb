package dev.msgsend.codegen.specialize;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.cases.Action;
import dev.msgsend.cases.Place;
import dev.msgsend.codegen.interpret.Recipe;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.load.CodeLoader;
import dev.msgsend.internal.Types;
import dev.msgsend.layout.FieldLayout;
import dev.msgsend.spi.BuiltIn;
import dev.msgsend.spi.InlineObject;
import dev.msgsend.spi.WideObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes an instance with a plain {@code new}. An open object starts out virtual, and is never made
 * if only inlined code uses it. One that is needed is made after its initializer if it can be,
 * since the JIT then needs no test and no barrier to fill it.
 */
final class Instances {
  private final Walk walk;
  private final DynClass dynClass;
  private final BuiltIn.Instantiates.Plan plan;

  /** Stands for the instance's life as far as the end of its initializer. */
  private final Lessons.Allocation unfinished;

  Instances(Walk walk, Action.New made) {
    this.walk = walk;
    this.dynClass = made.dynClass();
    this.plan = made.plan();
    this.unfinished = walk.frame.lessons.allocation(~walk.position).slot(2);
    unfinished.escapes |= made.initializer() == null;
  }

  /** The instance that the initializer gets. */
  Known allocate() {
    Class<?> type = plan.jvmClass();
    InlineObject.Size size = plan.size();
    Known made;
    Facts facts = Facts.ofIsa(dynClass, false);
    if (type == null) {
      made = walk.callUnknown(
          JavaCallee.method(BuiltIn.Instantiates.Maker.class, "make", DynObject.class),
          walk.out.constant(BuiltIn.Instantiates.Maker.class, plan.maker()));
      facts = dynClass.jvmClass() == DynObject.class ? facts : Facts.NONE;
    } else if (size != null && size.type() == type) {
      return open(size);
    } else if (size == null
        && Types.isPublic(type)
        && type.getClassLoader() instanceof CodeLoader) {
      facts = facts.and(Facts.ofClass(type));
      made = walk.computeOrThrow(
          Object.class,
          new Op.Call(JavaCallee.quietConstructor(type, DynClass.class)),
          walk.out.constant(DynClass.class, dynClass));
    } else if (size != null && PlainConstructor.keepsItsObject(type)) {
      facts = facts.and(Facts.ofClass(type));
      made = walk.callUnknown(JavaCallee.of(plan.maker().handleWithoutAnnex()));
      Known annex = real(null, List.of());
      walk.call(
          JavaCallee.quiet(InlineObject.class, "attach", void.class, Object.class, Object.class),
          walk.use(made, Object.class),
          annex.register);
      new Slots(walk).rememberAnnex(made, annex);
    } else {
      // The constructor is the user's own, and could do anything.
      facts = Facts.ofClass(type);
      made = walk.callUnknown(JavaCallee.of(plan.maker().handle()));
    }
    walk.helperBytes += HelperBytes.NEW_INSTANCE;
    walk.state().learn(made, facts);
    return made;
  }

  private Known open(InlineObject.Size size) {
    Lessons.Allocation whole = walk.frame.lessons.allocation(walk.position);
    Lessons.Allocation allocation = whole.escapes ? unfinished : whole;
    if (allocation.escapes) {
      return real(dynClass, List.of());
    }
    Known made = walk.aggregates.withCells(
        Known.Form.INSTANCE,
        Object.class,
        allocation,
        Collections.nCopies(size.capacity(), Known.constant(Object.class, DynRuntime.ABSENT)));
    made.instance = facts(dynClass);
    return made;
  }

  /** The instance that the site gives, now that the initializer has run. */
  Known finish(Known instance) {
    if (!walk.isReachable() || instance.allocation != unfinished) {
      return instance;
    }
    State state = walk.state();
    for (Known content : List.copyOf(state.contents.values())) {
      if (holds(content, instance)) {
        walk.escape(state, instance);
      }
    }
    List<Known> values = new ArrayList<>();
    for (Known cell : instance.captures) {
      values.add(state.content(cell));
      state.contents.remove(cell);
    }
    return real(dynClass, values);
  }

  /** Only a closure holds values with no cell. */
  private static boolean holds(Known value, Known instance) {
    boolean holds = value == instance;
    for (int i = 0; value.form == Known.Form.CLOSURE && i < value.captures.size(); i++) {
      holds |= holds(value.captures.get(i), instance);
    }
    return holds;
  }

  /** An annex has no isa. */
  private Known real(@Nullable DynClass isa, List<Known> values) {
    InlineObject.Size size = requireNonNull(plan.size());
    FieldLayout layout = requireNonNull(plan.layout());
    Known made = walk.computeOrThrow(
        Object.class,
        new Op.Call(JavaCallee.quietConstructor(size.type(), DynClass.class, Object.class)),
        walk.out.constant(DynClass.class, isa),
        walk.out.constant(Object.class, layout));
    walk.state().learn(made, facts(isa));
    Slots slots = new Slots(walk);
    for (int index = 0; index < values.size(); index++) {
      Truth isAbsent = walk.guards.isConstant(values.get(index), DynRuntime.ABSENT);
      Place place = Place.of(size, layout, index);
      if (isAbsent != Truth.YES) {
        slots.put(made, place, values.get(index), /* isShared= */ false);
      }
      if (isAbsent == Truth.NO) {
        slots.remember(made, place, values.get(index));
      }
    }
    slots.fence("releaseFence");
    walk.helperBytes += HelperBytes.NEW_INSTANCE;
    return made;
  }

  private Facts facts(@Nullable DynClass isa) {
    Class<?> type = requireNonNull(plan.size()).type();
    return (isa == null ? Facts.NONE : Facts.ofIsa(isa, false))
        .and(Facts.ofClass(type))
        .and(Facts.ofSlots(new Facts.Slots(requireNonNull(plan.layout()), type, true)));
  }

  /** How an exit makes a virtual instance. */
  static Recipe recipe(Known virtual, List<Recipe> slots) {
    Facts facts = virtual.born();
    InlineObject.Size size = new InlineObject.Size(
        virtual.captures.size(), WideObject.class.isAssignableFrom(requireNonNull(facts.exact())));
    return new Recipe.NewInstance(
        requireNonNull(facts.isa()).of(),
        size,
        (FieldLayout) requireNonNull(facts.slots()).layout(),
        slots);
  }
}
