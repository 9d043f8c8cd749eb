package dev.msgsend;

import dev.msgsend.internal.Limits;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives a live class other ivars and methods. An object cannot change its JVM class, so an ivar
 * that is new or has a new type is a late ivar, and no instance needs to be found or converted.
 */
final class Reloading {
  private Reloading() {}

  /** The class's own ivar if it has that type, or else a successor that is not in place yet. */
  static Ivar ivarFor(DynClass dynClass, String name, Class<?> type) {
    Ivar known = dynClass.storage.ivars.find(Limits.checkName("ivar", name));
    return known != null && known.type() == type ? known : Ivar.late(dynClass, name, type, known);
  }

  static void setIvars(DynClass dynClass, List<Ivar> ivars) {
    synchronized (dynClass.runtime().lock) {
      dynClass.checkChangeable();
      dynClass.ancestry.invalidate();
      List<Ivar> cleared = new ArrayList<>();
      for (Ivar ivar : ivars) {
        if (ivar.access.hasBeenPrimitive() && !ivar.type().isPrimitive()) {
          cleared.add(ivar);
        }
      }
      if (!cleared.isEmpty()) {
        Births.checkAgain(dynClass);
      }
      dynClass.storage.ivars.clearedAtBirth = cleared;
      dynClass.storage.ivars.replaceAll(ivars);
    }
  }

  /** Replaces all that a class and its metaclass declare, at once or not at all. */
  static void reload(
      DynClass dynClass,
      List<Ivar> ivars,
      MethodTable methods,
      List<Ivar> classIvars,
      MethodTable classMethods) {
    DynClass metaclass = dynClass.metaclass();
    synchronized (dynClass.runtime().lock) {
      dynClass.checkChangeable();
      List<DynMethod> copies = dynClass.methods().copiesOf(methods);
      List<DynMethod> classCopies = metaclass.methods().copiesOf(classMethods);
      // Invalidating may throw, so all of it comes before any change.
      dynClass.ancestry.invalidate();
      metaclass.ancestry.invalidate();
      dynClass.methods().beforeReplacingAll(copies);
      metaclass.methods().beforeReplacingAll(classCopies);
      setIvars(dynClass, ivars);
      setIvars(metaclass, classIvars);
      dynClass.methods().replaceAll(copies);
      metaclass.methods().replaceAll(classCopies);
    }
  }
}
