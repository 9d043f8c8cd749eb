package dev.msgsend.marshal;

import dev.msgsend.DynRuntime;
import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.SwitchPoint;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/**
 * A site whose code has the access rules built in, for a Java member that stands in a method table,
 * where new rules reach no cache. It links at its first call, and again after each change of rules.
 */
public final class AccessSite extends MutableCallSite {
  /** A runtime's service. Unlike an assumption, a switch point refers to none of its sites. */
  private record Rules(AtomicReference<SwitchPoint> unchanged) {
    static AtomicReference<SwitchPoint> of(DynRuntime runtime) {
      return runtime.service(
              Rules.class, unused -> new Rules(new AtomicReference<>(new SwitchPoint())))
          .unchanged;
    }
  }

  private final AtomicReference<SwitchPoint> rules;
  private final Supplier<MethodHandle> linker;
  private final MethodHandle fallback;

  public AccessSite(DynRuntime runtime, MethodType type, Supplier<MethodHandle> linker) {
    super(type);
    this.rules = Rules.of(runtime);
    this.linker = linker;
    this.fallback =
        Handles.callSelected(Handles.find(MethodHandles.lookup(), "link").bindTo(this), type);
    setTarget(fallback);
  }

  /** Makes all sites of the runtime link again. Call it once the new rules are in place. */
  public static void rulesChanged(DynRuntime runtime) {
    SwitchPoint.invalidateAll(new SwitchPoint[] {Rules.of(runtime).getAndSet(new SwitchPoint())});
  }

  @SuppressWarnings("NullAway") // The reference is never empty.
  MethodHandle link() {
    // Taken before the rules are read, so that it ends if they are replaced meanwhile.
    SwitchPoint unchanged = rules.get();
    MethodHandle code = linker.get();
    setTarget(unchanged.guardWithTest(code, fallback));
    return code;
  }
}
