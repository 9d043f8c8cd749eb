package dev.msgsend.codegen.support;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;

/**
 * A boolean that the JIT reads as a constant where the flag is one, so that testing it costs
 * nothing. Changing it discards the machine code that tested it, in running frames too. It is a
 * call site because those have the only mutable field that HotSpot treats in this way.
 */
public sealed class Flag extends MutableCallSite permits Stops {
  /** Any two handles of one type would do. Neither is ever called. */
  private final MethodHandle raised;

  private static final MethodHandle LOWERED = MethodHandles.identity(Object.class);

  /** A flag that is not raised. */
  public Flag() {
    super(LOWERED);
    raised = MethodHandles.identity(String.class).asType(LOWERED.type());
  }

  public final boolean isRaised() {
    return getTarget() != LOWERED;
  }

  /** Raises or lowers it, for all threads. */
  public void set(boolean raise) {
    setTarget(raise ? raised : LOWERED);
    syncAll(new MutableCallSite[] {this});
  }
}
