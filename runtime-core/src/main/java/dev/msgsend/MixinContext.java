package dev.msgsend;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.internal.GuardChain;
import dev.msgsend.internal.GuardChain.Case;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.Templates;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The context of a mixin's method. The one super site in such a method meets a context for every
 * class that has the mixin, and so cannot test for them all. Each context therefore holds its own
 * small inline cache, from site to handle. Where the method is inlined its context is a constant,
 * and the JIT folds the whole lookup away.
 *
 * <p>That needs a final field that HotSpot trusts, so all instances are of one hidden copy of
 * {@link MixinContextTemplate}.
 */
abstract class MixinContext extends MethodContext {
  /** A method with more super sites than this finds the others in a map. */
  private static final int MAX_CASES = 16;

  /** Made on first use. If threads race, a second copy does no harm. */
  private static volatile @Nullable MethodHandle constructor;

  private final List<Case> cases = new ArrayList<>(1);
  private volatile boolean full;

  MixinContext(Selector selector, Ancestor ancestor) {
    super(selector, ancestor);
  }

  static MethodContext of(Selector selector, Ancestor ancestor) {
    try {
      MethodHandle make = constructor;
      if (make == null) {
        Lookup copy = Templates.copy(
            MethodHandles.lookup(), MixinContextTemplate.class, MethodHandles.zero(void.class));
        MethodType type = methodType(void.class, Selector.class, Ancestor.class);
        make = copy.findConstructor(copy.lookupClass(), type)
            .asType(type.changeReturnType(MethodContext.class));
        constructor = make;
      }
      return (MethodContext) make.invokeExact(selector, ancestor);
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }

  /** Of type {@code (Function)MethodHandle}. */
  abstract MutableCallSite cache();

  final MethodHandle fallback() {
    return Handles.find(MethodHandles.lookup(), "learn").bindTo(this);
  }

  final @Nullable MethodHandle learn(Function<MethodContext, MethodHandle> linker) {
    MethodHandle handle = super.handleOf(linker);
    if (handle != null && !full) {
      MethodHandle answer = MethodHandles.constant(MethodHandle.class, handle);
      synchronized (this) {
        cases.add(new Case(GuardChain.identical(linker), dropArguments(answer, 0, Function.class)));
        cache().setTarget(GuardChain.of(cases, fallback()));
        full = cases.size() >= MAX_CASES;
      }
    }
    return handle;
  }
}
