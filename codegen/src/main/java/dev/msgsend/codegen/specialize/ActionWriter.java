package dev.msgsend.codegen.specialize;

import static dev.msgsend.spi.Internals.MODEL;
import static java.util.Objects.requireNonNull;

import dev.msgsend.Closure;
import dev.msgsend.Global;
import dev.msgsend.MethodContext;
import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.cases.Action;
import dev.msgsend.cases.CaseList.Kept;
import dev.msgsend.cases.Place;
import dev.msgsend.codegen.interpret.CaseProfile;
import dev.msgsend.codegen.interpret.SiteCache;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.support.Values;
import dev.msgsend.internal.Types;
import dev.msgsend.spi.Answer;
import dev.msgsend.spi.BuiltIn;
import dev.msgsend.spi.InlineObject;
import java.lang.invoke.MethodHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the actions of one site's cases, and joins their results. For one that has no rule here it
 * writes a call of the definition.
 */
final class ActionWriter {
  private final Walk walk;
  private final SiteCache cache;

  /** Where operands go that are left to an inline cache. */
  private final Junction general;

  private final Junction done = new Junction();

  ActionWriter(Walk walk, SiteCache cache, Junction general) {
    this.walk = walk;
    this.cache = cache;
    this.general = general;
  }

  /**
   * Writes the action of a case whose steps have passed. {@code share} is its part of the site's
   * runs.
   */
  void write(Kept kept, List<Known> values, double share) {
    Action action = kept.of.action;
    CaseProfile met = CaseProfile.of(kept);
    if (action instanceof Action.Give give) {
      give(values.get(give.operand()));
    } else if (action instanceof Action.Store store) {
      new Slots(walk)
          .store(
              values.get(store.object()),
              store.place(),
              values.get(store.value()),
              store.replaces());
      give(Known.nil());
    } else if (action instanceof Action.Run run) {
      if (met.variants != null) {
        List<Known> inputs = walk.aggregates.arguments(requireNonNull(met.toVariants), values);
        new VariantCalls(walk, cache, this, inputs).write(met.variants, kept.count > 0);
      }
      if (walk.isReachable()) {
        give(run(run, met, values, share, null));
      }
    } else if (action instanceof Action.New made) {
      // Until the initializer has had an effect, an exit can drop the instance and start again.
      Instances instances = new Instances(walk, made);
      Known instance = instances.allocate();
      if (made.initializer() != null) {
        values.add(instance);
        run(made.initializer(), met, values, share, instance);
      }
      give(instances.finish(instance));
    } else if (action instanceof Action.ReadGlobal read) {
      give(read(read.global()));
    } else if (action instanceof Action.WriteGlobal write) {
      write(write.global(), values.get(write.value()));
      give(Known.nil());
    } else {
      noteJava(action, met);
      JavaCallee definition = JavaCallee.method(Action.class, "run", Object.class, Object[].class);
      give(walk.callUnknown(
          definition, walk.out.constant(Action.class, action), walk.aggregates.realArray(values)));
    }
  }

  private Known read(Global global) {
    InlineObject cell = MODEL.cellOf(global);
    if (cell == null || !cell.isFilled(0) || !walk.mayGuess()) {
      return walk.callUnknown(
          JavaCallee.method(Global.class, "read", Object.class),
          walk.out.constant(Global.class, global));
    }
    Slots slots = new Slots(walk);
    Known value = slots.load(
        walk.constant(cell),
        Place.of(cell.size(), cell.layout(), 0),
        walk.frame.profile.kinds[walk.position],
        null);
    slots.fence("acquireFence");
    walk.state().unknownCode();
    return value;
  }

  private void write(Global global, Known value) {
    InlineObject cell = MODEL.cellOf(global);
    if (cell == null) {
      walk.callUnknown(
          JavaCallee.method(Global.class, "set", void.class, Object.class),
          walk.out.constant(Global.class, global),
          walk.use(value, Object.class));
      return;
    }
    Slots slots = new Slots(walk);
    Place place = Place.of(cell.size(), cell.layout(), 0);
    slots.fence("releaseFence");
    slots.store(walk.constant(cell), place, value, /* replaces= */ true);
    // The value may be ABSENT, which the next read has to find.
    walk.state().ivars = walk.state().ivars.without(place.size().slot(0));
  }

