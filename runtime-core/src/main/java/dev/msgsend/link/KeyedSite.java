package dev.msgsend.link;

import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A site that specializes on values only known at run time, such as a computed selector. It keeps a
 * guarded case for each of the first few it meets, and then serves the rest in a general way. A
 * case never goes stale: each holds a {@link SendSite}, or code that nothing can change.
 */
abstract class KeyedSite extends MutableCallSite {
  private static final MethodHandle SELECT = Handles.find(MethodHandles.lookup(), "select");

  /** {@code guard} takes some leading arguments of the call. */
  record Case(MethodHandle guard, MethodHandle target) {}

  private final List<Case> cases = new ArrayList<>(1);
  private final int limit;

  KeyedSite(MethodType type, int limit) {
    super(type);
    this.limit = limit;
  }

  /** Call once the subclass is ready. */
  final KeyedSite start() {
    setTarget(fallback());
    return this;
  }

  abstract Case specialize(@Nullable Object[] arguments);

  abstract MethodHandle general();

  final MethodHandle select(@Nullable Object[] arguments) {
    Case added = specialize(arguments);
    synchronized (this) {
      boolean full = cases.size() >= limit;
      if (!full) {
        cases.add(added);
      }
      MethodHandle chain = full ? general() : fallback();
      for (int i = cases.size() - 1; i >= 0; i--) {
        MethodHandle guard = cases.get(i).guard();
        List<Class<?>> tested = type().parameterList().subList(0, guard.type().parameterCount());
        chain = guardWithTest(
            guard.asType(methodType(boolean.class, tested)), cases.get(i).target(), chain);
      }
      setTarget(chain);
    }
    return added.target();
  }

  private MethodHandle fallback() {
    return Handles.callSelected(
        SELECT.bindTo(this).asCollector(Object[].class, type().parameterCount()), type());
  }
}
