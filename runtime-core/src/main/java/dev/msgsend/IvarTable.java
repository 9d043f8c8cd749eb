package dev.msgsend;

import dev.msgsend.internal.WeakList;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The ivars that one class adds, in order. Reads take no lock; changes hold the runtime's. */
final class IvarTable {
  /** What reloads have left behind. Guarded by the runtime's lock. */
  static final class Past {
    /** The ivars that the class had once, or is about to get, by name. */
    final Map<String, IvarHistory> absent = new HashMap<>();

    /** Those that were gained, retyped or moved up, and may need clearing in a new instance. */
    final Set<IvarHistory> changed = new LinkedHashSet<>();

    /** What the last reload dropped. A superclass's next reload may yet take it up. */
    List<Ivar> justDropped = List.of();

    /** Those of the subclasses that have dropped an ivar. */
    final WeakList<Past> below = new WeakList<>();

    private final Set<Past> told = new HashSet<>();

    void tell(Past ofSuperclass) {
      if (told.add(ofSuperclass)) {
        ofSuperclass.below.add(new WeakReference<>(this));
      }
    }
  }

  private @Nullable Past past;
  private @Nullable Map<String, Ivar.Accessors> accessors;
  private volatile Map<String, Ivar> byName = Map.of();
  private List<Ivar> declared = List.of();
  private volatile @Nullable List<Ivar> snapshot = List.of();

  Past past() {
    if (past == null) {
      past = new Past();
    }
    return past;
  }

  Set<IvarHistory> changed() {
    return past == null ? Set.of() : past.changed;
  }

  synchronized Ivar.@Nullable Accessors accessorsOf(String name) {
    return accessors == null ? null : accessors.get(name);
  }

  synchronized void setAccessors(String name, Ivar.Accessors selectors) {
    if (accessors == null) {
      accessors = new HashMap<>(2);
    }
    accessors.put(name, selectors);
  }

  @Nullable
  Ivar find(String name) {
    return byName.get(name);
  }

  List<Ivar> list() {
    List<Ivar> known = snapshot;
    return known != null ? known : takeSnapshot();
  }

  private synchronized List<Ivar> takeSnapshot() {
    List<Ivar> copy = List.copyOf(declared);
    snapshot = copy;
    return copy;
  }

  synchronized void add(Ivar ivar) {
    if (declared.isEmpty()) {
      replaceAll(List.of(ivar));
    } else {
      snapshot = null;
      declared.add(ivar);
      byName.put(ivar.name(), ivar);
    }
  }

  synchronized void replaceAll(List<Ivar> ivars) {
    Map<String, Ivar> index = new ConcurrentHashMap<>(ivars.size());
    for (Ivar ivar : ivars) {
      index.put(ivar.name(), ivar);
    }
    snapshot = null;
    declared = new ArrayList<>(ivars);
    byName = index;
  }
}
