package dev.msgsend;

import dev.msgsend.layout.FieldLayout;
import dev.msgsend.spi.InlineObject;
import dev.msgsend.spi.InlineObject.Size;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The layout and the size that new objects are born with: the fields that the earlier ones have all
 * gained in the same order, and room for the most that any has had. While it is young it believes
 * each object at once, and gives new ones room to spare.
 *
 * <p>A class has one, which hears when an instance changes its layout. A site may have its own,
 * which instead looks at the first objects that it has made. So layouts stay shared between sites.
 */
final class Forecast {
  private static final int YOUNG_BIRTHS = 32;

  /** A site's layouts are to be final well before its body is compiled. */
  private static final int SAMPLES = 8;

  private final DynRuntime runtime;

  /** The first objects of a site; null for a class. */
  private final @Nullable List<WeakReference<DynObject>> samples;

  // Changed under the runtime's lock.
  private volatile FieldLayout predicted;
  private volatile int slots;
  private volatile @Nullable Size settled;
  private volatile boolean young;
  private volatile boolean hasErred;
  private int numbers;
  private @Nullable Assumption unchanged;

  /** A lost count is harmless. */
  private int births;

  Forecast(DynRuntime runtime, boolean isForSite) {
    this.runtime = runtime;
    samples = isForSite ? new ArrayList<>() : null;
    predicted = runtime.noFields;
    // A language that has made no field so far may never make one.
    young = isForSite || runtime.policy instanceof OpenPolicy || predicted.hasSuccessors();
  }

  FieldLayout predicted() {
    return predicted;
  }

  int slots() {
    return slots;
  }

  boolean isYoung() {
    return young;
  }

  /** Whether objects have gained their fields in different orders. */
  boolean hasErred() {
    return hasErred;
  }

  /** The size of new objects, once it is not young; null if they need no slots. */
  @Nullable
  Size settled() {
    return settled;
  }

  /** The size of one more object, or null if it needs no slots. */
  @Nullable
  Size sizeOfNext() {
    if (young && ++births > (samples == null ? YOUNG_BIRTHS : SAMPLES)) {
      settle();
    }
    return young ? size(InlineObject.MAX_SLOTS) : settled;
  }

  Size size(int room) {
    return Size.fitting(room, numbers, runtime.holdsNumbersBare());
  }

  /** Ends when {@link #settled} or {@link #predicted} changes, other than while it is young. */
  Assumption whileUnchanged() {
    synchronized (runtime.lock) {
      Assumption current = Assumption.renew(unchanged, runtime.lock);
      unchanged = current;
      return current;
    }
  }

  private void settle() {
    synchronized (runtime.lock) {
      Assumption.invalidateIfPresent(unchanged);
      settled = slots == 0 ? null : size(slots);
      young = false;
    }
  }

  /** An instance of the class is moving to an orderly layout. This makes it young again. */
  void extend(FieldLayout from, FieldLayout next) {
    synchronized (runtime.lock) {
      if (!young || slots == 0) {
        Assumption.invalidateIfPresent(unchanged);
        births = 0;
        young = true;
      }
      makeRoomFor(next);
      if (from == predicted && !hasErred) {
        predicted = next;
      }
    }
  }

  private void makeRoomFor(FieldLayout layout) {
    slots = Math.min(Math.max(slots, layout.size), InlineObject.MAX_SLOTS);
    numbers = Math.max(numbers, layout.numbersAmong(slots));
  }

  /** An object has had only so many of the predicted fields when it gained another. */
  void err(int agreed) {
    synchronized (runtime.lock) {
      Assumption.invalidateIfPresent(unchanged);
      hasErred = true;
      predicted = predicted.prefix(Math.min(agreed, predicted.size));
    }
  }

  /** Notes an object that a young site has made. */
  void sample(DynObject made) {
    if (samples != null && young) {
      synchronized (runtime.lock) {
        samples.add(new WeakReference<>(made));
      }
    }
  }

  /** Learns from the fields that a site's first objects have now, if they are still alive. */
  void review(FieldNames names) {
    if (samples == null) {
      return;
    }
    synchronized (runtime.lock) {
      FieldLayout before = predicted;
      int room = slots;
      for (WeakReference<DynObject> each : samples) {
        DynObject object = each.get();
        if (object != null) {
          learnFrom(object, names);
        }
      }
      if (!young && (predicted != before || slots != room)) {
        settle();
      }
    }
  }

  /**
   * It goes by the keys, since the object may be a dictionary only because its class has spent its
   * budget.
   */
  private void learnFrom(DynObject object, FieldNames names) {
    int count = 0;
    for (Object key : Fields.keys(object)) {
      if (count < predicted.size && predicted.slotOf(key) != count) {
        hasErred = true;
        predicted = predicted.prefix(count);
      } else if (count == predicted.size && !hasErred) {
        names.add(key);
        predicted = predicted.successor(key, runtime.slotTypeFor(Fields.get(object, key)));
      }
      if (++count == InlineObject.MAX_SLOTS) {
        break;
      }
    }
    slots = Math.max(slots, count);
    makeRoomFor(predicted);
  }
}
