package dev.msgsend;

import static java.lang.invoke.MethodHandles.insertArguments;

import dev.msgsend.internal.Handles;
import dev.msgsend.layout.FieldLayout;
import dev.msgsend.layout.ObjectState;
import dev.msgsend.spi.InlineObject;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a class has learnt about the fields of its instances, so that later ones are born with the
 * right layout and size.
 *
 * <p>The class predicts the fields that its instances have all gained in the same order. While it
 * is young it believes each instance at once, and gives new ones room to spare. After that it takes
 * several instances that outgrow it to make it young again, so one odd object does not enlarge all
 * the others.
 *
 * <p>Counters are updated without a lock where a lost count is harmless.
 */
final class FieldProfile {
  private static final int YOUNG_BIRTHS = 32;
  private static final int OUTGROWN_TO_RELEARN = 16;
  private static final int MIN_OUTSIDE_SLOTS = 4;

  /**
   * How many layouts the class may add to the tree. Objects with ever new keys would otherwise each
   * leave a path of their own, which costs more than a map.
   */
  private static final int LAYOUT_BUDGET = 512;
  /** A class that has spent its budget earns a little back, for shapes that come late. */
  private static final int DICTIONARIES_PER_REFILL = 1024;

  final FieldNames names;

  private final Object lock;
  // Changed under the runtime's lock.
  private volatile FieldLayout predicted;
  private volatile int slots;
  private volatile boolean young;
  private boolean hasErred;
  private @Nullable Assumption unchanged;

  private int births;
  private int outgrown;
  private int layoutsLeft = LAYOUT_BUDGET;
  private int dictionaries;
  /** Keeps the layouts that were paid for, which the tree holds only weakly. */
  private final List<FieldLayout> made = new ArrayList<>();

  private FieldProfile(DynRuntime runtime) {
    lock = runtime.lock;
    predicted = runtime.noFields;
    names = new FieldNames(runtime);
    // A language that has made no field so far may never make one.
    young = runtime.policy instanceof OpenPolicy || predicted.hasSuccessors();
  }

  static FieldProfile of(DynObject object) {
    return ofInstances(object.isa().visible());
  }

  static FieldProfile ofInstances(DynClass dynClass) {
    FieldProfile known = dynClass.fieldProfile;
    return known != null ? known : create(dynClass);
  }

  private static FieldProfile create(DynClass dynClass) {
    synchronized (dynClass.runtime().lock) {
      if (dynClass.fieldProfile == null) {
        dynClass.fieldProfile = new FieldProfile(dynClass.runtime());
      }
      return dynClass.fieldProfile;
    }
  }

  /** An instance of a class that has no JVM class of its own. */
  DynObject newInstance(DynClass isa) {
    if (isa.bornAs == null) {
      Births.admit(isa, DynObject.class);
      if (isa.bornAs == null) {
        return new DynObject(isa); // Only this constructor clears retyped ivars.
      }
    }
    int room = countBirth() ? InlineObject.MAX_SLOTS : slots;
    return room == 0 ? new DynObject(isa) : InlineObject.of(isa, predicted, room);
  }

  /** {@link #newInstance} as a handle. Once the size is settled it is a plain constructor. */
  MethodHandle allocator(DynClass isa) {
    int room = settledSlots();
    Lookup lookup = MethodHandles.lookup();
    if (room < 0 || isa.bornAs == null) {
      return insertArguments(Handles.find(lookup, "newInstance"), 0, this, isa);
    }
    return room == 0
        ? Handles.find(lookup, "newPlain").bindTo(isa)
        : insertArguments(InlineObject.constructor(room), 0, isa, predicted);
  }

  static DynObject newPlain(DynClass isa) {
    return new DynObject(isa);
  }

  /** The state of an instance, with room for the slots that it is likely to need. */
  ObjectState newState(DynObject object) {
    boolean holdsLayout = !(object instanceof InlineObject);
    if (holdsLayout) {
      countBirth();
    }
    FieldLayout layout = predicted;
    int outside = Math.max(layout.size, slots) - Fields.inlineSlots(object);
    return new ObjectState(holdsLayout ? layout : null, Math.max(outside, MIN_OUTSIDE_SLOTS));
  }

  private boolean countBirth() {
    if (young && ++births > YOUNG_BIRTHS) {
      synchronized (lock) {
        endAssumption();
        young = false;
      }
    }
    return young;
  }

  /** Ends when {@link #settledSlots} or {@link #predicted} changes. */
  Assumption whileUnchanged() {
    synchronized (lock) {
      Assumption current = Assumption.renew(unchanged, lock);
      unchanged = current;
      return current;
    }
  }

  /** How many slots a new instance needs inside it, or a negative number while that is open. */
  int settledSlots() {
    return young ? -1 : slots;
  }

  FieldLayout predicted() {
    return predicted;
  }

  /** The layout after {@code from} that lists {@code key} last, or else a dictionary's. */
  FieldLayout successor(FieldLayout from, Object key) {
    FieldLayout known = from.knownSuccessor(key);
    return known != null ? known : newSuccessor(from, key);
  }

  private FieldLayout newSuccessor(FieldLayout from, Object key) {
    if (from.isFull() || layoutsLeft <= 0) {
      if (++dictionaries % DICTIONARIES_PER_REFILL == 0) {
        layoutsLeft = Math.max(layoutsLeft, FieldLayout.MAX_SLOTS);
      }
      return from.asDictionary();
    }
    layoutsLeft--;
    FieldLayout next = from.successor(key);
    synchronized (made) {
      if (made.size() < LAYOUT_BUDGET) {
        made.add(next);
      }
    }
    return next;
  }

  /** Call before an instance moves from one layout to the next, to gain {@code key}. */
  void learn(FieldLayout from, FieldLayout next, Object key) {
    if (next.isDictionary()) {
      names.addAll();
      return;
    }
    names.add(key);
    boolean needsRoom = from.size >= slots && slots < InlineObject.MAX_SLOTS;
    if (next.isOrderly() && (needsRoom || (from == predicted && !hasErred))) {
      grow(from, next);
    }
  }

  private void grow(FieldLayout from, FieldLayout next) {
    // An instance counts once, at the first field that it was not expected to have.
    boolean isFirstExtra = from.size <= Math.max(slots, predicted.size);
    if (!young && slots > 0 && (!isFirstExtra || ++outgrown < OUTGROWN_TO_RELEARN)) {
      return;
    }
    synchronized (lock) {
      if (!young) {
        endAssumption();
        births = 0;
        outgrown = 0;
        young = true;
      }
      slots = Math.min(Math.max(slots, next.size), InlineObject.MAX_SLOTS);
      if (from == predicted && !hasErred) {
        predicted = next;
      }
    }
  }

  /** An instance has filled the first slots of {@code layout}, and now gains another field. */
  void mispredicted(FieldLayout layout, int filled) {
    if (layout == predicted) {
      synchronized (lock) {
        endAssumption();
        hasErred = true;
        predicted = layout.prefix(filled);
      }
    }
  }

  private void endAssumption() {
    Assumption.invalidateIfPresent(unchanged);
  }
}
