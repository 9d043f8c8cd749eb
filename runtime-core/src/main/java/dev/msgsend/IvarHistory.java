package dev.msgsend;

import dev.msgsend.internal.Conversions;
import dev.msgsend.spi.MethodCode;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One ivar through all the types that reloads give it. Code compiled for any of them reaches the
 * same value. Instances cannot be listed, so each converts its value when it is next read.
 *
 * <p>The value is among the object's {@link Fields}, with this as its key. An ivar that began as a
 * JVM field keeps that field too, since closures, running frames and subclasses compiled for it use
 * it directly. The field always holds the value's <em>image</em>: the value as the field's type, or
 * else nil or zero. If it holds anything else, old code has written it, and that is the value.
 *
 * <p>Changes of type hold the runtime's lock. An access to a retyped ivar locks the object's state,
 * since it touches two places.
 */
final class IvarHistory {
  /**
   * A value of the type at {@code generation}. One of the first type is held as it is.
   *
   * @param inField whether the value is its own image, so that the field alone keeps it alive
   */
  private record Held(
      int generation,
      boolean inField,
      @Nullable Object value,
      @Nullable Object image) {}

  private final DynClass owner;
  private final String name;
  private final IvarAccess.@Nullable InField field;

  /** Oldest first, with {@code void} for each time that the ivar was gone. */
  private volatile Class<?>[] types;

  /** The value of an object that is older than every new type, and was never assigned. */
  private volatile @Nullable Object unassigned;

  /** Ivars of subclasses that moved up into this one. They still hold their instances' values. */
  private volatile List<WeakReference<IvarHistory>> moved = List.of();

  /** The classes in which no method uses the field. */
  private final Set<Ancestry> upToDate = Collections.newSetFromMap(new WeakHashMap<>(0));

  /** When the class gained the ivar, by {@link IvarAccess#now}; zero if it has not yet. */
  private long since;

  IvarHistory(
      DynClass owner, String name, Class<?> type, IvarAccess.@Nullable InField field, long since) {
    this.owner = owner;
    this.name = name;
    this.field = field;
    this.types = new Class<?>[] {type};
    this.unassigned = Conversions.zero(type);
    this.since = since;
  }

  Class<?> type() {
    Class<?>[] all = types;
    return all[all.length - 1];
  }

  boolean isRetyped() {
    return types.length > 1;
  }

  /** The class gains the ivar, which starts as nil or zero even if it had one of that name once. */
  void begin(Class<?> type) {
    if (since == 0) {
      types = new Class<?>[] {type};
      unassigned = Conversions.zero(type);
    } else {
      retype(void.class);
      retype(type);
    }
    since = IvarAccess.now();
  }

  void retype(Class<?> type) {
    if (type == type()) {
      return;
    }
    Class<?>[] longer = Arrays.copyOf(types, types.length + 1);
    longer[types.length] = type;
    unassigned = convert(unassigned, type);
    types = longer;
    for (IvarHistory below : moved()) {
      below.retype(type);
    }
  }

  /** Makes an ivar that a subclass has given up part of this one, if this one came later. */
  boolean absorb(IvarHistory below) {
    if (since < below.since) {
      return false;
    }
    below.retype(type());
    List<WeakReference<IvarHistory>> all = new ArrayList<>();
    for (IvarHistory each : moved()) {
      all.add(new WeakReference<>(each));
    }
    all.add(new WeakReference<>(below));
    moved = all;
    return true;
  }

  private List<IvarHistory> moved() {
    return moved.isEmpty()
        ? List.of()
        : moved.stream().map(WeakReference::get).filter(Objects::nonNull).toList();
  }

  /** Whether a new instance would be mistaken for one that is older than a new type. */
  boolean needsClearing() {
    return !Objects.equals(unassigned, Conversions.zero(type()))
        || (field != null && types.length > 2);
  }

  void clear(DynObject newborn) {
    store(newborn, Conversions.zero(type()), false);
  }

  @Nullable
  Object get(DynObject object) {
    IvarHistory below = movedFor(object);
    return below != null ? below.get(object) : getOwn(object);
  }

  /** The value has the current type. */
  void set(DynObject object, @Nullable Object value) {
    store(object, value, true);
  }

  private @Nullable Object getOwn(DynObject object) {
    Class<?>[] all = types;
    if (!hasField(object)) {
      Object content = Fields.get(object, this);
      if (content == DynRuntime.ABSENT) {
        return unassigned;
      } else if (content instanceof Held held) {
        if (held.generation == all.length - 1) {
          return held.value;
        }
      } else if (all.length == 1) {
        return content;
      }
    }
    synchronized (object.ensureState()) {
      return catchUp(object);
    }
  }

