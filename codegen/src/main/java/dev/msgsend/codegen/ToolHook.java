package dev.msgsend.codegen;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynRuntime;
import dev.msgsend.codegen.interpret.AdaptiveBody;
import dev.msgsend.codegen.interpret.Watch;
import dev.msgsend.codegen.interpret.Watcher;
import dev.msgsend.codegen.load.CompilerState;
import dev.msgsend.codegen.specialize.Tiers;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Ties a {@link GuestListener} to a runtime, until it is closed. Any thread may do either, at any
 * time. With no listener the hook costs nothing. With one, the runtime interprets its bodies, and
 * afterwards they get fast again.
 *
 * <p>Specialized code that is running goes on in the interpreter from its next round of a loop, at
 * the latest. These report nothing: a body that uses {@code asm}, and one that an eager runtime
 * compiled while no listener was attached.
 */
public final class ToolHook implements AutoCloseable {
  /** Set while a thread is in a listener. */
  private static final ThreadLocal<boolean[]> IS_LISTENING =
      ThreadLocal.withInitial(() -> new boolean[1]);

  private final Tiers tiers;
  private final Listeners listeners;
  private final GuestListener listener;

  private interface Event<T extends @Nullable Object> {
    void send(GuestListener to, LiveFrame frame, T detail);
  }

  /** Those of one runtime, from the first that is attached until none is left. */
  private static final class Listeners extends Watcher {
    // Linked now, since the first exception may be a stack overflow.
    private static final Event<Watch> CALL = (to, frame, unused) -> to.onCall(frame);
    private static final Event<Watch> LINE = (to, frame, unused) -> to.onLine(frame);
    private static final Event<Throwable> THROW = GuestListener::onThrow;
    private static final Event<@Nullable Object> RETURN = GuestListener::onReturn;
    private static final Event<Throwable> UNWIND = GuestListener::onUnwind;

    final List<ToolHook> hooks = new CopyOnWriteArrayList<>();

    @SuppressWarnings("NullAway") // Only an answer is ever nil.
    private <T extends @Nullable Object> void tell(
        Watch watch, Event<T> event, @Nullable T detail) {
      boolean[] isListening = IS_LISTENING.get();
      if (!isListening[0]) {
        isListening[0] = true;
        try {
          for (ToolHook hook : hooks) {
            event.send(hook.listener, LiveFrame.of(watch), detail);
          }
        } finally {
          isListening[0] = false;
        }
      }
    }

    @Override
    public void declared(AdaptiveBody body) {
      hooks.forEach(hook -> hook.listener.onDeclare(new GuestCode(body)));
    }

    @Override
    protected void called(Watch watch) {
      tell(watch, CALL, watch);
    }

    @Override
    protected void reachedLine(Watch watch) {
      tell(watch, LINE, watch);
    }

    @Override
    protected void threw(Watch watch, Throwable exception) {
      tell(watch, THROW, exception);
    }

    @Override
    protected void returned(Watch watch, @Nullable Object answer) {
      tell(watch, RETURN, answer);
    }

    @Override
    protected void unwound(Watch watch, Throwable cause) {
      tell(watch, UNWIND, cause);
    }
  }

  private ToolHook(Tiers tiers, Listeners listeners, GuestListener listener) {
    this.tiers = tiers;
    this.listeners = listeners;
    this.listener = listener;
  }

  /** Attaches a listener. Every call that starts after this has returned is reported to it. */
  public static ToolHook attach(DynRuntime runtime, GuestListener listener) {
    requireNonNull(listener, "listener");
    Tiers tiers = Tiers.of(CompilerState.of(runtime));
    ToolHook hook;
    synchronized (tiers.watchLock) {
      Listeners listeners =
          tiers.watcher() instanceof Listeners present ? present : new Listeners();
      hook = new ToolHook(tiers, listeners, listener);
      listeners.hooks.add(hook);
      tiers.setWatcher(listeners);
    }
    try {
      tiers.declared().forEach(body -> listener.onDeclare(new GuestCode(body)));
    } catch (RuntimeException | Error e) {
      hook.close();
      throw e;
    }
    return hook;
  }

  /** Detaches the listener. An event that is under way on another thread may still reach it. */
  @Override
  public void close() {
    synchronized (tiers.watchLock) {
      if (listeners.hooks.remove(this) && listeners.hooks.isEmpty()) {
        tiers.setWatcher(null);
      }
    }
  }
}
