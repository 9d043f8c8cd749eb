package dev.msgsend.bridge;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.StandIn;
import java.lang.reflect.Constructor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Ties classes to their {@link PeerClass} and objects to their peer. Both hang on their owner as
 * associations, so an object and its peer are collected together.
 */
final class Peers {
  /**
   * An object's peer. Its lock is held while the Java constructor runs, as a class's is during its
   * initialization: other threads wait, and the constructing one sees the peer as it is.
   */
  private static final class Slot {
    volatile @Nullable StandIn finished;

    // Guarded by this.
    boolean constructing;

    @Nullable
    StandIn unfinished;
  }

  private final Object classKey = new Object();
  private final Object slotKey = new Object();

  /** Spares programs without peers a walk up the hierarchy for each object passed to Java. */
  private volatile boolean inUse;

  synchronized void extend(DynClass dynClass, PeerClass peerClass) {
    PeerClass known = peerClassOf(dynClass);
    if (known != null) {
      throw new IllegalArgumentException(dynClass + " already extends " + known.type.getName());
    }
    peerClass.inherited.includeIn(dynClass);
    inUse = true;
    dynClass.setAssociated(classKey, peerClass);
  }

  /** Whether the object has a peer of this type, or would get one. */
  boolean hasPeerOf(DynObject object, Class<?> type) {
    if (!inUse) {
      return false;
    }
    StandIn peer = finished(object);
    if (peer != null) {
      return type.isInstance(peer);
    }
    PeerClass peerClass = peerClassOf(object.dynClass());
    return peerClass != null && type.isAssignableFrom(peerClass.type);
  }

  boolean isPeer(StandIn standIn) {
    return finished(standIn.standsFor()) == standIn;
  }

  StandIn peer(DynObject object, Class<?> type) {
    StandIn known = finished(object);
    if (type.isInstance(known) && known != null) {
      return known;
    }
    checkHasPeerOf(object, type);
    Slot slot = slot(object);
    synchronized (slot) {
      known = slot.finished != null ? slot.finished : slot.unfinished;
      return known != null
          ? known
          : construct(slot, object, () -> peerClass(object).construct(object));
    }
  }

  StandIn newPeer(DynObject object, Constructor<?> constructor, @Nullable Object[] arguments) {
    checkHasPeerOf(object, constructor.getDeclaringClass());
    Slot slot = slot(object);
    synchronized (slot) {
      return construct(
          slot, object, () -> peerClass(object).construct(object, constructor, arguments));
    }
  }

  /** A new object for the clone of a peer, with the class, ivars and fields of the original. */
  DynObject copyFor(StandIn clone) {
    DynObject original = clone.standsFor();
    DynObject copy = original.dynClass().newInstance();
    original.dynClass().ivars().forEach(ivar -> ivar.set(copy, ivar.get(original)));
    original.fieldNames().forEach(name -> copy.setField(name, original.getField(name)));
    slot(copy).finished = clone;
    return copy;
  }

  /** An override that the constructor calls makes the peer known, so that it can use super. */
  void announce(StandIn peer) {
    if (finished(peer.standsFor()) == null) {
      Slot slot = slot(peer.standsFor());
      if (Thread.holdsLock(slot)) {
        slot.unfinished = peer;
      }
    }
  }

  private static StandIn construct(Slot slot, DynObject object, Supplier<StandIn> constructor) {
    if (slot.constructing || slot.finished != null) {
      throw new IllegalStateException(object + " has its peer already");
    }
    slot.constructing = true;
    try {
      StandIn peer = constructor.get();
      slot.finished = peer;
      return peer;
    } finally {
      slot.constructing = false;
      slot.unfinished = null;
    }
  }

  private void checkHasPeerOf(DynObject object, Class<?> type) {
    if (!hasPeerOf(object, type)) {
      throw new IllegalArgumentException(object.dynClass() + " does not extend " + type.getName());
    }
  }

  private @Nullable StandIn finished(DynObject object) {
    return object.getAssociated(slotKey) instanceof Slot slot ? slot.finished : null;
  }

  private synchronized Slot slot(DynObject object) {
    if (object.getAssociated(slotKey) instanceof Slot slot) {
      return slot;
    }
    Slot slot = new Slot();
    object.setAssociated(slotKey, slot);
    return slot;
  }

  private PeerClass peerClass(DynObject object) {
    PeerClass peerClass = peerClassOf(object.dynClass());
    if (peerClass == null) {
      throw new IllegalStateException(object + " has changed to a class without peers");
    }
    return peerClass;
  }

  private @Nullable PeerClass peerClassOf(DynClass dynClass) {
    for (DynClass each = dynClass; each != null; each = each.superclass()) {
      if (each.getAssociated(classKey) instanceof PeerClass peerClass) {
        return peerClass;
      }
    }
    return null;
  }
}