  /** Brings the object's value to the current type, and lets go of the old one. */
  private @Nullable Object catchUp(DynObject object) {
    Class<?>[] all = types;
    int last = all.length - 1;
    Object content = Fields.get(object, this);
    Held held = content instanceof Held known ? known : null;
    int next = held == null ? 1 : held.generation + 1;
    Object value = held == null ? content : held.value;
    boolean overwritten = false;
    if (field != null && hasField(object)) {
      Object inField = field.load(object);
      overwritten = held != null
          && (held.inField
              ? next > last && convert(inField, all[last]) != inField
              : !Objects.equals(held.image, inField));
      value = held == null || held.inField || overwritten ? inField : value;
      next = overwritten ? last : next;
    }
    if (value == DynRuntime.ABSENT) {
      return unassigned;
    }
    for (int i = next; i <= last; i++) {
      value = convert(value, all[i]);
    }
    if (next <= last) {
      write(object, value, last);
    }
    return value;
  }

  private void store(DynObject object, @Nullable Object value, boolean checked) {
    IvarHistory below = movedFor(object);
    int generation = types.length - 1;
    if (below != null) {
      below.store(object, value, checked);
    } else if (generation == 0 && field == null) {
      Fields.set(object, this, value);
    } else {
      if (checked
          && value != null
          && field != null
          && hasField(object)
          && Conversions.attempt(value, field.type) == null) {
        refuseIfFieldIsUsed(object.isa(), field);
      }
      synchronized (object.ensureState()) {
        write(object, value, generation);
      }
    }
  }

  private void write(DynObject object, @Nullable Object value, int generation) {
    Held held = new Held(generation, false, value, null);
    if (field != null && hasField(object)) {
      Object image = convert(value, field.type);
      Object inField = field.load(object);
      // A read must not undo a write that old code makes at the same time.
      if (field.type.isPrimitive() ? !Objects.equals(image, inField) : image != inField) {
        field.store(object, image);
      }
      held = image == value && !field.type.isPrimitive()
          ? new Held(generation, true, null, null)
          : new Held(generation, false, value, image);
    }
    Fields.set(object, this, held);
  }

  private boolean hasField(DynObject object) {
    return field != null && field.holder.isInstance(object);
  }

  /** The subclass's ivar that holds this one's value for the object, if one does. */
  private @Nullable IvarHistory movedFor(DynObject object) {
    List<WeakReference<IvarHistory>> all = moved;
    for (int i = 0; i < all.size(); i++) {
      IvarHistory below = all.get(i).get();
      if (below != null && (below.hasField(object) || object.isa().inheritsFrom(below.owner))) {
        if (Fields.get(object, this) != DynRuntime.ABSENT) {
          handOver(object, below);
        }
        return below;
      }
    }
    return null;
  }

  /** What was assigned between the reloads of the two classes is the later value. */
  private void handOver(DynObject object, IvarHistory below) {
    synchronized (object.ensureState()) {
      Object own = getOwn(object);
      if (!Objects.equals(Conversions.zero(type()), own)) {
        below.store(object, own, false);
      }
      write(object, Conversions.zero(type()), types.length - 1);
      Fields.set(object, this, DynRuntime.ABSENT);
    }
  }

  /** A method that uses the field would read nil or zero in place of a value without an image. */
  private void refuseIfFieldIsUsed(DynClass isa, IvarAccess.InField used) {
    synchronized (upToDate) {
      if (upToDate.contains(isa.ancestry)) {
        return;
      }
    }
    for (MethodTable table : isa.ancestors()) {
      for (DynMethod method : table.list()) {
        MethodCode code = method.implementation().code;
        if (code.usesField(used.field)
            || (code instanceof HandleCode && used.gave(code.handle()))) {
          throw new IllegalStateException("cannot store this value in the ivar " + this + ": "
              + method + " was compiled when its type was " + used.type.getSimpleName()
              + "; reload or replace that method first");
        }
      }
    }
    synchronized (upToDate) {
      upToDate.add(isa.ancestry);
    }
  }

  /** The value if the type can hold it, and otherwise nil or zero. */
  private static @Nullable Object convert(@Nullable Object value, Class<?> type) {
    Object kept = value == null ? null : Conversions.attempt(value, type);
    return kept != null ? kept : Conversions.zero(type);
  }

  @Override
  public String toString() {
    return owner + "." + name;
  }
}
