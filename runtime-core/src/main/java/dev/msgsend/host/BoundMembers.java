package dev.msgsend.host;

import static java.lang.invoke.MethodHandles.lookup;

import dev.msgsend.DynClass;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.MethodContext;
import dev.msgsend.MethodTable;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.link.Bootstraps;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Gives a member of a bound type a method, which can then be aliased and exchanged. The method is
 * in a mixin of the class, and is just a super send of its own selector. So it changes no send: it
 * yields to the superclasses, and reaches Java under the rules of the day.
 */
final class BoundMembers {
  private BoundMembers() {}

  static void add(DynClass dynClass, Selector selector) {
    MethodTable mixin = mixinOf(dynClass);
    mixin.add(selector.name(), superSend(selector));
    dynClass.include(mixin);
  }

  private static synchronized MethodTable mixinOf(DynClass dynClass) {
    if (dynClass.getAssociated(BoundMembers.class) instanceof MethodTable known) {
      return known;
    }
    MethodTable made = dynClass.runtime().newMixin("Java");
    dynClass.setAssociated(BoundMembers.class, made);
    return made;
  }

  private static Implementation superSend(Selector selector) {
    if (selector.arity().isEmpty()) {
      return Implementation.of(call -> call.superSend(selector.name(), call.arguments()));
    }
    MethodType type = Signature.objects(selector.arity().getAsInt()).callType();
    MethodHandle runtime = MethodHandles.constant(DynRuntime.class, selector.runtime());
    MethodHandle send = Bootstraps.superSend(
            lookup(),
            "superSend",
            type.insertParameterTypes(0, MethodContext.class),
            runtime,
            selector.name())
        .dynamicInvoker();
    int[] order = new int[type.parameterCount() + 1];
    for (int i = 0; i < order.length; i++) {
      order[i] = i < 2 ? 1 - i : i; // An implementation takes self before its context.
    }
    return Implementation.of(MethodHandles.permuteArguments(
        send, type.insertParameterTypes(1, MethodContext.class), order));
  }
}
