package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Limits;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One class's stretch of the ancestor list: its own table, the mixins around it, and the link to
 * its superclass. Changes hold the runtime's lock, and end the assumption before they touch
 * anything.
 */
final class Ancestry {
  /** Past this many subclasses, their searches share one that starts here. */
  private static final int MANY_SUBCLASSES = 16;

  final Ancestor own;
  volatile @Nullable DynClass superclass;

  private final DynClass owner;

  /** The mixins that were placed here, each with its rank. */
  private Map<MethodTable, Long> placed = Map.of();

  /** In search order. It is up to date while {@link #unchanged} holds. */
  private volatile List<Ancestor> ancestors;

  private volatile @Nullable Assumption unchanged;
  private volatile @Nullable Kinds kinds;
  private @Nullable Map<MethodTable, Map<Layers.Role, WeakReference<DynClass>>> layers;
  private long placements;
  private int subclasses;

  /** Every table of the whole ancestor list, while the assumption holds. */
  private record Kinds(Set<MethodTable> tables, Assumption assumption) {}

  Ancestry(DynClass owner, @Nullable DynClass superclass, MethodTable table) {
    this.owner = owner;
    this.superclass = superclass;
    this.own = new Ancestor(owner, table, Ancestor.OWN_RANK);
    this.ancestors = List.of(own);
  }

  /** Ends when this stretch of the list changes, also through a mixin that a mixin includes. */
  Assumption whileUnchanged() {
    Assumption known = unchanged;
    return known != null && known.isValid() ? known : renew();
  }

  private Assumption renew() {
    synchronized (lock()) {
      Assumption known = unchanged;
      if (known != null && known.isValid()) {
        return known;
      }
      invalidate(); // Finishes an invalidation that a stack overflow cut short.
      List<Assumption> parts = new ArrayList<>(0);
      ancestors = Linearization.of(own, placed, ancestors, parts);
      known = Assumption.allOf(lock(), parts);
      unchanged = known;
      return known;
    }
  }

  /** The places at this class, in search order. It takes no lock when repeated. */
  List<Ancestor> ancestors() {
    whileUnchanged();
    return ancestors;
  }

  boolean hasManySubclasses() {
    return subclasses > MANY_SUBCLASSES;
  }

  void invalidate() {
    Assumption.invalidateIfPresent(unchanged);
  }

  /** The whole ancestor list. */
  List<MethodTable> tables() {
    List<MethodTable> all = new ArrayList<>();
    synchronized (lock()) {
      for (DynClass each = owner; each != null; each = each.superclass()) {
        for (Ancestor ancestor : each.ancestry.ancestors()) {
          all.add(ancestor.table);
        }
      }
    }
    return List.copyOf(all);
  }

  /** Whether the whole list has the table. It takes no lock when repeated. */
  boolean has(MethodTable table) {
    Kinds known = kinds;
    if (known == null || !known.assumption.isValid()) {
      synchronized (lock()) {
        known = new Kinds(Set.copyOf(tables()), Assumption.allOf(lock(), wholeListUnchanged()));
        kinds = known;
      }
    }
    return known.tables.contains(table);
  }

  /** What the whole list rests on. */
  List<Assumption> wholeListUnchanged() {
    List<Assumption> parts = new ArrayList<>();
    synchronized (lock()) {
      for (DynClass each = owner; each != null; each = each.superclass()) {
        parts.add(each.ancestry.whileUnchanged());
      }
    }
    return parts;
  }

  Assumption whileNoMethodAdded() {
    synchronized (lock()) {
      List<Assumption> parts = wholeListUnchanged();
      for (MethodTable table : tables()) {
        parts.add(table.whileNoneAdded());
      }
      return Assumption.allOf(lock(), parts);
    }
  }

  boolean place(MethodTable mixin, boolean before) {
    owner.runtime().checkOwns(mixin);
    synchronized (lock()) {
      owner.checkChangeable();
      if (mixin == own.table || placed.containsKey(mixin)) {
        return false;
      }
      mixin.checkReceiver(owner.jvmClass(), "cannot mix " + mixin + " into " + owner);
      invalidate();
      if (placed.isEmpty()) {
        placed = new LinkedHashMap<>(2);
      }
      placements++;
      placed.put(mixin, before ? Ancestor.OWN_RANK - placements : Long.MAX_VALUE - placements);
      return true;
    }
  }

