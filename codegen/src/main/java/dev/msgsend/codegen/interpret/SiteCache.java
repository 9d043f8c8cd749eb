package dev.msgsend.codegen.interpret;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynRuntime;
import dev.msgsend.cases.Access;
import dev.msgsend.cases.Case;
import dev.msgsend.cases.CaseBuilder;
import dev.msgsend.cases.CaseList;
import dev.msgsend.cases.SiteLog;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Site;
import dev.msgsend.codegen.load.CodeLoader;
import dev.msgsend.codegen.support.Position;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The cases that the interpreter has met at one site. */
public final class SiteCache extends CaseList {
  /** From this depth on, every call gets a case, which takes far less stack. */
  private static final int DEEP = 100;

  private final @Nullable SiteLog log;

  /** The variants that have declined here in specialized code. */
  private volatile List<Method> declined = List.of();

  /** What runs in the place of its only case. */
  @Nullable
  Shortcut shortcut;

  private SiteCache(Access access, @Nullable SiteLog log) {
    super(access, log);
    this.log = log;
  }

  /**
   * Much code runs only once, so a body makes no cases until it is called again or loops. A report
   * needs every site, though.
   */
  static boolean isWorthMaking(Activation frame, Profile profile) {
    return profile.counts[frame.position] > 1
        || profile.counts[0] > 1
        || frame.rounds > 0
        || frame.wasCompiled
        || frame.depth >= DEEP
        || frame.body.backend.state().runtime.options().siteTracking();
  }

  static Access accessAt(Activation frame, Profile profile) {
    Instruction each = profile.routine.at(frame.position);
    Site site = (Site) each.op;
    return site.access(frame.body.backend.state().runtime, profile.routine.callType(each, site));
  }

  /** Gives the instruction that an activation is at its cache. */
  static SiteCache open(Activation frame, Profile profile, Access access) {
    boolean isTracked = access.runtime.options().siteTracking();
    SiteCache cache =
        new SiteCache(access, isTracked ? SiteLog.open(access, text(frame.guestPosition())) : null);
    VarHandle.releaseFence();
    profile.caches[frame.position] = cache;
    return cache;
  }

  @Override
  public Kept keep(Case of) {
    return new Kept(of, new CaseProfile(of));
  }

  @Override
  public synchronized void run() {
    super.run();
    Shortcut known = shortcut;
    if (known != null) {
      known.withdraw(); // It would keep the old method alive.
    }
  }

  /** Runs the site for operands that pass none of its cases, and keeps a new one if it can. */
  @Nullable
  Object miss(Activation frame, @Nullable Object[] operands) {
    if (log != null) {
      log.saw(operands);
    }
    boolean isFull = isFull();
    if (isFull && frame.depth < DEEP) {
      return access.run(operands);
    }
    CaseBuilder builder = new CaseBuilder(access, CaseBuilder.Reader.INTERPRETER, operands);
    Kept made = keep(requireNonNull(builder.build()));
    if (!isFull) {
      add(made, Integer.MAX_VALUE);
    }
    return CaseProfile.run(made, frame, builder.values());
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
