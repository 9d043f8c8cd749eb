package dev.msgsend.internal;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * A list that does not keep its elements alive, and stays in proportion to the living ones. Not
 * thread-safe.
 */
public final class WeakList<T> {
  private static final int FIRST_SWEEP = 8;

  private final List<WeakReference<T>> references = new ArrayList<>(1);
  private int sweepAt = FIRST_SWEEP;

  /** Appends an element. One reference object may serve many lists. */
  public void add(WeakReference<T> reference) {
    if (references.size() >= sweepAt) {
      references.removeIf(known -> known.refersTo(null));
      sweepAt = Math.max(FIRST_SWEEP, references.size() * 2);
    }
    references.add(reference);
  }

  /**
   * Empties the list from its end. An element leaves only once {@code action} has returned for it.
   */
  public void drain(Consumer<T> action) {
    while (!references.isEmpty()) {
      int last = references.size() - 1;
      T element = references.get(last).get();
      if (element != null) {
        action.accept(element);
      }
      references.remove(last);
    }
  }

  /** The elements still alive. */
  public List<T> living() {
    return references.stream().map(WeakReference::get).filter(Objects::nonNull).toList();
  }
}