  boolean exclude(MethodTable mixin) {
    requireNonNull(mixin, "mixin");
    synchronized (lock()) {
      if (!placed.containsKey(mixin)) {
        return false;
      }
      invalidate();
      placed.remove(mixin);
      return true;
    }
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
    // A metaclass's chain goes on through the root, so it is longer than its class's.
    if (!owner.isMetaclass()) {
      checkDepth(owner.name(), newSuperclass);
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
  DynClass layer(MethodTable table, Layers.Role role) {
    if (layers == null) {
      layers = new WeakHashMap<>(2);
    }
    Map<Layers.Role, WeakReference<DynClass>> byRole = layers.get(table);
    if (byRole == null) {
      byRole = new HashMap<>(2);
      layers.put(table, byRole);
    }
    WeakReference<DynClass> known = byRole.get(role);
    DynClass layer = known == null ? null : known.get();
    if (layer == null) {
      layer = DynClass.forLayer(owner, table, role);
      byRole.put(role, new WeakReference<>(layer));
    }
    return layer;
  }

  private Object lock() {
    return owner.runtime().lock;
  }

  static void checkDepth(String name, @Nullable DynClass superclass) {
    int depth = 1;
    for (DynClass above = superclass; above != null; above = above.superclass()) {
      depth++;
    }
    if (depth > Limits.HIERARCHY_DEPTH) {
      throw new IllegalArgumentException("cannot put " + name + " under " + superclass
          + ": a hierarchy is at most " + Limits.HIERARCHY_DEPTH + " classes deep");
    }
  }

  /**
   * Puts the tables at one class in search order: prepended mixins, the class's own table, included
   * mixins, and after each mixin those that it includes. A mixin that is reached twice on one side
   * of the class stands only in its last place, so that it comes after every mixin that includes
   * it.
   */
  private static final class Linearization {
    private final Ancestor own;
    private final List<Assumption> assumptions;
    private final Map<List<Object>, Ancestor> known = new HashMap<>();
    private final Set<MethodTable> visited = new HashSet<>();

    /** The list is made from its end, where keeping the last place means keeping the first met. */
    private final List<Ancestor> reversed = new ArrayList<>();

    private Linearization(Ancestor own, List<Assumption> assumptions) {
      this.own = own;
      this.assumptions = assumptions;
    }

    /**
     * Call under the runtime's lock.
     *
     * @param placed the class's mixins and their ranks, in the order they were placed
     * @param before the previous list; a place that is still there keeps its identity
     * @param assumptions gains what the list rests on besides {@code placed}
     */
    static List<Ancestor> of(
        Ancestor own,
        Map<MethodTable, Long> placed,
        List<Ancestor> before,
        List<Assumption> assumptions) {
      if (placed.isEmpty() && own.table.owner == own.owner) {
        return List.of(own);
      }
      Linearization list = new Linearization(own, assumptions);
      for (Ancestor ancestor : before) {
        list.known.put(key(ancestor.table, ancestor.ranks), ancestor);
      }
      list.visited.add(own.table);
      list.addPlaced(placed, false);
      list.addIncluded(own.table, own.ranks);
      list.reversed.add(own);
      list.visited.retainAll(Set.of(own.table));
      list.addPlaced(placed, true);
      Collections.reverse(list.reversed);
      return List.copyOf(list.reversed);
    }

    private void addPlaced(Map<MethodTable, Long> placed, boolean prepended) {
      for (Map.Entry<MethodTable, Long> entry : placed.entrySet()) {
        if ((entry.getValue() < Ancestor.OWN_RANK) == prepended) {
          add(entry.getKey(), new long[] {entry.getValue()});
        }
      }
    }

    private void add(MethodTable table, long[] ranks) {
      if (visited.add(table)) {
        addIncluded(table, ranks);
        Ancestor ancestor = known.get(key(table, ranks));
        reversed.add(ancestor != null ? ancestor : new Ancestor(own.owner, table, ranks));
      }
    }

    private void addIncluded(MethodTable table, long[] ranks) {
      if (table.owner != null) {
        return; // A class's mixins stay with the class when its table is mixed in elsewhere.
      }
      Inclusions inclusions = table.inclusions();
      assumptions.add(inclusions.whileUnchanged());
      for (Map.Entry<MethodTable, Long> entry : inclusions.ranks.entrySet()) {
        long[] deeper = Arrays.copyOf(ranks, ranks.length + 1);
        deeper[ranks.length] = entry.getValue();
        add(entry.getKey(), deeper);
      }
    }

    /** No two inclusions in one table share a rank, so the ranks tell the whole path. */
    private static List<Object> key(MethodTable table, long[] ranks) {
      List<Object> key = new ArrayList<>(List.of(table));
      for (long rank : ranks) {
        key.add(rank);
      }
      return key;
    }
  }
}
