package dev.msgsend;

import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MutableCallSite;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The class whose hidden copy every {@link MixinContext} is an instance of. */
final class MixinContextTemplate extends MixinContext {
  private final MutableCallSite cache = new MutableCallSite(fallback());

  MixinContextTemplate(Selector selector, Ancestor ancestor) {
    super(selector, ancestor);
  }

  @Override
  MutableCallSite cache() {
    return cache;
  }

  @Override
  @Nullable
  MethodHandle handleOf(Function<MethodContext, MethodHandle> linker) {
    try {
      return (MethodHandle) cache.getTarget().invokeExact(linker);
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }
}
