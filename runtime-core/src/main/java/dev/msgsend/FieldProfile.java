package dev.msgsend;

import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Handles;
import dev.msgsend.layout.FieldLayout;
import dev.msgsend.spi.Answer;
import dev.msgsend.spi.BuiltIn;
import dev.msgsend.spi.InlineObject;
import dev.msgsend.spi.InlineObject.Size;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What a class has learnt about the fields of its instances, so that later ones are born with the
 * right layout and size. Once its {@link Forecast} is no longer young, it takes several instances
 * that outgrow it to make it young again, so one odd object does not enlarge all the others.
 *
 * <p>One forecast serves all the sites of a class whose instances are alike. Where they are not, as
 * in a language with one class for all objects, each site that makes them gets its own.
 *
 * <p>Counters are updated without a lock where a lost count is harmless.
 */
final class FieldProfile {
  private static final int OUTGROWN_TO_RELEARN = 16;

  /** An annex is made for a field, so it has room for some even if the class expects none. */
  private static final int MIN_ANNEX_SLOTS = 2;

  /**
   * How many layouts the class may add to the tree. Objects with ever new keys would otherwise each
   * leave a path of their own, which costs more than a map.
   */
  private static final int LAYOUT_BUDGET = 512;

  /** A class that has spent its budget earns a little back, for shapes that come late. */
  private static final int DICTIONARIES_PER_REFILL = 1024;

  /** Makes instances as one forecast has it. */
  private record Foreseen(DynClass isa, FieldProfile profile, Forecast forecast)
      implements BuiltIn.Instantiates.Maker {
    @Override
    public DynObject make() {
      return profile.newInstance(isa, forecast);
    }

    @Override
    public MethodHandle handleWithoutAnnex() {
      return isa.storage.constructor(isa);
    }

    @Override
    public MethodHandle handle() {
      Lookup lookup = MethodHandles.lookup();
      Size size = forecast.settled();
      if (forecast.isYoung() || isa.bornAs == null) {
        return Handles.find(lookup, "make").bindTo(this);
      } else if (isa.jvmClass() == DynObject.class) {
        return size == null
            ? Handles.find(lookup, FieldProfile.class, "newPlain").bindTo(isa)
            : size.maker(isa, forecast.predicted());
      }
      MethodHandle bare = isa.storage.constructor(isa);
      return size == null
          ? bare
          : filterReturnValue(
              bare,
              MethodHandles.collectArguments(
                  Handles.find(lookup, FieldProfile.class, "withAnnex"),
                  1,
                  size.maker(null, forecast.predicted())));
    }
  }

  final FieldNames names;
  private final DynRuntime runtime;
  private final Forecast ofClass;

  /** Guarded by the runtime's lock. */
  private @Nullable Map<Object, Forecast> ofSites;

  private int outgrown;
  private int overflows;
  private int layoutsLeft = LAYOUT_BUDGET;
  private int dictionaries;

  /** Keeps the layouts that were paid for, which the tree holds only weakly. */
  private final List<FieldLayout> made = new ArrayList<>();

  private FieldProfile(DynRuntime runtime) {
    this.runtime = runtime;
    names = new FieldNames(runtime);
    ofClass = new Forecast(runtime, /* isForSite= */ false);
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
    return newInstance(isa, ofClass);
  }

  private DynObject newInstance(DynClass isa, Forecast forecast) {
    boolean isPlain = isa.jvmClass() == DynObject.class;
    if (isa.bornAs == null) {
      Storage.admit(isa, isa.jvmClass());
      if (isa.bornAs == null && isPlain) {
        return new DynObject(isa); // Only this constructor clears retyped ivars.
      }
    }
    if (forecast.isYoung()) {
      forecast.review(names);
    }
    Size size = forecast.sizeOfNext();
    DynObject born;
    if (isPlain) {
      born = size == null ? new DynObject(isa) : size.make(isa, forecast.predicted());
    } else {
      born = isa.storage.allocate(isa);
      born = size == null ? born : withAnnex(born, size.make(null, forecast.predicted()));
    }
    forecast.sample(born);
    return born;
  }

  static DynObject newPlain(DynClass isa) {
    return new DynObject(isa);
  }

  static DynObject withAnnex(DynObject object, InlineObject annex) {
    var unused = object.adopt(annex);
    return object;
  }

  /** For an instance that gains its first field, and was born with no room for one. */
  InlineObject newAnnex() {
    overflowed();
    Size size = ofClass.sizeOfNext();
    return (size != null ? size : ofClass.size(MIN_ANNEX_SLOTS)).make(null, ofClass.predicted());
  }

