package dev.msgsend.codegen.specialize;

import dev.msgsend.Assumption;
import dev.msgsend.DynRuntime;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.codegen.emit.EntryClass;
import dev.msgsend.codegen.interpret.AdaptiveBody;
import dev.msgsend.codegen.interpret.Backend;
import dev.msgsend.codegen.interpret.Entry;
import dev.msgsend.codegen.interpret.Probation;
import dev.msgsend.codegen.interpret.SiteCache;
import dev.msgsend.codegen.interpret.Watcher;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.load.CompilerState;
import dev.msgsend.internal.DaemonThreads;
import dev.msgsend.internal.WeakList;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compiles the adaptive bodies of one runtime: specialized if that is allowed and possible. */
public final class Tiers implements Backend {

  private static final AtomicBoolean REHEARSED = new AtomicBoolean();

  /** Loads the compiler on another core, once in a JVM. */
  public @Nullable Runnable rehearsal;

  /** Held while a tool is attached or detached. */
  public final Object watchLock = new Object();

  private final CompilerState state;
  private final WeakList<AdaptiveBody> declared = new WeakList<>();
  private volatile @Nullable Watcher watcher;
  private volatile Assumption unwatched;

  /** Not a lambda, since linking one would delay the first body. */
  private record Factory(CompilerState state) implements Function<DynRuntime, Tiers> {
    @Override
    public Tiers apply(DynRuntime runtime) {
      return new Tiers(state);
    }
  }

  private Tiers(CompilerState state) {
    this.state = state;
    this.unwatched = state.runtime.newAssumption();
    RuntimeOptions options = state.runtime.options();

    if (options.siteTracking() && options.adaptiveCompilation()) {
      SiteCache.locateGuestCode(state.runtime);
    }
  }

  /** Those of a runtime. */
  public static Tiers of(CompilerState state) {
    return state.runtime.service(Tiers.class, new Factory(state));
  }

  @Override
  public CompilerState state() {
    return state;
  }

  @Override
  public Entry compile(
      AdaptiveBody body, int loop, boolean speculate, @Nullable Probation probation) {

    boolean hasAsm = body.profile().routine.last(Opcode.ASM) != null;
    Entry specialized = speculate && !hasAsm ? new Specializer(state, body, loop).compile() : null;
    if (specialized != null) {
      return specialized;
    }
    Entry general =
        EntryClass.compile(state, body, Generalization.apply(state, body, loop, probation), null);
    body.tiering.made(null, 0);
    if (state.runtime.options().siteTracking()) {
      RemarkLog.of(state.runtime).putGeneral(body, loop, whyGeneral(hasAsm, speculate));
    }
    return general;
  }

  private String whyGeneral(boolean hasAsm, boolean maySpeculate) {
    if (!state.runtime.options().adaptiveCompilation()) {
      return "adaptive compilation is off";
    }
    return hasAsm ? "it uses asm" : maySpeculate ? "it is too long" : "its budget is spent";
  }

  @Override
  public void expectWork() {
    Runnable task = rehearsal;
    Executor executor = state.runtime.options().compileExecutor();
    // An embedder who supplies the executor gets no work that was not asked for.
    if (task != null
        && state.runtime.options().adaptiveCompilation()
        && executor instanceof DaemonThreads
        && !REHEARSED.get()
        && !REHEARSED.getAndSet(true)
        && Runtime.getRuntime().availableProcessors() > 1) {
      executor.execute(task);
    }
  }

  @Override
  public void declared(AdaptiveBody body) {
    synchronized (this) {
      declared.add(new WeakReference<>(body));
    }
    Watcher present = watcher;
    if (present != null) {
      present.declared(body);
    }
  }

  /** The living bodies. */
  public synchronized List<AdaptiveBody> declared() {
    return declared.living();
  }

  @Override
  public @Nullable Watcher watcher() {
    return watcher;
  }

  /** What specialized code relies on, so that it exits when a tool is attached. */
  Assumption whileUnwatched() {
    return unwatched;
  }

  /**
   * Makes every body report to the watcher, or stop reporting. Call it under {@link #watchLock}.
   */
  public void setWatcher(@Nullable Watcher next) {
    if (next == watcher) {
      return;
    } else if (next == null) {
      unwatched = state.runtime.newAssumption();
    }
    watcher = next;
    state.isWatched = next != null;
    for (AdaptiveBody body : declared()) {
      body.restart();
    }
    if (next != null) {
      unwatched.invalidate(); // Last, so that no body counts it as a loss.
    }
  }

  /** The living bodies that have run, if the runtime tracks its sites. */
  public List<AdaptiveBody> tracked() {
    return state.runtime.options().siteTracking()
        ? declared().stream().filter(body -> body.tiering.hasStarted()).toList()
        : List.of();
  }
}
