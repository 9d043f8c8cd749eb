package dev.msgsend.marshal;

import static java.lang.invoke.MethodHandles.lookup;

import dev.msgsend.DynObject;
import dev.msgsend.StandIn;
import dev.msgsend.internal.GuardChain;
import dev.msgsend.internal.GuardChain.Case;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.Loaders;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@link StandIn#unwrap} for the results of one Java method. The first few classes that it gives
 * pass by one comparison, which also tells the JIT the class. After any other it relinks no more.
 */
final class ResultSite extends MutableCallSite {
  private static final int MAX_CLASSES = 3;

  private final ClassLoader loader;

  // Guarded by this.
  private final List<Class<?>> plain = new ArrayList<>();
  private boolean settled;

  ResultSite(ClassLoader loader) {
    super(MethodType.genericMethodType(1));
    this.loader = loader;
    setTarget(Handles.find(lookup(), "learn").bindTo(this));
  }

  @Nullable
  Object learn(@Nullable Object result) {
    if (result != null) {
      add(result);
    }
    return StandIn.unwrap(result);
  }

  private synchronized void add(Object result) {
    Class<?> type = result.getClass();
    if (settled || plain.contains(type)) {
      return;
    }
    settled = plain.size() == MAX_CLASSES
        || result instanceof DynObject
        || result instanceof StandIn
        || type.isHidden()
        || !Loaders.sees(loader, type);
    if (!settled) {
      plain.add(type);
    }
    List<Case> cases = new ArrayList<>();
    MethodHandle hasClass = Handles.find(lookup(), ArgumentSite.class, "hasClass");
    for (Class<?> each : plain) {
      cases.add(new Case(hasClass.bindTo(each), MethodHandles.identity(Object.class)));
    }
    setTarget(GuardChain.of(
        cases,
        settled
            ? Handles.find(lookup(), StandIn.class, "unwrap")
            : Handles.find(lookup(), "learn").bindTo(this)));
  }
}