  /**
   * Runs an answer's code. After an exit from it, the site gives {@code instead} if there is one.
   */
  private Known run(
      Action.Run run, CaseProfile met, List<Known> values, double share, @Nullable Known instead) {
    Answer answer = run.answer();
    Known self = values.get(run.operands()[0]);
    if (met.callee != null) {
      List<Known> inputs = walk.aggregates.arguments(met.callee.inputs, values);
      Junction otherwise = walk.mayGuess() && !met.hasConverted ? null : general;
      for (int i = 0; i < inputs.size(); i++) {
        Class<?> type = met.callee.required(i);
        if (type != null && !walk.guards.requireInstance(inputs.get(i), type, otherwise)) {
          return Known.nil();
        }
      }
      return walk.inlining.call(met.callee.body, inputs, share, instead);
    } else if (instead != null && !answer.variants().isEmpty()) {
      return callHandle(answer.handle(), run, values);
    } else if (answer.isPlain() && answer.code() instanceof BuiltIn code) {
      Known result = runBuiltIn(code, run, self, values);
      if (result != null) {
        if (code instanceof BuiltIn.RunsLambda) {
          noteJava(run, met);
        }
        return result;
      }
    }
    noteJava(run, met);
    return callHandle(answer.codeHandle(), run, values);
  }

  private void noteJava(Action action, CaseProfile met) {
    if (walk.remarks != null) {
      walk.remarks.runsJava(walk, action, met);
    }
  }

  /** Null if there is no rule for the code. */
  private @Nullable Known runBuiltIn(BuiltIn code, Action.Run run, Known self, List<Known> values) {
    ArgumentPlan plan = run.onValues(run.answer().plan());
    if (code instanceof BuiltIn.Binds binder) {
      // One that is made only to be called is never read, so the JIT drops it.
      Known bound = walk.call(
          JavaCallee.quietMethod(BuiltIn.Binds.class, "bind", Closure.class, Object.class),
          walk.out.constant(BuiltIn.Binds.class, binder),
          walk.use(self, Object.class));
      bound.binder = binder;
      bound.captures = List.of(self);
      return bound;
    } else if (code instanceof BuiltIn.ReachesIvar ivar && ivar.field() != null) {
      return new Ivars(walk, self)
          .byName(requireNonNull(ivar.field()), walk.aggregates.arguments(plan, values));
    } else if (code instanceof BuiltIn.RunsLambda lambda && lambda.isUntyped()) {
      List<Known> parameters = walk.aggregates.arguments(plan, values);
      return walk.callUnknown(
          JavaCallee.method(
              BuiltIn.RunsLambda.class,
              "call",
              Object.class,
              Object.class,
              MethodContext.class,
              Object[].class),
          walk.out.constant(BuiltIn.RunsLambda.class, lambda),
          walk.use(self, Object.class),
          walk.out.constant(MethodContext.class, run.answer().context()),
          lambda.takesAnyCall()
              ? walk.use(parameters.get(0), Object[].class)
              : walk.aggregates.realArray(parameters));
    }
    return null;
  }

  private Known callHandle(MethodHandle handle, Action.Run run, List<Known> values) {
    int[] operands = new int[run.operands().length];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = walk.use(values.get(run.operands()[i]), handle.type().parameterType(i));
    }
    return walk.callUnknown(JavaCallee.of(handle), operands);
  }

  /** Ends the path, if there still is one, with the site's result. */
  void give(Known result) {
    if (walk.isReachable()) {
      Known converted = convert(result, walk.resultType());
      walk.state().result = converted;
      walk.goTo(done);
    }
  }

  private Known convert(Known result, Class<?> type) {
    if (type == void.class) {
      return Known.nil();
    } else if (type == Object.class || type == result.type) {
      return walk.as(type, result);
    } else if (walk.guards.isInstance(result, Types.boxed(type)) == Truth.YES) {
      return type.isPrimitive() ? walk.guards.unboxed(result, type) : walk.as(type, result);
    }
    Known converted = walk.computeOrThrow(
        Object.class,
        new Op.Call(JavaCallee.function(
            Values.class, "asResult", Object.class, Object.class, Class.class, String.class)),
        walk.use(result, Object.class),
        walk.out.constant(Class.class, type),
        walk.out.constant(String.class, cache.access.name()));
    return walk.compute(type, Opcode.MOVE, converted.register);
  }

  /** Goes on where all the actions end. */
  Known result() {
    done.enter(walk, null);
    return walk.isReachable() ? requireNonNull(walk.state().result) : Known.nil();
  }
}
