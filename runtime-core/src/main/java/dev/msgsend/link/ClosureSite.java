package dev.msgsend.link;

import static java.lang.invoke.MethodHandles.filterArguments;

import dev.msgsend.Closure;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.GuardChain;
import dev.msgsend.internal.Handles;
import dev.msgsend.spi.Internals;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call of a closure by code that knows no runtime, and so has no cases. It is cached on the JVM
 * class, and past a few of those it is one virtual call.
 */
final class ClosureSite extends MutableCallSite {
  private static final int INLINE_LIMIT = 4;
  private static final int MAX_DIRECT_ARGUMENTS = 4;

  private final MethodHandle call;
  private final List<GuardChain.Case> cases = new ArrayList<>(1);

  ClosureSite(MethodType type) throws ReflectiveOperationException {
    super(type);
    int count = type.parameterCount() - 1;
    MethodHandle virtual = count <= MAX_DIRECT_ARGUMENTS
        ? MethodHandles.lookup()
            .findVirtual(Closure.class, "call", MethodType.genericMethodType(count))
        : Handles.find(MethodHandles.lookup(), Closure.class, "callWith")
            .asCollector(Object[].class, count);
    call = filterArguments(virtual, 0, Handles.find(MethodHandles.lookup(), "asClosure"));
    setTarget(fallback());
  }

  private MethodHandle fallback() {
    return Handles.callSelected(
        Handles.find(MethodHandles.lookup(), "select").bindTo(this), type());
  }

  synchronized MethodHandle select(@Nullable Object callee) {
    Class<?> code = asClosure(callee).getClass();
    // The cast tells the JIT the class, so that it binds the virtual call.
    MethodHandle cast =
        Handles.find(MethodHandles.lookup(), Class.class, "cast").bindTo(code);
    MethodHandle bound = fit(filterArguments(call, 0, cast));
    boolean isFull = cases.size() >= INLINE_LIMIT;
    if (!isFull) {
      cases.add(new GuardChain.Case(GuardChain.instanceOf(code), bound));
    }
    setTarget(GuardChain.of(cases, isFull ? fit(call) : fallback()));
    return bound;
  }

  private MethodHandle fit(MethodHandle handle) {
    return Conversions.adapt(handle, type(), "a closure call");
  }

  static Closure asClosure(@Nullable Object callee) {
    if (callee instanceof Closure closure) {
      return closure;
    }
    throw Internals.MODEL.notAClosure(callee);
  }
}
