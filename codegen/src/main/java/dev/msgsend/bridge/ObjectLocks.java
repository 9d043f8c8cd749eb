package dev.msgsend.bridge;

import dev.msgsend.DynObject;
import java.util.stream.Stream;

/**
 * Locks for giving an object a view or its peer. The object's own monitor is the program's, and one
 * lock for all would hold up threads that each pass new objects to Java.
 */
final class ObjectLocks {
  private final Object[] locks = Stream.generate(Object::new).limit(64).toArray();

  Object of(DynObject object) {
    return locks[Math.floorMod(System.identityHashCode(object), locks.length)];
  }
}
