package dev.msgsend.objc;

import dev.msgsend.DynObject;
import dev.msgsend.MethodTable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The observed keys of one object. It is associated with the object for as long as that has a
 * subscription. It changes under the lock of {@link Subscriptions}, and is read with none.
 */
final class ObservedObject {
  /** The mixin that gives the object its hidden subclass. */
  MethodTable mark;

  // Most objects have one observed key, and a setter then saves the loads of a table.
  private volatile @Nullable ObservedKey first;
  private volatile @Nullable Map<String, ObservedKey> others;

  ObservedObject(MethodTable mark) {
    this.mark = mark;
  }

  static @Nullable ObservedObject of(DynObject object) {
    return (ObservedObject) object.getAssociated(ObservedObject.class);
  }

  /** Null if nobody observes that key of the object. */
  static @Nullable ObservedKey find(@Nullable Object object, String key) {
    ObservedObject observed = object instanceof DynObject dynamic ? of(dynamic) : null;
    return observed == null ? null : observed.find(key);
  }

  @Nullable
  ObservedKey find(String key) {
    ObservedKey known = first;
    if (known != null && known.name.equals(key)) {
      return known;
    }
    Map<String, ObservedKey> more = others;
    return more == null ? null : more.get(key);
  }

  /** The key, unless {@code rival} is observed too. */
  @Nullable
  ObservedKey findUnless(String key, String rival) {
    return others != null && find(rival) != null ? null : find(key);
  }

  void add(ObservedKey key) {
    Map<String, ObservedKey> more = others;
    if (first == null) {
      first = key;
    } else if (more == null) {
      others = new ConcurrentHashMap<>(Map.of(key.name, key));
    } else {
      more.put(key.name, key);
    }
  }

  /** Tells whether no key is left. */
  boolean remove(ObservedKey key) {
    Map<String, ObservedKey> more = others;
    if (first == key) {
      first = null;
    } else if (more != null && more.remove(key.name, key) && more.isEmpty()) {
      others = null;
    }
    return first == null && others == null;
  }
}
