package dev.msgsend;

import dev.msgsend.Layers.Layer;
import dev.msgsend.internal.Limits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets an object inherit from another. A prototype has a table: an empty mixin that includes
 * whatever layers the prototype has at the moment, its own prototype among them. Its children have
 * that mixin as their innermost layer, so those with no methods of their own share one isa and one
 * method cache.
 */
final class Prototypes {
  private Prototypes() {}

  static void set(DynObject child, @Nullable DynObject prototype) {
    DynRuntime runtime = child.isa().runtime();
    if (prototype != null) {
      runtime.checkOwns(prototype.isa().runtime(), Layers.label(prototype));
    }
    Layers.beforeChange(child);
    synchronized (runtime.lock) {
      List<Layer> layers = Layers.layersOf(child);
      if (child.isa().prototype != null) {
        layers.remove(0);
      }
      if (prototype != null) {
        String refusal =
            "cannot make " + Layers.label(prototype) + " the prototype of " + Layers.label(child);
        checkChain(child, prototype, refusal);
        MethodTable table = tableOf(prototype);
        if (child.getClass() != prototype.getClass()) {
          table.checkReceiver(child.getClass(), refusal);
        }
        layers.add(0, new Layer(Layers.Role.PROTOTYPE, table));
      }
      Layers.store(child, child.dynClass(), layers);
    }
  }

  private static void checkChain(DynObject child, DynObject prototype, String refusal) {
    // Each table stands for one generation of the child's own descendants.
    int length = child.getAssociated(Prototypes.class) instanceof MethodTable table
        ? 1 + table.inclusions().height()
        : 1;
    for (DynObject each = prototype; each != null; each = each.isa().prototype) {
      if (each == child) {
        throw new IllegalArgumentException(refusal + ": it would inherit from itself");
      } else if (++length > Limits.HIERARCHY_DEPTH) {
        throw new IllegalArgumentException(
            refusal + ": a chain has at most " + Limits.HIERARCHY_DEPTH + " objects");
      }
    }
  }

  private static MethodTable tableOf(DynObject prototype) {
    MethodTable table = (MethodTable) prototype.getAssociated(Prototypes.class);
    if (table == null) {
      table = new MethodTable(prototype.isa().runtime(), "Prototype", null);
      table.prototype = prototype;
      follow(table, Layers.layersOf(prototype));
      prototype.setAssociated(Prototypes.class, table);
    }
    return table;
  }

  /** Tells the children of {@code object}, if it has any, that it is about to get these layers. */
  static void layersChange(DynObject object, List<Layer> layers) {
    if (object.getAssociated(Prototypes.class) instanceof MethodTable table) {
      follow(table, layers);
    }
  }

  private static void follow(MethodTable table, List<Layer> layers) {
    List<MethodTable> tables = new ArrayList<>();
    for (Layer layer : layers) {
      tables.add(layer.table());
    }
    table.inclusions().replaceAll(tables);
  }
}
