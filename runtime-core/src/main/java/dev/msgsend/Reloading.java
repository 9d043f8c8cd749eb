package dev.msgsend;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives a live class other ivars and methods. An object cannot change its JVM class, so an ivar
 * that is new or has a new type is a late ivar. Its {@link IvarHistory} keeps the values.
 */
final class Reloading {
  private Reloading() {}

  /** The class's own ivar if it has that type, or else a successor that is not in place yet. */
  static Ivar ivarFor(DynClass dynClass, String name, Class<?> type) {
    Ivar.checkDeclaration(name, type);
    IvarTable table = dynClass.storage.ivars;
    synchronized (dynClass.runtime().lock) {
      Ivar known = table.find(name);
      if (known != null && known.type() == type) {
        return known;
      }
      IvarHistory history =
          known != null ? known.history() : table.past().absent.get(name);
      if (history == null) {
        history = new IvarHistory(dynClass, name, type, null, 0);
        table.past().absent.put(name, history);
      }
      return new Ivar(dynClass, name, new IvarAccess.Late(type, history));
    }
  }

  /** Replaces the ivars alone. Accessors follow their ivar to its new type. */
  static void redeclare(DynClass dynClass, List<Ivar> declared) {
    List<Ivar> ivars = withAccessed(dynClass, declared);
    synchronized (dynClass.runtime().lock) {
      dynClass.checkChangeable();
      dynClass.ancestry.invalidate();
      setIvars(dynClass, ivars);
    }
    for (Ivar ivar : ivars) {
      Ivar.Accessors accessors = dynClass.storage.ivars.accessorsOf(ivar.name());
      if (accessors != null) {
        ivar.addAccessors(accessors.getter(), accessors.setter());
      }
    }
  }

  /** Replaces all that a class and its metaclass declare, at once or not at all. */
  static void reload(
      DynClass dynClass,
      List<Ivar> declared,
      Map<String, Implementation> declaredMethods,
      List<Ivar> declaredClassIvars,
      Map<String, Implementation> declaredClassMethods) {
    DynClass metaclass = dynClass.metaclass();
    List<Ivar> ivars = withAccessed(dynClass, declared);
    List<Ivar> classIvars = withAccessed(metaclass, declaredClassIvars);
    MethodTable methods = tableOf(dynClass, declaredMethods, ivars);
    MethodTable classMethods = tableOf(metaclass, declaredClassMethods, classIvars);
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

  /** The declared ivars, and after them the others that have accessors. */
  private static List<Ivar> withAccessed(DynClass dynClass, List<Ivar> declared) {
    Map<String, Ivar> all = new LinkedHashMap<>();
    for (Ivar ivar : declared) {
      all.put(ivar.name(), ivar);
    }
    for (Ivar ivar : dynClass.storage.ivars.list()) {
      if (dynClass.storage.ivars.accessorsOf(ivar.name()) != null) {
        all.putIfAbsent(ivar.name(), ivar);
      }
    }
    return List.copyOf(all.values());
  }

  /** The declared methods, and the accessors that they do not replace. */
  private static MethodTable tableOf(
      DynClass dynClass, Map<String, Implementation> declared, List<Ivar> ivars) {
    MethodTable table = dynClass.runtime().newMixin(dynClass.name());
    for (Map.Entry<String, Implementation> method : declared.entrySet()) {
      table.add(method.getKey(), method.getValue(), dynClass.jvmClass());
    }
    for (Ivar ivar : ivars) {
      Ivar.Accessors accessors = dynClass.storage.ivars.accessorsOf(ivar.name());
      if (accessors != null) {
        ivar.putAccessors(table, accessors);
      }
    }
    return table;
  }

  // The rest runs under the runtime's lock.

  private static void setIvars(DynClass dynClass, List<Ivar> ivars) {
    IvarTable table = dynClass.storage.ivars;
    IvarTable.Past past = table.past();
    Map<String, Ivar> former = new HashMap<>();
    for (Ivar ivar : table.list()) {
      former.put(ivar.name(), ivar);
    }
    Map<String, Ivar> gained = new HashMap<>();
    for (Ivar ivar : ivars) {
      Ivar known = former.remove(ivar.name());
      if (known == ivar) {
        continue;
      } else if (known == null) {
        past.absent.remove(ivar.name());
        ivar.history().begin(ivar.type());
        gained.put(ivar.name(), ivar);
      } else {
        ivar.history().retype(ivar.type());
      }
      past.changed.add(ivar.history());
    }
    table.replaceAll(ivars);
    past.justDropped = new ArrayList<>();
    for (Ivar ivar : former.values()) {
      drop(ivar);
    }
    // A subclass that was reloaded first has already given up what moves here.
    for (IvarTable.Past below : past.below.living()) {
      for (Ivar dropped : List.copyOf(below.justDropped)) {
        if (gained.containsKey(dropped.name()) && moveUp(dropped)) {
          below.absent.remove(dropped.name());
          below.justDropped.remove(dropped);
        }
      }
    }
    if (!past.changed.isEmpty()) {
      Storage.checkNextInstances(dynClass);
    }
  }

  private static void drop(Ivar ivar) {
    if (moveUp(ivar)) {
      return;
    }
    IvarTable.Past past = ivar.owner().storage.ivars.past();
    past.changed.remove(ivar.history());
    past.absent.put(ivar.name(), ivar.history());
    past.justDropped.add(ivar);
    for (DynClass each = ivar.owner().superclass(); each != null; each = each.superclass()) {
      past.tell(each.storage.ivars.past());
    }
  }

  /** Joins an ivar that its class no longer declares to a later one of a superclass. */
  private static boolean moveUp(Ivar dropped) {
    Ivar inherited = dropped.owner().findIvar(dropped.name()).orElse(null);
    IvarTable.Past past = dropped.owner().storage.ivars.past();
    if (inherited == null
        || !(inherited.access instanceof IvarAccess.Late)
        || !inherited.history().absorb(dropped.history())) {
      return false;
    }
    past.changed.add(dropped.history());
    return true;
  }
}
