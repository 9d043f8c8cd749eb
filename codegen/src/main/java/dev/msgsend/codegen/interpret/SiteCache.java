package dev.msgsend.codegen.interpret;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynRuntime;
import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.cases.Access;
import dev.msgsend.cases.Action;
import dev.msgsend.cases.Case;
import dev.msgsend.cases.CaseBuilder;
import dev.msgsend.cases.CaseList;
import dev.msgsend.cases.SiteLog;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Site;
import dev.msgsend.codegen.load.CodeLoader;
import dev.msgsend.codegen.support.Position;
import dev.msgsend.internal.Conversions;
import dev.msgsend.variants.Chooser;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs the cases of one site for the interpreter, and remembers what they have met. */
public final class SiteCache extends CaseList {
  private final @Nullable SiteLog log;

  /** The variants that have declined here in specialized code. */
  private volatile List<Method> declined = List.of();

  private SiteCache(Access access, @Nullable SiteLog log) {
    super(access, log);
    this.log = log;
  }

  /** The cache of the instruction that an activation is at. */
  static SiteCache at(Activation frame, Profile profile) {
    SiteCache cache = profile.cache(frame.position);
    if (cache == null) {
      Instruction each = profile.routine.at(frame.position);
      Site site = (Site) each.op;
      DynRuntime runtime = frame.body.backend.state().runtime;
      Access access = site.access(runtime, profile.routine.callType(each, site));
      boolean isTracked = runtime.options().siteTracking();
      cache = new SiteCache(
          access, isTracked ? SiteLog.open(access, text(frame.guestPosition())) : null);
      VarHandle.releaseFence();
      profile.caches[frame.position] = cache;
    }
    return cache;
  }

  @Override
  public Kept keep(Case of) {
    return new Kept(of, new CaseProfile(of));
  }

  /**
   * Runs the site, and gives its result before any conversion. If that is a call of an interpreted
   * body, it only becomes the frame's callee, so that guest recursion takes little Java stack.
   *
   * @param operands has room for what the cases read
   */
  @Nullable
  Object run(Activation frame, @Nullable Object[] operands) {
    @Nullable Object[] values = operands;
    Kept found = find(values);
    if (found == null) {
      if (log != null) {
        log.saw(values);
      }
      if (isFull()) {
        return access.run(values);
      }
      CaseBuilder builder = new CaseBuilder(access, CaseBuilder.Reader.INTERPRETER, values);
      found = keep(requireNonNull(builder.build()));
      add(found, Integer.MAX_VALUE);
      values = builder.values();
    }
    found.count += found.count < Integer.MAX_VALUE ? 1 : 0;
    CaseProfile met = CaseProfile.of(found);
    Action action = found.of.action;
    if (met.variants != null) {
      ArgumentPlan plan = requireNonNull(met.toVariants);
      boolean areTheValues = plan.isDirect() && values.length == plan.argumentCount;
      Object result = met.variants.run(areTheValues ? values : plan.parameters(values));
      if (result != Chooser.NONE) {
        return result;
      }
    }
    Callee callee = met.callee;
    if (callee != null) {
      Object instance = null;
      if (action instanceof Action.New made) {
        instance = made.plan().maker().make();
        values[made.made()] = instance;
      }
      @Nullable Object[] inputs = callee.inputsFor(values);
      if (inputs != null) {
        return call(frame, callee.body, inputs, instance);
      }
      met.hasConverted = true;
    }
    return action instanceof Action.Run run
        ? run.answer().invokeCode(values[run.operands()[0]], run.arguments(values))
        : action.run(values);
  }

  private static @Nullable Object call(
      Activation frame, AdaptiveBody body, @Nullable Object[] inputs, @Nullable Object instead) {
    Entry compiled = body.tiering.onCallFromInterpreter();
    if (compiled != null) {
      Object answer = compiled.enter(inputs);
      return instead != null ? instead : answer;
    }
    Activation callee = new Activation(body, inputs);
    callee.instead = instead;
    frame.callee = callee;
    return null;
  }

  /** What the site at a position gives for an answer. */
  static @Nullable Object resultAt(Profile profile, int position, @Nullable Object answer) {
    Class<?> type = profile.routine.resultType(profile.routine.at(position));
    return type == Object.class
        ? answer
        : Conversions.convertResult(
            answer, type, requireNonNull(profile.cache(position)).access.name());
  }

  public boolean hasDeclined(Method variant) {
    return declined.contains(variant);
  }

  synchronized void decline(Method variant) {
    List<Method> more = new ArrayList<>(declined);
    more.add(variant);
    declined = more;
  }

  /** Gives site reports the guest's positions, of which the JVM's own line numbers say nothing. */
  public static void locateGuestCode(DynRuntime runtime) {
    SiteLog.All.of(runtime).locator = caller -> {
      boolean isGuest = caller.getClassLoader() instanceof CodeLoader
          || caller.getPackageName().equals(Interpreter.class.getPackageName());
      List<Position> running = isGuest ? Traces.positions(new Throwable()) : List.of();
      return running.isEmpty() ? null : text(running.get(0));
    };
  }

  private static String text(Position position) {
    return SiteLog.position(
        Objects.requireNonNullElse(position.file(), position.name()), position.line());
  }
}