  /** See {@link BuiltIn.Instantiates#plan}. It rests on {@code assumptions} too. */
  BuiltIn.Instantiates.Plan plan(
      DynClass isa, Object site, @Nullable Answer initializer, List<Assumption> assumptions) {
    synchronized (runtime.lock) {
      Class<?> type = isa.jvmClass();
      boolean isPlain = type == DynObject.class;
      // Only a site can tell whether the instances that it makes are among those that need an
      // annex.
      Forecast forecast =
          (isPlain ? ofClass.hasErred() : ofClass.slots() > 0) ? forecastAt(site) : ofClass;
      assumptions.add(forecast.whileUnchanged());
      Assumption all = Assumption.allOf(runtime.lock, assumptions);
      Class<?> admitted = isa.bornAs == type ? type : null;
      if (!isPlain && forecast == ofClass) {
        return new BuiltIn.Instantiates.Plan(
            isa.storage.maker(isa), admitted, null, null, initializer, all);
      }
      Foreseen maker = new Foreseen(isa, this, forecast);
      if (forecast.isYoung() || admitted == null) {
        return new BuiltIn.Instantiates.Plan(maker, null, null, null, initializer, all);
      }
      // An object with no slots has no public constructor, and the smallest ones cost little more.
      Size size = isPlain ? forecast.size(forecast.slots()) : forecast.settled();
      return new BuiltIn.Instantiates.Plan(
          maker,
          isPlain ? requireNonNull(size).type() : type,
          size,
          forecast.predicted(),
          initializer,
          all);
    }
  }

  private Forecast forecastAt(Object site) {
    ofSites = ofSites == null ? new WeakHashMap<>() : ofSites;
    Forecast known = ofSites.get(site);
    if (known == null) {
      known = new Forecast(runtime, /* isForSite= */ true);
      ofSites.put(site, known);
    }
    return known;
  }

  /**
   * The layout after {@code from} that lists {@code key} last, or else a dictionary's. Only a young
   * class minds the type of the value, since each type costs sites another test.
   */
  FieldLayout successor(FieldLayout from, Object key, @Nullable Object value) {
    FieldLayout known = from.knownSuccessor(key);
    if (known == null) {
      return newSuccessor(from, key, value);
    }
    return ofClass.isYoung() ? from.successor(key, runtime.slotTypeFor(value)) : known;
  }

  private FieldLayout newSuccessor(FieldLayout from, Object key, @Nullable Object value) {
    if (from.isFull() || layoutsLeft <= 0) {
      if (++dictionaries % DICTIONARIES_PER_REFILL == 0) {
        layoutsLeft = Math.max(layoutsLeft, FieldLayout.MAX_SLOTS);
      }
      return from.asDictionary();
    }
    layoutsLeft--;
    FieldLayout next = from.successor(key, runtime.slotTypeFor(value));
    synchronized (made) {
      if (made.size() < LAYOUT_BUDGET) {
        made.add(next);
      }
    }
    return next;
  }

  /**
   * Call before the holder of an instance moves from one layout to the next, to gain {@code key}.
   */
  void learn(InlineObject holder, FieldLayout from, FieldLayout next, Object key) {
    if (next.isDictionary()) {
      names.addAll();
      return;
    }
    names.add(key);
    if (from.size == holder.capacity()) {
      overflowed();
    }
    int slots = ofClass.slots();
    FieldLayout predicted = ofClass.predicted();
    boolean needsRoom = from.size >= slots && slots < InlineObject.MAX_SLOTS;
    if (!next.isOrderly() || !(needsRoom || (from == predicted && !ofClass.hasErred()))) {
      return;
    }
    // An instance counts once, at the first field that it was not expected to have.
    boolean isFirstExtra = from.size <= Math.max(slots, predicted.size);
    if (ofClass.isYoung() || slots == 0 || (isFirstExtra && ++outgrown >= OUTGROWN_TO_RELEARN)) {
      outgrown = 0;
      ofClass.extend(from, next);
    }
  }

  /**
   * An instance has too little room. Its site is not known, so now and then each looks at its own
   * first objects again.
   */
  private void overflowed() {
    if (Integer.bitCount(++overflows) == 1 && overflows >= OUTGROWN_TO_RELEARN) {
      synchronized (runtime.lock) {
        for (Forecast each :
            ofSites == null ? List.<Forecast>of() : List.copyOf(ofSites.values())) {
          each.review(names);
        }
      }
    }
  }

  /** An instance has filled the first slots of {@code layout}, and now gains another field. */
  void mispredicted(FieldLayout layout, int filled) {
    if (layout == ofClass.predicted()) {
      ofClass.err(filled);
    }
  }
}
