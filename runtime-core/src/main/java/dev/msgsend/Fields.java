package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Handles;
import dev.msgsend.layout.FieldDictionary;
import dev.msgsend.layout.FieldKeys;
import dev.msgsend.layout.FieldLayout;
import dev.msgsend.layout.ObjectState;
import dev.msgsend.spi.InlineObject;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads, writes and removes the fields of any object, with no cache. An object's <em>holder</em>
 * has its layout and its slots: the object itself, or else its annex. {@link FieldLayout} explains
 * why racing threads lose no write. A class object has {@link ClassFields} instead.
 *
 * <pre>
 *   InlineObject   isa │ layout │ slots 0 to n │ state ──▶ further slots │ dictionary
 *   other objects  isa │ ivars  │ state ──▶ an InlineObject, the annex
 * </pre>
 */
final class Fields {
  private static final VarHandle LAYOUT =
      Handles.field(MethodHandles.lookup(), InlineObject.class, "layout");

  private Fields() {}

  static @Nullable Object get(DynObject object, Object key) {
    if (object instanceof DynClass owner && key instanceof String name) {
      return ClassFields.get(owner, name);
    }
    InlineObject holder = object.holder();
    if (holder == null) {
      return DynRuntime.ABSENT;
    }
    FieldLayout layout = holder.layout();
    int slot = layout.slotOf(key);
    if (slot < 0) {
      return layout.isDictionary() ? dictionary(holder).get(key) : DynRuntime.ABSENT;
    }
    return holder.get(layout, slot);
  }

  /** The field of any value, or else of the nearest of its prototypes that has it. */
  static @Nullable Object find(@Nullable Object receiver, Object key) {
    DynObject first = receiver instanceof DynObject object ? object : null;
    for (DynObject each = first; each != null; each = each.isa().prototype) {
      Object value = get(each, key);
      if (value != DynRuntime.ABSENT) {
        return value;
      }
    }
    return DynRuntime.ABSENT;
  }

  static void set(DynObject object, Object key, @Nullable Object value) {
    if (object instanceof DynClass owner && key instanceof String name) {
      ClassFields.of(owner).set(name, value);
      return;
    } else if (value == DynRuntime.ABSENT) {
      remove(object, key);
      return;
    }
    InlineObject holder = object.holder();
    holder = holder != null ? holder : object.adopt(FieldProfile.of(object).newAnnex());
    while (true) {
      FieldLayout layout = holder.layout();
      int slot = layout.slotOf(key);
      if (slot >= 0 && isInOrder(holder, layout, slot)) {
        holder.put(layout, slot, value);
        return;
      } else if (!layout.isDictionary()) {
        makeRoom(object, holder, layout, key, value);
      } else if (slot < 0) {
        dictionary(holder).put(key, value);
        return;
      } else {
        // The value goes back to its slot, where sites look.
        dictionary(holder).moveLast(key, slot);
        holder.put(layout, slot, value);
        return;
      }
    }
  }

  private static void makeRoom(
      DynObject object,
      InlineObject holder,
      FieldLayout layout,
      Object key,
      @Nullable Object value) {
    boolean inOrder = layout.slotOf(key) < 0 && isInOrder(holder, layout, layout.size);
    FieldProfile profile = FieldProfile.of(object);
    if (!inOrder && layout.isOrderly()) {
      profile.mispredicted(layout, Long.numberOfTrailingZeros(~filledSlots(holder, layout)));
    }
    advance(
        object, layout, profile.successor(inOrder ? layout : layout.loosened(), key, value), key);
  }

  private static void remove(DynObject object, Object key) {
    InlineObject holder = object.holder();
    if (holder == null) {
      return;
    }
    FieldLayout layout = holder.layout();
    int slot = layout.slotOf(key);
    if (slot >= 0 && holder.isFilled(slot)) {
      while (layout.isOrderly() && !replaceLayout(holder, layout, layout.loosened())) {
        layout = holder.layout();
      }
      holder.fill(slot, DynRuntime.ABSENT);
    }
    if (layout.isDictionary()) {
      dictionary(holder).remove(key);
    }
  }

  /** Late ivars have keys that are not strings, and are left out. */
  static List<String> names(DynObject object) {
    if (object instanceof DynClass owner) {
      return FieldKeys.of(owner.runtime().noFields, 0, ClassFields.of(owner).order())
          .names();
    }
    InlineObject holder = object.holder();
    return holder == null ? List.of() : keys(holder, holder.layout()).names();
  }

  /** The names that follow one; null if the object has no place for it in its order. */
  static @Nullable List<String> namesAfter(DynObject object, String name) {
    if (object instanceof DynClass owner) {
      FieldKeys later =
          FieldKeys.after(name, owner.runtime().noFields, ClassFields.of(owner).order());
      return later == null ? null : later.names();
    }
    InlineObject holder = object.holder();
    if (holder == null) {
      return null;
    }
    FieldLayout layout = holder.layout();
    FieldKeys later =
        layout.isDictionary() ? FieldKeys.after(name, layout, dictionary(holder)) : null;
    if (later == null && layout.slotOf(name) >= 0) {
      later = keys(holder, layout).after(layout.slotOf(name));
    }
    return later == null ? null : later.names();
  }

  /** Gives {@code to} the fields and late ivars of {@code from}. */
  static void copy(DynObject from, DynObject to) {
    for (Object key : keys(from)) {
      set(to, key, get(from, key));
    }
  }

  static Iterable<Object> keys(DynObject object) {
    InlineObject holder = object.holder();
    return holder == null ? List.of() : keys(holder, holder.layout());
  }

  private static FieldKeys keys(InlineObject holder, FieldLayout layout) {
    return FieldKeys.of(
        layout, filledSlots(holder, layout), layout.isDictionary() ? dictionary(holder) : null);
  }

  /** Moves the object to a layout that has {@code key}; false if another thread moved it first. */
  static boolean advance(DynObject object, FieldLayout from, FieldLayout next, Object key) {
    InlineObject holder = requireNonNull(object.holder());
    FieldProfile.of(object).learn(holder, from, next, key);
    return replaceLayout(holder, from, next);
  }

  private static boolean replaceLayout(InlineObject holder, FieldLayout from, FieldLayout next) {
    return LAYOUT.compareAndSet(holder, (Object) from, (Object) next);
  }

  private static boolean isInOrder(InlineObject holder, FieldLayout layout, int slot) {
    int predecessor = layout.predecessorOf(slot);
    return predecessor < 0 || holder.isFilled(predecessor);
  }

  /** One bit for each. */
  private static long filledSlots(InlineObject holder, FieldLayout layout) {
    long filled = 0;
    int inside = Math.min(layout.size, holder.capacity());
    for (int slot = 0; slot < inside; slot++) {
      filled |= holder.isFilled(slot) ? 1L << slot : 0;
    }
    ObjectState outside = inside == layout.size ? null : ((DynObject) holder).state();
    return outside == null ? filled : filled | (outside.filledSlots() << inside);
  }

  private static FieldDictionary dictionary(DynObject holder) {
    return holder.ensureState().dictionary();
  }
}
