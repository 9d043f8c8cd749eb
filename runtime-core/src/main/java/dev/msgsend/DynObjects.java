package dev.msgsend;

import dev.msgsend.Layers.Layer;
import dev.msgsend.internal.PeerCopier;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * More that can be done to single objects: mixins behind their own methods, prototypes and copies.
 * A send searches an object's attached mixins, its own methods, its extensions, its prototype, and
 * then its class.
 */
public final class DynObjects {
  private DynObjects() {}

  /**
   * Places a mixin behind the object's own methods, before its earlier extensions; false if the
   * object has it already. {@link DynObject#detachMixin} takes it back.
   */
  public static boolean extend(DynObject object, MethodTable mixin) {
    return Layers.add(object, mixin, Layers.Role.EXTENSION);
  }

  /**
   * Makes {@code object} inherit from {@code prototype}, or from none if that is nil. It inherits
   * the own methods, mixins and prototype that the other has now or gains later, but not its class.
   * Guest code that reads a field which the object lacks gets the prototype's; a write always goes
   * to the object itself. A cycle is refused.
   */
  public static void setPrototype(DynObject object, @Nullable DynObject prototype) {
    Prototypes.set(object, prototype);
  }

  /** The object's prototype, if it has one. */
  public static Optional<DynObject> prototypeOf(DynObject object) {
    return Optional.ofNullable(object.isa().prototype);
  }

  /**
   * The name that follows {@code name} in the object's {@linkplain DynObject#fieldNames fields}, or
   * for nil the first: Lua's {@code next}. It costs the same however many there are. The field may
   * have been removed, as long as the object has gained none since.
   *
   * @throws IllegalArgumentException if the object is not known to have had the field
   */
  public static Optional<String> nextFieldName(DynObject object, @Nullable String name) {
    List<String> later = name == null ? Fields.names(object) : Fields.namesAfter(object, name);
    if (later == null) {
      throw new IllegalArgumentException(
          "no field follows " + name + ": " + object.label() + " has no such field");
    }
    Iterator<String> names = later.iterator();
    return names.hasNext() ? Optional.of(names.next()) : Optional.empty();
  }

  /**
   * A shallow copy: a new instance of the object's class with the same ivars, fields, own methods,
   * extensions and prototype. Attached mixins, associations and observers stay with the original.
   * Sends no message. A class or a closure is refused.
   *
   * <p>If the object has a Java peer, the copy has its clone, and an object whose peer cannot be
   * cloned is refused.
   */
  public static DynObject copy(DynObject original) {
    Object withPeer = original
        .isa()
        .runtime()
        .service(PeerCopier.class, unused -> new PeerCopier())
        .copy(original);
    return withPeer != null ? (DynObject) withPeer : copyWithoutPeer(original);
  }

  static DynObject copyWithoutPeer(DynObject original) {
    if (original instanceof DynClass || original instanceof Closure) {
      throw new IllegalArgumentException(
          "cannot copy " + Layers.label(original) + ": it is a class or a closure");
    }
    DynClass dynClass = original.dynClass();
    DynObject copy = dynClass.newInstance();
    Fields.copy(original, copy);
    for (Ivar ivar : dynClass.ivars()) {
      if (ivar.storageType().isInstance(original)) {
        ivar.access.set(copy, ivar.access.get(original));
      }
    }
    if (original.isa().isHidden()) {
      copyLayers(original, copy);
    }
    return copy;
  }

  private static void copyLayers(DynObject original, DynObject copy) {
    List<Layer> layers = new ArrayList<>();
    for (Layer layer : Layers.layersOf(original)) {
      if (layer.role() != Layers.Role.ATTACHED) {
        layers.add(layer);
      }
    }
    if (!layers.isEmpty()) {
      Layers.beforeChange(copy);
      synchronized (copy.isa().runtime().lock) {
        int own = Layers.indexOf(layers, Layers.Role.OWN);
        if (own >= 0) {
          layers.set(own, new Layer(Layers.Role.OWN, layers.get(own).table().copy()));
        }
        Layers.store(copy, copy.dynClass(), layers);
      }
    }
  }
}
