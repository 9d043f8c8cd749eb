package dev.msgsend.codegen.specialize;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.codegen.interpret.Recipe;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.load.CodeLoader;
import dev.msgsend.internal.Types;
import dev.msgsend.spi.BuiltIn;
import dev.msgsend.spi.Internals;
import java.util.Collections;
import java.util.List;

/**
 * Makes an instance with a plain {@code new}. An open object starts out virtual, and is never made
 * if only inlined code uses it.
 */
final class Instances {
  private final Walk walk;

  Instances(Walk walk) {
    this.walk = walk;
  }

  Known allocate(DynClass dynClass, BuiltIn.Instantiates.Plan plan) {
    Class<?> type = plan.jvmClass();
    Object layout = plan.layout();
    Facts facts = Facts.ofIsa(dynClass, false);
    int isa = walk.out.constant(DynClass.class, dynClass);
    Known made;
    if (type == null) {
      made =
          walk.callUnknown(JavaCallee.method(DynClass.class, "newInstance", DynObject.class), isa);
    } else if (layout != null) {
      facts =
          facts.and(Facts.ofClass(type)).and(Facts.ofSlots(new Facts.Slots(layout, type, true)));
      Lessons.Allocation allocation = walk.frame.lessons.allocation(walk.position);
      if (!allocation.escapes) {
        made = walk.aggregates.withCells(
            Known.Form.INSTANCE,
            Object.class,
            allocation,
            Collections.nCopies(plan.slots(), Known.constant(Object.class, DynRuntime.ABSENT)));
        made.instance = facts;
        return made;
      }
      JavaCallee constructor = JavaCallee.quietConstructor(type, DynClass.class, Object.class);
      made = walk.computeOrThrow(
          Object.class, new Op.Call(constructor), isa, walk.out.constant(Object.class, layout));
    } else if (Types.isPublic(type) && type.getClassLoader() instanceof CodeLoader) {
      facts = facts.and(Facts.ofClass(type));
      made = walk.computeOrThrow(
          Object.class, new Op.Call(JavaCallee.quietConstructor(type, DynClass.class)), isa);
    } else {
      // The constructor is the user's own, and could do anything.
      facts = Facts.ofClass(type);
      made = walk.callUnknown(JavaCallee.of(Internals.MODEL.allocator(dynClass)));
    }
    walk.helperBytes += HelperBytes.NEW_INSTANCE;
    walk.state().learn(made, facts);
    return made;
  }

  /** How an exit makes a virtual instance. */
  static Recipe recipe(Known virtual, List<Recipe> slots) {
    Facts facts = virtual.born();
    return new Recipe.NewInstance(
        requireNonNull(facts.isa()).of(), requireNonNull(facts.slots()).layout(), slots);
  }
}
