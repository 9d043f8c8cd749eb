package dev.msgsend;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/**
 * The only code that changes an object's isa. An isa is always worked out afresh from the object's
 * class and its list of layers, so observing, per-object methods, mixins and {@code setClass}
 * cannot undo one another.
 *
 * <pre>
 *   object → attached mixins → own methods → extensions → prototype → class
 * </pre>
 *
 * Each layer is a hidden class, which objects with the same layers share. Among mixins and among
 * extensions, the latest comes first.
 */
final class Layers {
  /** Why an object has a layer; from the class outward. */
  enum Role {
    PROTOTYPE,
    EXTENSION,
    OWN,
    ATTACHED
  }

  record Layer(Role role, MethodTable table) {}

  private Layers() {}

  static DynClass setClass(DynObject object, DynClass requested) {
    DynRuntime runtime = object.isa().runtime();
    runtime.checkOwns(requested);
    DynClass newClass = requested.visible();
    newClass.checkLive();
    String refusal = "cannot move " + label(object) + " to " + newClass;
    if (newClass.isHidden() || (newClass.isMetaclass() && !(object instanceof DynClass))) {
      throw new IllegalArgumentException(refusal + ": it cannot have such instances");
    }
    newClass.checkIvarsFit(object.getClass(), refusal);
    if (newClass == object.dynClass()) {
      return newClass;
    }
    beforeChange(object);
    runtime.policy.prepare(newClass);
    FieldProfile.ofInstances(newClass).names.addAll();
    DynClass old;
    synchronized (runtime.lock) {
      old = object.dynClass();
      store(object, newClass, layersOf(object));
    }
    runtime.policy.moved(object);
    return old;
  }

  static void setOwnMethod(DynObject object, String name, Implementation implementation) {
    DynRuntime runtime = object.isa().runtime();
    Selector selector = runtime.methodSelector(name);
    OptionalInt arity = selector.arity();
    String refusal = "cannot give " + label(object) + " the method " + name;
    implementation.prepareFor(object.getClass());
    implementation.checkReceiver(object.getClass(), refusal);
    beforeChange(object);
    synchronized (runtime.lock) {
      List<Layer> layers = layersOf(object);
      int own = indexOf(layers, Role.OWN);
      MethodTable table = own < 0 ? new MethodTable(runtime, "Own", null) : layers.get(own).table;
      table.put(selector, arity, implementation, refusal);
      if (own < 0) {
        insert(layers, new Layer(Role.OWN, table));
        store(object, object.dynClass(), layers);
      }
    }
  }

  static boolean removeOwnMethod(DynObject object, String name) {
    synchronized (object.isa().runtime().lock) {
      List<Layer> layers = layersOf(object);
      int own = indexOf(layers, Role.OWN);
      if (own < 0 || !layers.get(own).table.remove(name)) {
        return false;
      }
      if (layers.get(own).table.isEmpty()) {
        layers.remove(own);
        store(object, object.dynClass(), layers);
      }
      return true;
    }
  }

  static boolean add(DynObject object, MethodTable mixin, Role role) {
    DynRuntime runtime = object.isa().runtime();
    runtime.checkOwns(mixin);
    mixin.checkReceiver(object.getClass(), "cannot attach " + mixin + " to " + label(object));
    beforeChange(object);
    synchronized (runtime.lock) {
      List<Layer> layers = layersOf(object);
      if (indexOf(layers, mixin) >= 0) {
        return false;
      }
      Ancestry.checkDepth(mixin.name(), object.isa());
      insert(layers, new Layer(role, mixin));
      store(object, object.dynClass(), layers);
      return true;
    }
  }

  static boolean detach(DynObject object, MethodTable mixin) {
    synchronized (object.isa().runtime().lock) {
      List<Layer> layers = layersOf(object);
      int index = indexOf(layers, requireNonNull(mixin, "mixin"));
      if (index < 0) {
        return false;
      }
      layers.remove(index);
      store(object, object.dynClass(), layers);
      return true;
    }
  }

  static int indexOf(List<Layer> layers, Role role) {
    int index = layers.size() - 1;
    while (index >= 0 && layers.get(index).role != role) {
      index--;
    }
    return index;
  }

  private static int indexOf(List<Layer> layers, MethodTable table) {
    int index = layers.size() - 1;
    while (index >= 0 && layers.get(index).table != table) {
      index--;
    }
    return index;
  }

  /** Puts a layer outside all others of its role. */
  static void insert(List<Layer> layers, Layer added) {
    int index = layers.size();
    while (index > 0 && layers.get(index - 1).role.compareTo(added.role) > 0) {
      index--;
    }
    layers.add(index, added);
  }

  /** Call holding no runtime's lock. */
  static void beforeChange(DynObject object) {
    if (object instanceof Closure) {
      throw new IllegalArgumentException(
          "a closure cannot change its class, or have methods or mixins of its own");
    }
    if (!(object instanceof DynClass)) {
      ExactClass.of(object.getClass()).share();
    }
  }

  static String label(DynObject object) {
    return object instanceof DynClass ? object.toString() : object.label();
  }

  /** Innermost first. */
  static List<Layer> layersOf(DynObject object) {
    List<Layer> layers = new ArrayList<>();
    for (DynClass each = object.isa();
        each.layer != null;
        each = requireNonNull(each.superclass())) {
      layers.add(0, new Layer(each.layer, each.methods()));
    }
    return layers;
  }

  /** Call under the runtime's lock. */
  static void store(DynObject object, DynClass base, List<Layer> layers) {
    DynClass isa = base;
    for (Layer layer : layers) {
      isa = isa.ancestry.layer(layer.table, layer.role);
    }
    if (isa != object.isa()) {
      if (object instanceof DynClass) {
        // Sites know a class object by identity, and never read its isa.
        object.isa().ancestry.invalidate();
      }
      Prototypes.layersChange(object, layers);
      object.storeIsa(isa);
    }
  }
}
