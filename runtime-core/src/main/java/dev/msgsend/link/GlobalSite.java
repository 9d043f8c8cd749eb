package dev.msgsend.link;

import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.Assumption;
import dev.msgsend.Global;
import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import org.jspecify.annotations.Nullable;

/**
 * A read of a global: a constant until the global changes, and a volatile read once it has changed
 * a few times.
 */
final class GlobalSite extends MutableCallSite implements Runnable {
  private static final MethodHandle LINK = Handles.find(MethodHandles.lookup(), "link");
  private static final MethodHandle GET = Handles.find(MethodHandles.lookup(), Global.class, "get");

  /** Enough for undefined, defined and redefined; each more costs the reader its compiled code. */
  private static final int MAX_CONSTANTS = 4;

  private final Global global;
  private final MethodHandle fallback;
  private int constants;
  private boolean readsTheCell;

  GlobalSite(Global global) {
    super(methodType(Object.class));
    this.global = global;
    this.fallback = LINK.bindTo(this);
    setTarget(fallback);
  }

  @Nullable
  Object link() {
    Assumption unchanged = global.whileUnchanged();
    unchanged.onInvalidation(this);
    Object value = global.get();
    synchronized (this) {
      if (constants >= MAX_CONSTANTS) {
        setTarget(GET.bindTo(global));
        readsTheCell = true;
      } else if (unchanged.isValid()) {
        constants++;
        setTarget(MethodHandles.constant(Object.class, value));
      }
    }
    return value;
  }

  @Override
  public synchronized void run() {
    if (!readsTheCell) {
      setTarget(fallback);
      syncAll(new MutableCallSite[] {this});
    }
  }
}
