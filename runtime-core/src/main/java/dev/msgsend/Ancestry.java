package dev.msgsend;

import static java.util.Objects.requireNonNull;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One class's stretch of the ancestor list: its own table, the mixins around it, and the link to
 * its superclass. Changes hold the runtime's lock, and end the assumption before they touch
 * anything.
 */
final class Ancestry {
  final Holder own;
  /** In search order, which is the order of rank. */
  volatile List<Holder> holders;

  volatile @Nullable DynClass superclass;

  private final DynClass owner;
  private @Nullable Assumption unchanged;
  private @Nullable Map<MethodTable, WeakReference<DynClass>> layers;
  private long placements;
  private int subclasses;

  Ancestry(DynClass owner, @Nullable DynClass superclass, MethodTable table) {
    this.owner = owner;
    this.superclass = superclass;
    this.own = new Holder(owner, table, Holder.OWN_RANK);
    this.holders = List.of(own);
  }

  Assumption whileUnchanged() {
    synchronized (lock()) {
      unchanged = Assumption.renew(unchanged, lock());
      return unchanged;
    }
  }

  void invalidate() {
    Assumption.invalidateIfPresent(unchanged);
  }

  List<Holder> all() {
    List<Holder> all = new ArrayList<>();
    synchronized (lock()) {
      for (DynClass each = owner; each != null; each = each.superclass()) {
        all.addAll(each.ancestry.holders);
      }
    }
    return all;
  }

  Assumption whileNoMethodAdded() {
    List<Assumption> parts = new ArrayList<>();
    synchronized (lock()) {
      for (Holder holder : all()) {
        parts.add(holder.owner.ancestry.whileUnchanged());
        parts.add(holder.table.whileNoneAdded());
      }
      return Assumption.allOf(lock(), parts);
    }
  }

  boolean place(MethodTable mixin, boolean before) {
    owner.runtime().checkOwns(mixin);
    synchronized (lock()) {
      owner.checkChangeable();
      if (holders.stream().anyMatch(holder -> holder.table == mixin)) {
        return false;
      }
      mixin.checkReceiver(owner.jvmClass(), "cannot mix " + mixin + " into " + owner);
      placements++;
      Holder placed = new Holder(
          owner, mixin, before ? Holder.OWN_RANK - placements : Long.MAX_VALUE - placements);
      replace(Stream.concat(holders.stream(), Stream.of(placed))
          .sorted(Comparator.comparingLong(holder -> holder.rank))
          .toList());
      return true;
    }
  }

  boolean exclude(MethodTable mixin) {
    requireNonNull(mixin, "mixin");
    synchronized (lock()) {
      List<Holder> rest = holders.stream()
          .filter(holder -> holder == own || holder.table != mixin)
          .toList();
      if (rest.size() == holders.size()) {
        return false;
      }
      replace(rest);
      return true;
    }
  }

  private void replace(List<Holder> changed) {
    invalidate();
    holders = changed;
  }

  void checkMove(DynClass newSuperclass) {
    owner.checkChangeable();
    newSuperclass.checkChangeable();
    String refusal = "cannot put " + owner + " under " + newSuperclass;
    if (newSuperclass.inheritsFrom(owner)) {
      throw new IllegalArgumentException(refusal + ": it would be its own ancestor");
    }
    if (newSuperclass.isMetaclass() && !owner.isMetaclass()) {
      throw new IllegalArgumentException(
          refusal + ": only a metaclass can inherit from a metaclass");
    }
    newSuperclass.checkIvarsFit(owner.jvmClass(), refusal);
    if (!owner
        .isMetaclass()) { // Its chain goes on through the root, so it is longer than its class's.
      Limits.checkDepth(owner.name(), newSuperclass);
    }
  }

  void move(DynClass newSuperclass) {
    invalidate();
    count(-1);
    superclass = newSuperclass;
    count(1);
  }

  /**
   * Counts the owner among its superclass's subclasses, or stops. A root's own metaclass is not
   * counted.
   */
  void count(int change) {
    DynClass parent = superclass;
    if (parent != null && owner.describedClass().orElse(null) != parent) {
      parent.ancestry.subclasses += change;
    }
  }

  /** Takes a class and its metaclass out of the hierarchy. */
  void leave(Ancestry ofMetaclass) {
    if (subclasses > 0 || ofMetaclass.subclasses > 0) {
      throw new IllegalStateException("cannot dispose of " + owner + " while it has subclasses");
    }
    invalidate();
    ofMetaclass.invalidate();
    count(-1);
    ofMetaclass.count(-1);
  }

  /**
   * The hidden subclass that puts {@code table} first. Objects share it, and it lasts as long as
   * they use it.
   */
  DynClass layer(MethodTable table) {
    if (layers == null) {
      layers = new WeakHashMap<>(2);
    }
    WeakReference<DynClass> known = layers.get(table);
    DynClass layer = known == null ? null : known.get();
    if (layer == null) {
      layer = DynClass.forLayer(owner, table);
      layers.put(table, new WeakReference<>(layer));
    }
    return layer;
  }

  private Object lock() {
    return owner.runtime().lock;
  }
}
