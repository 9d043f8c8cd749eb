package dev.msgsend.bridge;

import dev.msgsend.Closure;
import dev.msgsend.DynObject;
import dev.msgsend.internal.TypeCache;
import dev.msgsend.java.Member;
import dev.msgsend.java.Members;
import dev.msgsend.marshal.StandIns;

/**
 * Gives each object one view per interface, so that Java code that compares with {@code ==} finds a
 * listener again. They are among its {@link StandIns}.
 */
final class Views {
  private final JavaBridge bridge;
  private final TypeCache<ViewClass> ofObjects;
  private final TypeCache<ViewClass> ofClosures;

  Views(JavaBridge bridge, ClassLoader loader) {
    this.bridge = bridge;
    this.ofObjects = new TypeCache<>(loader);
    this.ofClosures = new TypeCache<>(loader);
  }

  Object of(DynObject object, Class<?> type) {
    ViewClass viewClass = classFor(object, type);
    Object known = StandIns.find(viewClass.jvmClass, object);
    if (known != null) {
      return known;
    }
    Object made = viewClass.instantiate(object);
    synchronized (bridge.locks.of(object)) {
      known = StandIns.find(viewClass.jvmClass, object);
      if (known != null) {
        return known;
      }
      StandIns.add(object, made, !viewClass.mayBeKept);
      return made;
    }
  }

  /** Racing threads may each write a class, under no lock; all get the same one. */
  private ViewClass classFor(DynObject object, Class<?> type) {
    Member called = null;
    if (object instanceof Closure closure) {
      called = Members.of(type).functionalMethod();
      if (called != null && !closure.signature().accepts(called.type().parameterCount())) {
        throw new IllegalArgumentException("a closure of type " + closure.signature()
            + " cannot be a " + type.getName() + ": " + called.name() + " has "
            + called.type().parameterCount() + " parameter(s)");
      }
    }
    TypeCache<ViewClass> cache = called == null ? ofObjects : ofClosures;
    ViewClass known = cache.get(type);
    return known != null ? known : cache.keep(type, new ViewClass(bridge, type, called != null));
  }
}
