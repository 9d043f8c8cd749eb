package dev.msgsend.cases;

import static dev.msgsend.spi.Internals.MODEL;
import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.Assumption;
import dev.msgsend.DynRuntime;
import dev.msgsend.Global;
import dev.msgsend.Message;
import dev.msgsend.internal.Handles;
import dev.msgsend.spi.Constancy;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A read or a write of a global. A read gives a constant until the global changes, and reads the
 * cell once it has changed a few times. For an undefined global it runs the policy's answer.
 */
final class GlobalAccess extends Access {

  private final Global global;

  private final Constancy constancy;

  GlobalAccess(DynRuntime runtime, String name, boolean writes) {
    super(
        runtime,
        writes ? methodType(void.class, Object.class) : methodType(Object.class),
        "global",
        name,
        -1);
    this.global = runtime.global(name);
    this.constancy = new Constancy(global);
  }

  private boolean writes() {
    return type.parameterCount() > 0;
  }

  private Action onCell() {
    return writes() ? new Action.WriteGlobal(global, 0) : new Action.ReadGlobal(global);
  }

  @Override
  @Nullable
  Action describe(CaseBuilder out) {
    Assumption unchanged = writes() ? null : constancy.take();
    if (unchanged == null) {
      return onCell();
    }
    out.relyOn(unchanged);
    Object value = global.get();
    return value == DynRuntime.ABSENT && MODEL.asksForMissingGlobals(runtime)
        ? SendCases.forNil(out, Message.missingGlobal(runtime, global.name()))
        : new Action.Give(out.constant(value));
  }

  @Override
  public @Nullable Object run(@Nullable Object[] operands) {
    return onCell().run(operands);
  }

  @Override
  public MethodHandle general(Function<Message, MethodHandle> newSite) {
    return Handles.find(MethodHandles.lookup(), Global.class, writes() ? "set" : "read")
        .bindTo(global);
  }

  @Override
  public boolean needsNoCases() {
    return writes();
  }
}
