package dev.msgsend.objc;

import dev.msgsend.DynObject;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A node in the graph of {@link Dependencies}: one object, with the part of a path that is read
 * from it. The lock of the dependencies guards it.
 */
final class Step {
  /**
   * What tells steps apart. The object compares by identity.
   *
   * @param steers whether the path's value decides where another path leads, as that of a key which
   *     affects one in the middle of a path does
   */
  record Place(DynObject object, KeyPath path, boolean steers) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Place that
          && object == that.object
          && path == that.path
          && steers == that.steers;
    }

    @Override
    public int hashCode() {
      return 31 * System.identityHashCode(object) + path.hashCode();
    }
  }

  final Place place;

  /** The steps that have this one among their {@link #affecting} or {@link #next}. */
  final Set<Step> parents = new LinkedHashSet<>(2);

  /** The paths that the class says the first key depends on. */
  List<Step> affecting = List.of();

  /** Where the rest of the path is read from. */
  Set<Step> next = Set.of();

  /** To the first key; null until the step has been visited. */
  @Nullable
  Subscription subscription;

  // As in Leads.
  boolean loose;
  boolean direct;

  boolean dropped;

  // Visits are numbered as they start, so that none overwrites what a later one has read.
  long lastStarted;
  long lastStored;

  Step(Place place) {
    this.place = place;
  }

  /** Adds the steps that may lead elsewhere once this one's first key has changed. */
  void addOutdated(Collection<Step> outdated) {
    if (place.path.rest != null || loose) {
      outdated.add(this);
    }
    if (!place.steers) {
      return;
    }
    Set<Step> seen = new HashSet<>(List.of(this));
    Deque<Step> changed = new ArrayDeque<>(seen);
    while (!changed.isEmpty()) {
      Step child = changed.remove();
      for (Step parent : child.parents) {
        if (parent.place.path.rest != null && parent.affecting.contains(child)) {
          outdated.add(parent);
        }
        if (parent.place.steers && seen.add(parent)) {
          changed.add(parent);
        }
      }
    }
  }

  /**
   * This step and all that lead to it, if {@code root} is not among them; else nothing. The search
   * is depth first, so where many steps lead here it usually tries only one.
   */
  Set<Step> cutOffFrom(Step root) {
    Set<Step> seen = new HashSet<>(List.of(this));
    Deque<Iterator<Step>> open = new ArrayDeque<>(List.of(parents.iterator()));
    while (!open.isEmpty() && !seen.contains(root)) {
      if (!open.getFirst().hasNext()) {
        open.removeFirst();
      } else {
        Step parent = open.getFirst().next();
        if (seen.add(parent)) {
          open.addFirst(parent.parents.iterator());
        }
      }
    }
    return seen.contains(root) ? Set.of() : seen;
  }
}
