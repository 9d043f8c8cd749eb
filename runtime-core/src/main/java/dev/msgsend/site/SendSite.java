package dev.msgsend.site;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.msgsend.Assumption;
import dev.msgsend.Message;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.cases.Access;
import dev.msgsend.cases.Action;
import dev.msgsend.cases.CaseBuilder;
import dev.msgsend.cases.CaseList;
import dev.msgsend.cases.CaseList.Kept;
import dev.msgsend.cases.SiteLog;
import dev.msgsend.cases.SiteState;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Handles;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The inline cache of one {@link Access}.
 *
 * <pre>
 *   cold ──calls──▶ inline ──too many targets──▶ megamorphic
 *                    │  ▲
 *        budget spent▼  │no change for the quiet period
 *                  unstable
 * </pre>
 *
 * <p>An inline site tries its cases in the order they were met, and falls back to {@link #select},
 * which adds one and rebuilds the chain. The chain checks no assumption: the site listens to them,
 * and an invalidation sets it back to the fallback before the change is made.
 *
 * <p>Locks: the runtime's may be held when the site's is taken, never the other way round. So a
 * case is made and listened to first, and checked again under the site's lock: either that check
 * sees the invalidation, or the invalidation sees the new chain.
 */
public final class SendSite extends MutableCallSite {
  /** Not a lambda, since linking one would delay the first send. */
  private static final class NewSite implements Function<Message, MethodHandle> {
    @Override
    public MethodHandle apply(Message message) {
      return invoker(message);
    }
  }

  /** An unstable site looks at the clock once in this many calls. */
  private static final int CALLS_PER_CHECK = 1024;

  /** Each return to unstable doubles the quiet period, up to this many times. */
  private static final int MAX_BACKOFF = 4;

  /**
   * Past this many, closures share a guard. A method such as do: meets a new one for each caller,
   * and with all their code inlined it would be too big to inline into any of them.
   */
  private static final int CLOSURES_APART = 2;

  // The bounds of forgetProfile.
  private static final int MAX_REBUILDS = 64;
  private static final long YOUNG_NANOS = 1_000_000_000;

  private final Access access;
  private final MethodHandle fallback;
  private final @Nullable SiteLog log;

  // Written under this site's lock. The two counters are also counted down without it, where a lost
  // count is harmless.
  private volatile SiteState state = SiteState.COLD;
  private @Nullable CaseList cases;

  /** What the target was built from. */
  private volatile List<Kept> linked = List.of();

  /** Whether the last miss needed no new case, so that the next is not worth making one for. */
  private boolean expectsSharedTest;

  private int coldCalls;
  private int relinks;
  private int rebuilds;
  private long linkedAt;
  private int backoff = -1;
  private int callsToCheck;
  private @Nullable Assumption watched;
  private long watchedSince;

  private SendSite(Access access, MethodType type) {
    super(type);
    this.access = access;
    this.coldCalls = options().coldCalls();
    this.log = SiteLog.open(access, null);
    MethodHandle select = Handles.find(MethodHandles.lookup(), "select")
        .bindTo(this)
        .asCollector(Object[].class, type.parameterCount());
    this.fallback = fit(Handles.callSelected(select, access.type));
    setTarget(fallback);
  }

  /** A site of {@code type}, to whose types the access converts its own. */
  public static CallSite of(Access access, MethodType type) {
    return access.needsNoCases()
        ? new ConstantCallSite(Conversions.adapt(general(access), type, access.name()))
        : new SendSite(access, type);
  }

  /** A handle that sends {@code message} through a site of its own. */
  public static MethodHandle invoker(Message message) {
    return new SendSite(Access.of(message), message.callType()).dynamicInvoker();
  }

  static MethodHandle general(Access access) {
    return access.general(new NewSite());
  }

  private RuntimeOptions options() {
    return access.runtime.options();
  }

  /** The fallback: gives the handle for this one call, and improves the site for the next. */
  MethodHandle select(@Nullable Object[] operands) {
    if (log != null && state != SiteState.UNSTABLE) {
      log.saw(operands);
    }
    if (coldCalls > 0) {
      coldCalls -= coldCalls == Integer.MAX_VALUE ? 0 : 1;
      return access.handleForOneCall(operands);
    }
    if (expectsSharedTest) {
      MethodHandle once = access.handleForOneCall(operands);
      expectsSharedTest = hasFailedSharedTest(operands);
      return once;
    }
    CaseBuilder builder = new CaseBuilder(access, CaseBuilder.Reader.SITE, operands);
    Kept made = new Kept(requireNonNull(builder.build()), null);
    if (state == SiteState.UNSTABLE) {
      checkQuiet(CaseHandles.assumptionOf(made.of, access));
    } else if (made.of.isLasting) {
      learn(made, operands);
    }
    // The policy is not asked twice: an answer that lasts is in the method cache now.
    return made.of.isLasting
        ? access.handleForOneCall(operands)
        : once(made.of.action, builder.values());
  }

  /** Runs the action on the values that it was made for, and builds nothing for it. */
  private MethodHandle once(Action action, @Nullable Object[] values) {
    MethodHandle run = Handles.find(MethodHandles.lookup(), Action.class, "run");
    MethodHandle bound = Conversions.adapt(
        insertArguments(run, 0, action, values),
        methodType(access.type.returnType()),
        access.name());
    return dropArguments(bound, 0, access.type.parameterList());
  }

  private void learn(Kept made, @Nullable Object[] operands) {
    expectsSharedTest = hasFailedSharedTest(operands);
    if (expectsSharedTest) {
      return;
    }
    CaseList list = cases();
    boolean isCovered = list.covers(operands);
    if (relinks < options().relinkBudget() && !isCovered) {
      boolean isClosure = made.of.isForClosures();
      if (!list.add(made, isClosure ? CLOSURES_APART : Integer.MAX_VALUE) && !list.isFull()) {
        return;
      }
    }
    // Building a handle may take the runtime's lock, so that comes before this site's.
    List<Kept> chain = list.kept();
    MethodHandle general =
        list.isFull() || relinks >= options().relinkBudget() ? general(access) : null;
    for (int i = 0; general == null && i < chain.size(); i++) {
      if (chain.get(i).reading == null) {
        chain.get(i).reading = new CaseHandles(access, chain.get(i).of);
      }
    }
    link(list, chain, general, isCovered);
  }

  /**
   * Whether the chain has a case for the operands after all. A shared test fails once for each
   * class, and looking for the case mends that.
   */
  private boolean hasFailedSharedTest(@Nullable Object[] operands) {
    CaseList list = cases();
    // A thread that was overtaken may have linked fewer cases than the list has.
    if (!list.covers(operands) || !linked.equals(list.kept())) {
      return false;
    }
    forgetProfile();
    return true;
  }

  private synchronized CaseList cases() {
    if (cases == null) {
      cases = new CaseList(access, log) {
        @Override
        @SuppressWarnings("UnsynchronizedOverridesSynchronized") // The two locks are never nested.
        public void run() {
          super.run();
          reset();
        }
      };
    }
    return cases;
  }

  private synchronized void link(
      CaseList list, List<Kept> chain, @Nullable MethodHandle general, boolean isCovered) {
    if (state == SiteState.MEGAMORPHIC || state == SiteState.UNSTABLE) {
      return;
    } else if (general == null) {
      if (areValid(chain)) {
        relinks++;
        linkedAt = System.nanoTime();
        enter(SiteState.INLINE, chain, guarded(chain));
        logIf(isCovered, true);
      }
      return;
    } else if (list.isFull()) {
      enter(SiteState.MEGAMORPHIC, List.of(), general);
    } else {
      boolean afterChange = getTarget() == fallback;
      backoff = Math.min(backoff + 1, MAX_BACKOFF);
      watched = null;
      MethodHandle isDue = Handles.find(MethodHandles.lookup(), "tick").bindTo(this);
      enter(
          SiteState.UNSTABLE,
          List.of(),
          guardWithTest(isDue, fallback.asType(access.type), general));
      logIf(true, afterChange);
    }
    list.clear();
  }

  /** The list logs each case that it takes or refuses; this logs the other relinks. */
  private void logIf(boolean isNews, boolean afterChange) {
    if (log != null && isNews) {
      log.relinked(state, afterChange);
    }
  }

  /**
   * Builds the same chain anew. The JIT compiles a call of the fallback into a chain that has ever
   * fallen through, and in a loop the mere presence of that call can double the cost of the send.
   * Only a young chain is worth it, since code that was compiled from the old one is thrown away.
   */
  private synchronized void forgetProfile() {
    if (state == SiteState.INLINE
        && getTarget() != fallback
        && rebuilds < MAX_REBUILDS
        && System.nanoTime() - linkedAt < YOUNG_NANOS) {
      rebuilds++;
      setTarget(fit(guarded(linked)));
    }
  }

  private MethodHandle guarded(List<Kept> chain) {
    MethodHandle handle = fallback.asType(access.type);
    for (int i = chain.size() - 1; i >= 0; i--) {
      handle = ((CaseHandles) requireNonNull(chain.get(i).reading)).or(handle);
    }
    return handle;
  }

  private void enter(SiteState newState, List<Kept> chain, MethodHandle target) {
    MethodHandle fitted = fit(target);
    // Should the stack overflow in setTarget, invalidation must find what either target rests on.
    List<Kept> both = new ArrayList<>(linked);
    both.addAll(chain);
    linked = both;
    setTarget(fitted);
    // No thread may stay on the old chain: its cases are forgotten, so nothing would reset it.
    syncAll(new MutableCallSite[] {this});
    linked = chain;
    state = newState;
  }

  /** An assumption has ended. This runs under the runtime's lock, so it builds nothing. */
  private synchronized void reset() {
    if (!areValid(linked)) {
      setTarget(fallback);
      syncAll(new MutableCallSite[] {this});
      linked = List.of();
    }
  }

  private static boolean areValid(List<Kept> chain) {
    for (Kept each : chain) {
      if (!each.of.isValid()) {
        return false;
      }
    }
    return true;
  }

  /** Counts a call of an unstable site, and tells whether it should go to the fallback. */
  boolean tick() {
    if (--callsToCheck >= 0) {
      return false;
    }
    callsToCheck = CALLS_PER_CHECK;
    return options().relinkBudget() > 0;
  }

  /**
   * Watches the assumption of some call, and links again once that has outlasted the quiet period.
   */
  private synchronized void checkQuiet(@Nullable Assumption fresh) {
    if (watched == null || !watched.isValid()) {
      watched = fresh;
      watchedSince = System.nanoTime();
    } else if (state == SiteState.UNSTABLE
        && System.nanoTime() - watchedSince >= options().quietPeriod().toNanos() << backoff) {
      relinks = 0;
      watched = null;
      enter(SiteState.INLINE, List.of(), fallback);
      if (log != null) {
        log.relinked(state, "changes stopped");
      }
    }
  }

  private MethodHandle fit(MethodHandle handle) {
    return Conversions.adapt(handle, type(), access.name());
  }
}
