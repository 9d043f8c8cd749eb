package dev.msgsend.samples.scenario;

import dev.msgsend.Call;
import dev.msgsend.DynClass;
import dev.msgsend.Implementation;
import dev.msgsend.Lambda;
import dev.msgsend.MethodTable;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.objc.Invocation;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Installs the forwarding hooks that a scenario's lines ask for. Each hook has a table by selector,
 * and calls super for others.
 */
final class HookTables {
  private record Table(String kind, DynClass side) {}

  private record Resolver(DynClass side, String selector) {}

  private final World world;
  private final Bodies bodies;
  private final Map<Table, Map<String, Lambda>> tables = new HashMap<>();
  private final Map<Resolver, Integer> asked = new HashMap<>();

  HookTables(World world, Bodies bodies) {
    this.world = world;
    this.bodies = bodies;
  }

  int asked(Step step) {
    return asked.getOrDefault(new Resolver(world.side(step, 1), step.selector(2)), 0);
  }

  void add(Step step) {
    DynClass side = world.side(step, 1);
    String selector = step.selector(2);
    switch (step.word(0)) {
      case "resolve" ->
        put(
            step,
            world.dynClass(step, 1).metaclass(),
            step.isClassSide(2) ? "resolveClassMethod:" : "resolveInstanceMethod:",
            resolver(step));
      case "target" ->
        put(step, side, "forwardingTargetForSelector:", call -> {
          Object target = destination(step, 3, call);
          if (target != null && target != call.self()) {
            world.event("target", call.self(), selector);
          }
          return target;
        });
      case "signature" -> {
        Signature signature = World.signature(selector);
        put(step, side, "methodSignatureForSelector:", call -> signature);
      }
      case "invocation" -> put(step, side, "forwardInvocation:", call -> forward(step, call));
      default ->
        put(step, side, "doesNotRecognizeSelector:", call -> {
          world.event("dnr", call.self(), selector);
          return call.proceed();
        });
    }
  }

  private void put(Step step, DynClass holder, String hook, Lambda entry) {
    tables
        .computeIfAbsent(new Table(step.word(0), world.side(step, 1)), table -> {
          Map<String, Lambda> entries = new HashMap<>();
          tableFor(holder, hook).add(hook, Implementation.of(call -> {
            Selector asked = call.argument(0) instanceof Invocation invocation
                ? invocation.selector()
                : call.argument(0, Selector.class);
            return entries.getOrDefault(asked.name(), Call::proceed).run(call);
          }));
          return entries;
        })
        .put(step.selector(2), entry);
  }

  /** A class that has the hook already, as the root does, gets a mixin in front of it. */
  private MethodTable tableFor(DynClass holder, String hook) {
    if (holder.methods().find(hook).isEmpty()) {
      return holder.methods();
    }
    MethodTable mixin = world.objc.newMixin(hook);
    holder.prepend(mixin);
    return mixin;
  }

  private Lambda resolver(Step step) {
    String selector = step.selector(2);
    Resolver counter = new Resolver(world.side(step, 1), selector);
    asked.remove(counter);
    Implementation body = step.words().size() > 4 ? bodies.make(step, 4) : null;
    return call -> {
      asked.merge(counter, 1, Integer::sum);
      DynClass self = call.self(DynClass.class);
      if (body != null
          && (step.isClassSide(2) ? self.metaclass() : self).methods().add(selector, body)) {
        world.event("resolve", self, selector);
      }
      return step.word(3).equals("YES");
    };
  }

  private @Nullable Object forward(Step step, Call call) {
    Invocation invocation = call.argument(0, Invocation.class);
    world.event("invocation", call.self(), invocation.selector());
    if (step.word(3).equals("answer")) {
      Object[] arguments = IntStream.range(0, invocation.signature().requiredCount())
          .mapToObj(invocation::argument)
          .toArray();
      invocation.setResult(
          world.showCall(step.word(4), invocation.target(), invocation.selector(), arguments));
    } else {
      invocation.setSelector(world.objc.selector(step.word(5)));
      step.from(6).forEach(word -> invocation.setArgument(0, World.value(word)));
      invocation.invokeWithTarget(destination(step, 4, call));
    }
    return null;
  }

  private @Nullable Object destination(Step step, int index, Call call) {
    return step.word(index).equals("self") ? call.self() : world.receiver(step, index);
  }
}
