package dev.msgsend.objc;

import dev.msgsend.DynObject;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The observed keys of an object, which are associated with it. They change under the lock of
 * {@link Subscriptions}, and are read with none.
 *
 * <p>Most objects have one, and that is the association itself: each object on a setter's way is a
 * likely miss in the processor's cache. An instance of this class holds several.
 */
final class ObservedKeys {
  private final Map<String, ObservedKey> byName = new ConcurrentHashMap<>(4);

  private ObservedKeys() {}

  static boolean hasAny(DynObject object) {
    return object.getAssociated(ObservedKeys.class) != null;
  }

  /** Null if nobody observes that key of the object. */
  static @Nullable ObservedKey find(@Nullable Object object, String key) {
    return object instanceof DynObject dynamic ? findUnless(dynamic, key, null) : null;
  }

  /** The same, and null too if the {@code rival} key is observed. */
  static @Nullable ObservedKey findUnless(DynObject object, String key, @Nullable String rival) {
    Object held = object.getAssociated(ObservedKeys.class);
    if (held instanceof ObservedKey only) {
      return only.name.equals(key) ? only : null;
    }
    return held instanceof ObservedKeys keys && (rival == null || !keys.byName.containsKey(rival))
        ? keys.byName.get(key)
        : null;
  }

  static void add(ObservedKey key) {
    Object held = key.object.getAssociated(ObservedKeys.class);
    if (held instanceof ObservedKeys keys) {
      keys.byName.put(key.name, key);
    } else if (held instanceof ObservedKey other) {
      ObservedKeys both = new ObservedKeys();
      both.byName.put(other.name, other);
      both.byName.put(key.name, key);
      key.object.setAssociated(ObservedKeys.class, both);
    } else {
      key.object.setAssociated(ObservedKeys.class, key);
    }
  }

  static void remove(ObservedKey key) {
    Object left = null;
    if (key.object.getAssociated(ObservedKeys.class) instanceof ObservedKeys keys) {
      keys.byName.remove(key.name);
      left = keys.byName.size() > 1 ? keys : keys.byName.values().iterator().next();
    }
    key.object.setAssociated(ObservedKeys.class, left);
  }
}
