package dev.msgsend.link;

import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.Assumption;
import dev.msgsend.Binding;
import dev.msgsend.Closure;
import dev.msgsend.DynRuntime;
import dev.msgsend.Message;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.GuardChain;
import dev.msgsend.internal.GuardChain.Case;
import dev.msgsend.internal.Handles;
import dev.msgsend.spi.SiteLog;
import dev.msgsend.spi.SiteState;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The inline cache of one {@link Message}: a send, a call, or an access to an ivar or a field.
 *
 * <pre>
 *   cold ──calls──▶ inline ──too many targets──▶ megamorphic
 *                    │  ▲
 *        budget spent▼  │no change for the quiet period
 *                  unstable
 * </pre>
 *
 * <p>An inline site tests its {@link Binding}s in the order they were met, and falls back to
 * {@link #select}, which adds one and rebuilds the chain. The chain checks no assumption: the site
 * listens to them, and an invalidation sets it back to the fallback before the change is made.
 *
 * <p>Locks: the runtime's may be held when the site's is taken, never the other way round. So a
 * binding is made and listened to first, and checked again under the site's lock: either that check
 * sees the invalidation, or the invalidation sees the new chain.
 */
final class SendSite extends MutableCallSite implements Runnable {
  /** An unstable site looks at the clock once in this many calls. */
  private static final int CALLS_PER_CHECK = 1024;
  /** Each return to unstable doubles the quiet period, up to this many times. */
  private static final int MAX_BACKOFF = 4;

  /**
   * Past this many, closures share a guard. A method such as {@code do:} meets a new one for each
   * caller, and with all their code inlined it would be too big to inline into any of them.
   */
  private static final int CLOSURES_APART = 2;

  // The bounds of forgetProfile.
  private static final int MAX_REBUILDS = 64;
  private static final long YOUNG_NANOS = 1_000_000_000;

  private final Message message;
  private final RuntimeOptions options;
  private final MethodHandle fallback;
  private final @Nullable SiteLog log;

  // Written under this site's lock. The two counters are also counted down without it, where a lost
  // count is harmless.
  private volatile SiteState state = SiteState.COLD;
  private List<Binding> bindings = List.of();
  private int coldCalls;
  private int relinks;
  private int rebuilds;
  private long linkedAt;
  private int backoff = -1;
  private int callsToCheck;
  private @Nullable Assumption watched;
  private long watchedSince;

  SendSite(Message message, MethodType type) {
    this(message, type, message.selector().runtime().options().siteTracking());
  }

  private SendSite(Message message, MethodType type, boolean tracked) {
    super(type);
    DynRuntime runtime = message.selector().runtime();
    this.message = message;
    this.options = runtime.options();
    this.coldCalls = options.coldCalls();
    this.log = tracked ? SiteLog.open(message, null) : null;
    this.fallback = fit(Handles.callSelected(
        Handles.find(MethodHandles.lookup(), "select").bindTo(this), message.callType()));
    setTarget(fallback);
  }

  /** A handle that sends {@code message} through a site of its own. */
  static MethodHandle invoker(Message message) {
    return new SendSite(message, message.callType()).dynamicInvoker();
  }

  /** The same, for use within a site that reports for itself. */
  static MethodHandle untracked(Message message) {
    return new SendSite(message, message.callType(), false).dynamicInvoker();
  }

  /** The fallback: gives the handle for this one call, and improves the site for the next. */
  MethodHandle select(@Nullable Object receiver) {
    if (log != null) {
      log.saw(receiver);
    }
    if (coldCalls > 0) {
      coldCalls -= coldCalls == Integer.MAX_VALUE ? 0 : 1;
      return message.handleFor(receiver);
    }
    Binding binding = message.bind(receiver);
    Assumption assumption = binding.assumption().orElse(null);
    if (assumption != null) {
      boolean covered = isCovered(receiver);
      // A merged guard fails once for each class, and the lookup and the test have just mended
      // that.
      if (!covered) {
        assumption.onInvalidationWeakly(this);
        link(binding, false, receiver instanceof Closure);
      } else if (getTarget() == fallback) {
        link(binding, true, receiver instanceof Closure);
      } else {
        forgetProfile();
      }
    }
    return binding.handle();
  }

  private boolean isCovered(@Nullable Object receiver) {
    for (Binding binding : currentBindings()) {
      MethodHandle guard = binding.guard().orElse(null);
      try {
        if (guard == null || (boolean) guard.invokeExact(receiver)) {
          return true;
        }
      } catch (Throwable e) {
        throw Handles.rethrow(e);
      }
    }
    return false;
  }

  private synchronized List<Binding> currentBindings() {
    return bindings;
  }

  private synchronized void link(Binding binding, boolean covered, boolean closure) {
    if (state == SiteState.MEGAMORPHIC || state == SiteState.UNSTABLE || !isValid(binding)) {
      return;
    }
    String cause = getTarget() == fallback ? "method changed" : "new class";
    if (relinks >= options.relinkBudget()) {
      backoff = Math.min(backoff + 1, MAX_BACKOFF);
      watched = null;
      MethodHandle tick = Handles.find(MethodHandles.lookup(), "tick")
          .bindTo(this)
          .asType(methodType(void.class, message.callType().parameterType(0)));
      enter(SiteState.UNSTABLE, List.of(), foldArguments(message.dispatcher(), tick), cause);
      return;
    }
    List<Binding> chain = validBindings();
    if (!covered) {
      chain.add(binding);
    }
    if (chain.size() > options.inlineLimit() || (closure && chain.size() > CLOSURES_APART)) {
      merge(chain);
    }
    if (chain.size() > options.inlineLimit()) {
      enter(SiteState.MEGAMORPHIC, List.of(), message.dispatcher(), cause);
    } else {
      relinks++;
      linkedAt = System.nanoTime();
      enter(SiteState.INLINE, List.copyOf(chain), guarded(chain), cause);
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
      setTarget(fit(guarded(bindings)));
    }
  }

  /** Gives classes that run the same method one guard between them. */
  private static void merge(List<Binding> chain) {
    for (int i = 0; i < chain.size(); i++) {
      for (int j = chain.size() - 1; j > i; j--) {
        Optional<Binding> merged = chain.get(i).mergedWith(chain.get(j));
        if (merged.isPresent()) {
          chain.set(i, merged.get());
          chain.remove(j);
        }
      }
    }
  }

  private MethodHandle guarded(List<Binding> chain) {
    List<Case> cases = new ArrayList<>();
    for (Binding binding : chain) {
      MethodHandle guard = binding.quickGuard().orElse(binding.guard().orElse(null));
      cases.add(new Case(guard, binding.handle()));
    }
    return GuardChain.of(cases, fallback.asType(message.callType()));
  }

  private void enter(SiteState newState, List<Binding> chain, MethodHandle target, String cause) {
    MethodHandle fitted = fit(target);
    // Should the stack overflow in setTarget, invalidation must find what either target rests on.
    List<Binding> both = new ArrayList<>(bindings);
    both.addAll(chain);
    bindings = both;
    setTarget(fitted);
    // No thread may stay on the old chain: its bindings are forgotten, so nothing would reset it.
    syncAll(new MutableCallSite[] {this});
    bindings = chain;
    state = newState;
    if (log != null) {
      log.relinked(newState, cause);
    }
  }

  /** An assumption has ended. This runs under the runtime's lock, so it builds nothing. */
  @Override
  public synchronized void run() {
    List<Binding> valid = validBindings();
    if (valid.size() < bindings.size()) {
      setTarget(fallback);
      syncAll(new MutableCallSite[] {this});
      bindings = valid;
    }
  }

  private List<Binding> validBindings() {
    List<Binding> valid = new ArrayList<>();
    for (Binding binding : bindings) {
      if (isValid(binding)) {
        valid.add(binding);
      }
    }
    return valid;
  }

  void tick(@Nullable Object receiver) {
    if (--callsToCheck < 0) {
      callsToCheck = CALLS_PER_CHECK;
      checkQuiet(receiver);
    }
  }

  /**
   * Watches the binding of some receiver, and links again once that has outlasted the quiet period.
   */
  private void checkQuiet(@Nullable Object receiver) {
    Assumption known = watched;
    if (options.relinkBudget() == 0) {
      return;
    } else if (known == null || !known.isValid()) {
      Assumption fresh = message.bind(receiver).assumption().orElse(null);
      synchronized (this) {
        watched = fresh;
        watchedSince = System.nanoTime();
      }
      return;
    }
    synchronized (this) {
      if (state == SiteState.UNSTABLE
          && System.nanoTime() - watchedSince >= options.quietPeriod().toNanos() << backoff) {
        relinks = 0;
        watched = null;
        enter(SiteState.INLINE, List.of(), fallback, "changes stopped");
      }
    }
  }

  private MethodHandle fit(MethodHandle handle) {
    return Conversions.adapt(handle, type(), message.selector().plain().toString());
  }

  private static boolean isValid(Binding binding) {
    return binding.assumption().orElseThrow().isValid();
  }
}
