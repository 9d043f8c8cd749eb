package dev.msgsend.internal;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A list that does not keep its elements alive, and stays in proportion to the living ones. Not
 * thread-safe.
 */
public final class WeakList<T> {
  /** A list with less room than this just grows. */
  private static final int FIRST_SWEEP = 8;

  @SuppressWarnings("unchecked")
  private WeakReference<T>[] references = (WeakReference<T>[]) new WeakReference<?>[2];

  private int size;

  /** Appends an element. One reference object may serve many lists. */
  public void add(WeakReference<T> reference) {
    if (size == references.length) {
      makeRoom();
    }
    references[size++] = reference;
  }

  /** It works on a copy, so that a stack overflow loses nothing. */
  private void makeRoom() {
    WeakReference<T>[] living = references.clone();
    int kept = 0;
    for (WeakReference<T> reference : references) {
      if (size < FIRST_SWEEP || !reference.refersTo(null)) {
        living[kept++] = reference;
      }
    }
    Arrays.fill(living, kept, size, null);
    references = Arrays.copyOf(living, Math.max(FIRST_SWEEP, kept * 2));
    size = kept;
  }

  /** The last element that is alive, or null. It stays in the list until {@link #removeLast}. */
  public @Nullable T last() {
    while (size > 0) {
      T element = references[size - 1].get();
      if (element != null) {
        return element;
      }
      removeLast();
    }
    return null;
  }

  /** Removes the element that {@link #last} gave. */
  public void removeLast() {
    size--;
  }

  /** The elements still alive. */
  public List<T> living() {
    List<T> living = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      T element = references[i].get();
      if (element != null) {
        living.add(element);
      }
    }
    return living;
  }
}
