package dev.msgsend.link;

import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.Assumption;
import dev.msgsend.DynRuntime;
import dev.msgsend.Global;
import dev.msgsend.Message;
import dev.msgsend.internal.Handles;
import dev.msgsend.spi.SiteLog;
import dev.msgsend.spi.SiteState;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import org.jspecify.annotations.Nullable;

/**
 * A read of a global: a constant until the global changes, and a volatile read once it has changed
 * a few times. For an undefined global, the policy's answer stands in place of the constant.
 */
final class GlobalSite extends MutableCallSite implements Runnable {
  /** Enough for undefined, defined and redefined; each more costs the reader its compiled code. */
  private static final int MAX_CONSTANTS = 4;

  private final DynRuntime runtime;
  private final Global global;
  private final MethodHandle fallback;
  private final @Nullable SiteLog log;

  /** Most undefined globals are about to be defined, and are worth no linking. A racy count. */
  private int coldMisses;

  private int constants;
  private boolean readsTheCell;

  GlobalSite(DynRuntime runtime, Global global) {
    super(methodType(Object.class));
    this.runtime = runtime;
    this.global = global;
    this.coldMisses = runtime.options().coldCalls();
    this.log = runtime.options().siteTracking() ? SiteLog.open(whenMissing(), null) : null;
    this.fallback = Handles.find(MethodHandles.lookup(), "link").bindTo(this);
    setTarget(fallback);
  }

  @Nullable
  Object link() {
    if (log != null) {
      log.ran();
    }
    if (coldMisses > 0 && global.get() == DynRuntime.ABSENT) {
      coldMisses -= coldMisses == Integer.MAX_VALUE ? 0 : 1;
      return global.read();
    }
    Assumption unchanged = global.whileUnchanged();
    unchanged.onInvalidationWeakly(this);
    Object value = global.get();
    MethodHandle constant = value == DynRuntime.ABSENT
        ? insertArguments(SendSite.untracked(whenMissing()), 0, (Object) null)
        : MethodHandles.constant(Object.class, value);
    synchronized (this) {
      if (constants >= MAX_CONSTANTS) {
        enter(
            SiteState.UNSTABLE,
            Handles.find(MethodHandles.lookup(), Global.class, "read").bindTo(global));
        readsTheCell = true;
      } else if (unchanged.isValid()) {
        enter(SiteState.INLINE, constant);
        constants++;
      }
    }
    return value == DynRuntime.ABSENT ? global.read() : value;
  }

  private Message whenMissing() {
    return Message.missingGlobal(runtime, global.name());
  }

  private void enter(SiteState state, MethodHandle target) {
    setTarget(target);
    if (log != null) {
      log.relinked(state, "value changed");
    }
  }

  @Override
  public synchronized void run() {
    if (!readsTheCell) {
      setTarget(fallback);
      syncAll(new MutableCallSite[] {this});
    }
  }
}
