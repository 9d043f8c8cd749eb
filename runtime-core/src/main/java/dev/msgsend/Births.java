package dev.msgsend;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/**
 * The checks on a new instance. A class skips them once one instance has passed, by remembering its
 * JVM class in {@link DynClass#bornAs}.
 */
final class Births {
  private Births() {}

  /** Runs in the constructor of {@code newborn}. */
  static void check(DynClass isa, DynObject newborn) {
    List<IvarHistory> retyped = admit(isa, newborn.getClass());
    newborn.initIsa(isa);
    clear(retyped, newborn);
  }

  /**
   * The ivars that a new instance must {@linkplain IvarHistory#clear clear}. Call under the lock.
   */
  static List<IvarHistory> retypedIvars(DynClass isa) {
    List<IvarHistory> retyped = new ArrayList<>();
    for (DynClass each = isa; each != null; each = each.superclass()) {
      for (IvarHistory ivar : each.storage.ivars.changed()) {
        if (ivar.needsClearing()) {
          retyped.add(ivar);
        }
      }
    }
    return retyped;
  }

  static void clear(List<IvarHistory> retyped, DynObject newborn) {
    for (IvarHistory ivar : retyped) {
      ivar.clear(newborn);
    }
  }

  /** Checks that {@code isa} may have an instance of {@code type}, and gives the ivars to clear. */
  static List<IvarHistory> admit(DynClass isa, Class<?> type) {
    isa.checkInstantiable();
    if (type != isa.jvmClass()) {
      throw new IllegalArgumentException("an instance of " + isa + " must be a "
          + isa.jvmClass().getName() + ", not a " + type.getName());
    }
    ExactClass.of(type).claim(isa);
    DynRuntime runtime = isa.runtime();
    synchronized (runtime.lock) {
      isa.checkLive();
      List<IvarHistory> retyped = retypedIvars(isa);
      if (retyped.isEmpty() && isa.bornAs == null) {
        runtime.bornClasses.add(new WeakReference<>(isa));
        isa.bornAs = type;
      }
      return retyped;
    }
  }

  /** Makes {@code changed} and its subclasses check their next instance. Call under the lock. */
  static void checkAgain(DynClass changed) {
    for (DynClass each : changed.runtime().bornClasses.living()) {
      if (each.inheritsFrom(changed)) {
        each.bornAs = null;
      }
    }
  }
}
