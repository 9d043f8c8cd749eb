package dev.msgsend.objc;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.MethodTable;
import java.lang.ref.ReferenceQueue;
import org.jspecify.annotations.Nullable;

/**
 * Connects one runtime's observations to the objects whose changes they need to hear of.
 *
 * <pre>
 *   object ─ObservedKeys→ ObservedKey → Subscription → Observation
 * </pre>
 *
 * <p>An observation subscribes to each key of each object that its value is read from: one, unless
 * it has {@link Dependencies}. An object with a subscription has an empty mixin attached as a mark.
 * That gives it the hidden subclass, in which {@link ObservedSetter} wraps the setters. Each class
 * has a mark of its own, since a method that is put on that subclass goes into the mixin.
 *
 * <p>This object's lock guards every change to the picture above. No user code runs under it, and a
 * setter needs it only to move a path to another object.
 */
final class Subscriptions {
  private static final String MARK = "NSKVONotifying";

  private final ReferenceQueue<Observation> collected = new ReferenceQueue<>();

  /** The mark of the objects with this isa; null if they are not observed. */
  static @Nullable MethodTable markIn(DynClass isa) {
    for (DynClass each = isa; each != null && each.isHidden(); each = each.superclass()) {
      if (each.methods().name().equals(MARK)) {
        return each.methods();
      }
    }
    return null;
  }

  synchronized Subscription add(
      Observation observation, DynObject object, String name, boolean automatic) {
    while (collected.poll() instanceof Subscription.Weak dropped) {
      remove(dropped.subscription);
    }
    ObservedKey key = ObservedKeys.find(object, name);
    if (key == null) {
      if (!ObservedKeys.hasAny(object)) {
        object.attachMixin(markFor(object));
      }
      key = new ObservedKey(object, name);
      ObservedKeys.add(key);
    }
    Subscription subscription = new Subscription(observation, key, automatic, collected);
    subscription.plain = automatic && observation.isPlainKey();
    key.add(subscription);
    return subscription;
  }

  synchronized void remove(Subscription subscription) {
    ObservedKey key = subscription.key;
    if (key.remove(subscription)) {
      ObservedKeys.remove(key);
      MethodTable mark = ObservedKeys.hasAny(key.object) ? null : markIn(key.object.isa());
      if (mark != null) {
        key.object.detachMixin(mark);
      }
    }
  }

  /** Gives an observed object that has changed its class the mark of the new one. */
  synchronized void remark(DynObject object) {
    MethodTable old = markIn(object.isa());
    if (old != null && object.attachMixin(markFor(object))) {
      object.detachMixin(old);
    }
  }

  private static MethodTable markFor(DynObject object) {
    DynClass dynClass = object.dynClass();
    ClassInfo info = requireNonNull(ClassInfo.of(dynClass));
    if (info.observedMark == null) {
      info.observedMark = dynClass.runtime().newMixin(MARK);
    }
    return info.observedMark;
  }
}
