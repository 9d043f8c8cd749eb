package dev.msgsend.internal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/**
 * The class that every {@link Thunk} is a hidden copy of. Only the method that fits the handle's
 * result is called.
 */
final class ThunkTemplate extends Thunk {
  private static final MethodHandle BODY = Templates.constant(MethodHandles.lookup());

  ThunkTemplate(Object key) {
    super(key);
  }

  @Override
  Object call(Object self, Object a, Object b, Object c, long p, long q) throws Throwable {
    return (Object) BODY.invokeExact(self, a, b, c, p, q);
  }

  @Override
  long callRaw(Object self, Object a, Object b, Object c, long p, long q) throws Throwable {
    return (long) BODY.invokeExact(self, a, b, c, p, q);
  }
}
