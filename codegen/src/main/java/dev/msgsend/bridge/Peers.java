package dev.msgsend.bridge;

import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.DynObject;
import dev.msgsend.StandIn;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.PeerCopier;
import dev.msgsend.internal.TypeCache;
import dev.msgsend.java.Member;
import dev.msgsend.java.Members;
import dev.msgsend.marshal.StandIns;
import dev.msgsend.spi.Internals;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Ties classes to their {@link PeerClass}, which is an association, and objects to their peer,
 * which is one of their {@link StandIns}.
 */
final class Peers {
  /**
   * A Java constructor that is running. Its thread holds this lock, as a class's is held during its
   * initialization. Other threads wait, unless the constructor has handed them the peer.
   */
  private static final class Construction {
    final AtomicReference<@Nullable StandIn> peer = new AtomicReference<>();
    final Set<Thread> metBy = ConcurrentHashMap.newKeySet(1);
  }

  /** An object as a key, whatever its language calls equal. */
  private record Identity(DynObject object) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Identity that && object == that.object;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(object);
    }
  }

  private final ObjectLocks locks;
  private final TypeCache<PeerClass> byJvmClass;
  private final Predicate<Object> isPeer;
  private final Map<Identity, Construction> underWay = new ConcurrentHashMap<>();

  /** Spares programs without peers a walk up the hierarchy for each object passed to Java. */
  private volatile boolean inUse;

  Peers(ObjectLocks locks, ClassLoader loader) {
    this.locks = locks;
    this.byJvmClass = new TypeCache<>(loader);
    this.isPeer = standIn -> byJvmClass.get(standIn.getClass()) != null;
  }

  synchronized void extend(DynClass dynClass, PeerClass peerClass) {
    PeerClass known = peerClassOf(dynClass);
    if (known != null) {
      throw new IllegalArgumentException(dynClass + " already extends " + known.type.getName());
    }
    byJvmClass.keep(peerClass.jvmClass, peerClass);
    dynClass.runtime().service(PeerCopier.class, unused -> new PeerCopier()).takeFrom(this::copy);
    peerClass.inherited.includeIn(dynClass);
    inUse = true;
    dynClass.setAssociated(this, peerClass);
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

  /** The Java method behind one of the object's methods, if it inherits that from a Java class. */
  @Nullable
  Member inheritedBy(DynObject object, DynMethod method) {
    PeerClass peerClass = inUse ? peerClassOf(object.dynClass()) : null;
    return peerClass == null ? null : peerClass.inherited.behind(method);
  }

  StandIn peer(DynObject object, Class<?> type) {
    StandIn known = finished(object);
    return known != null && type.isInstance(known)
        ? known
        : make(object, type, false, made -> made.construct(object));
  }

  StandIn newPeer(DynObject object, Class<?> type, Function<PeerClass, StandIn> constructor) {
    return make(object, type, true, constructor);
  }

  private StandIn make(
      DynObject object, Class<?> type, boolean anew, Function<PeerClass, StandIn> constructor) {
    checkHasPeerOf(object, type);
    Identity key = new Identity(object);
    Construction mine = new Construction();
    Construction other;
    synchronized (mine) {
      other = underWay.putIfAbsent(key, mine);
      if (other == null) {
        try {
          return constructOnce(object, anew, constructor);
        } finally {
          underWay.remove(key);
        }
      }
    }
    StandIn met = other.metBy.contains(Thread.currentThread()) ? other.peer.get() : null;
    if (met != null && !anew) {
      return met;
    } else if (Thread.holdsLock(other)) {
      throw new IllegalStateException("the peer of this " + object.dynClass() + " is being made, "
          + "and the constructor of " + type.getName() + " has not yet handed it out");
    }
    synchronized (other) {
      met = finished(object);
    }
    return met != null && !anew ? met : make(object, type, anew, constructor);
  }

  private StandIn constructOnce(
      DynObject object, boolean anew, Function<PeerClass, StandIn> constructor) {
    StandIn known = finished(object);
    if (known != null && anew) {
      throw new IllegalStateException("this " + object.dynClass() + " has its peer already");
    }
    return known != null ? known : attach(object, constructor.apply(peerClass(object)));
  }

  private StandIn attach(DynObject object, StandIn peer) {
    synchronized (locks.of(object)) {
      StandIns.add(object, peer, false);
    }
    return peer;
  }

  /**
   * Whether a peer that holds {@code object} is a clone of that object's peer. One that is called
   * while its constructor runs is noted, so that this thread's sends to its object can reach it.
   */
  boolean isClone(StandIn peer, DynObject object) {
    Construction running = underWay.get(new Identity(object));
    StandIn own = finished(object);
    if (own == null && running != null) {
      running.peer.compareAndSet(null, peer);
      running.metBy.add(Thread.currentThread());
      own = running.peer.get();
    }
    return own != null && own != peer;
  }

  /** A copy of {@code original} whose peer is {@code clone}. */
  DynObject copyFor(StandIn clone, DynObject original) {
    DynObject copy = Internals.MODEL.copyWithoutPeer(original);
    attach(copy, clone);
    return copy;
  }

  /**
   * Copies an object that has a peer by cloning that, as only its Java class can copy its state.
   */
  private @Nullable Object copy(Object original) {
    DynObject object = (DynObject) original;
    StandIn peer = finished(object);
    PeerClass peerClass = peer == null ? null : byJvmClass.get(peer.getClass());
    if (peerClass == null) {
      return null;
    }
    String refusal = "cannot copy this " + object.dynClass() + ": " + peerClass.type.getName();
    Member clone = Members.of(peerClass.type).inheritedMethods().stream()
        .filter(method -> JavaTypes.isClone(method) && !method.isAbstract())
        .findFirst()
        .orElse(null);
    if (clone == null || !(peer instanceof Cloneable)) {
      throw new IllegalArgumentException(refusal + ", which it extends, is not Cloneable");
    }
    Object cloned;
    try {
      cloned = peerClass.ownCode(clone).invoke(object);
    } catch (CloneNotSupportedException e) {
      throw new IllegalArgumentException(refusal + ", which it extends, cannot be cloned", e);
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
    if (cloned == peer || !peerClass.jvmClass.isInstance(cloned)) {
      throw new IllegalArgumentException(refusal + ".clone gives no new object of the same class");
    }
    return StandIn.unwrap(cloned);
  }

  private void checkHasPeerOf(DynObject object, Class<?> type) {
    if (hasPeerOf(object, type)) {
      return;
    }
    PeerClass peerClass = peerClassOf(object.dynClass());
    if (peerClass != null && type.isAssignableFrom(peerClass.type)) {
      throw new IllegalArgumentException("this " + object.dynClass()
          + " keeps the peer that it got before its class changed, which does not extend "
          + type.getName());
    }
    throw new IllegalArgumentException(object.dynClass() + " does not extend " + type.getName());
  }

  private @Nullable StandIn finished(DynObject object) {
    return (StandIn) StandIns.first(object, isPeer);
  }

  private PeerClass peerClass(DynObject object) {
    PeerClass peerClass = peerClassOf(object.dynClass());
    if (peerClass == null) {
      throw new IllegalStateException(
          "this " + object.dynClass() + " has changed to a class without peers");
    }
    return peerClass;
  }

  private @Nullable PeerClass peerClassOf(DynClass dynClass) {
    for (DynClass each = dynClass; each != null; each = each.superclass()) {
      if (each.getAssociated(this) instanceof PeerClass peerClass) {
        return peerClass;
      }
    }
    return null;
  }
}
