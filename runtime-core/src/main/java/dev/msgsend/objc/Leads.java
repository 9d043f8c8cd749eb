package dev.msgsend.objc;

import dev.msgsend.Closure;
import dev.msgsend.DynObject;
import dev.msgsend.Selector;
import dev.msgsend.StandIn;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where the rest of an observed path goes on from one object. It runs getters, so hold no lock. */
final class Leads {
  /** An object, by identity, with a path from it. */
  record Lead(Object object, KeyPath path) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Lead that && object == that.object && path == that.path;
    }

    @Override
    public int hashCode() {
      return 31 * System.identityHashCode(object) + path.hashCode();
    }
  }

  /** The objects that can be observed, reached through those that cannot. */
  final List<Lead> found = new ArrayList<>(1);

  /** Whether they can change with no announcement by the object, as a proxy's target can. */
  final boolean loose;

  /** Whether the path's value from the object is simply that of its rest from the one found. */
  boolean direct;

  private final ObjcRuntime runtime;
  private final Deque<Lead> waiting = new ArrayDeque<>(1);
  private final Set<Lead> seen = new HashSet<>(2);

  Leads(ObjcRuntime runtime, DynObject object, KeyPath path) {
    this.runtime = runtime;
    this.loose = leadsOn(object, path.key);
    if (passesToElements(object, path.key)) {
      reachElements(object, path);
    } else {
      Object target = loose ? targetOf(object) : null;
      if (target != null) {
        reach(target, path);
      } else if (path.rest != null) {
        Object value = KeyPath.valueForKey(runtime, object, path.key);
        direct = !loose && isObservable(value) && !KeyPath.overridesGet(runtime, object);
        reach(value, path.rest);
      } else {
        direct = !loose && !KeyPath.overridesGet(runtime, object);
      }
    }
    // A list of what is left to do, since Java's collections may nest deeply, and in cycles.
    while (!waiting.isEmpty()) {
      pass(waiting.remove());
    }
  }

  /** Whether even the last key of a path is read from other objects than this one. */
  static boolean leadsOn(DynObject object, String key) {
    return !Hooks.has(object, KeyValueCoding.GET) || passesToElements(object, key);
  }

  private static boolean passesToElements(DynObject object, String name) {
    if (!Elements.isGuestCollection(object)) {
      return false;
    }
    Key key = Key.of((ObjcRuntime) object.isa().runtime(), name);
    return key.ivarIn(object.isa()) == null
        && key.getters.stream()
            .allMatch(getter -> object.isa().findMethod(getter).isEmpty());
  }

  private static boolean isObservable(@Nullable Object value) {
    return value instanceof DynObject && !(value instanceof Closure);
  }

  /** The object that a proxy stands for: its forwarding target, or its answer to {@code self}. */
  private @Nullable Object targetOf(DynObject proxy) {
    Object target = runtime.hooks.forwardingTarget.send(proxy, runtime.hooks.valueForKey);
    Selector self = runtime.selector("self");
    if (!Forwarding.isTarget(target, proxy)
        && runtime.hooks.methodSignature.send(proxy, self) != null) {
      target = self.send(proxy);
    }
    return Forwarding.isTarget(target, proxy) ? target : null;
  }

  private void reach(@Nullable Object value, @Nullable KeyPath path) {
    Object object = StandIn.unwrap(value);
    if (object != null && path != null) {
      Lead lead = new Lead(object, path);
      if (isObservable(object)) {
        found.add(lead);
      } else if (seen.add(lead)) {
        waiting.add(lead);
      }
    }
  }

  private void pass(Lead lead) {
    if (Elements.isPlainCollection(lead.object)) {
      reachElements(lead.object, lead.path);
    } else if (lead.path.rest != null) {
      reach(KeyPath.valueForKey(runtime, lead.object, lead.path.key), lead.path.rest);
    }
  }

  private void reachElements(Object collection, KeyPath path) {
    KeyPath forElements = CollectionOperators.isOperator(path.key) ? path.rest : path;
    if (forElements != null) {
      for (Object element : Elements.of(runtime, collection)) {
        reach(element, forElements);
      }
    }
  }
}
