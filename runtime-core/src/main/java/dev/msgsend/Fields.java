package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Handles;
import dev.msgsend.layout.FieldLayout;
import dev.msgsend.layout.NumberBox;
import dev.msgsend.layout.ObjectState;
import dev.msgsend.spi.InlineObject;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads, writes and removes the fields of any object, with no cache. {@link FieldLayout} explains
 * why racing threads lose no write.
 *
 * <pre>
 *   InlineObject   isa │ layout │ slots 0 to n │ state ──▶ further slots │ dictionary
 *   other objects  isa │ ivars                 │ state ──▶ layout │ all slots │ dictionary
 * </pre>
 */
final class Fields {
  private static final VarHandle INLINE_LAYOUT =
      Handles.field(MethodHandles.lookup(), InlineObject.class, "layout");
  private static final VarHandle OUTSIDE_LAYOUT =
      Handles.field(MethodHandles.lookup(), ObjectState.class, "layout");

  private Fields() {}

  static @Nullable Object get(DynObject object, Object key) {
    FieldLayout layout = layoutOf(object);
    if (layout == null) {
      return DynRuntime.ABSENT;
    }
    int slot = layout.slotOf(key);
    if (slot < 0) {
      return layout.isDictionary() ? object.ensureState().getEntry(key) : DynRuntime.ABSENT;
    }
    Object content = load(object, slot);
    return content == null ? DynRuntime.ABSENT : valueOf(content);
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
    if (value == DynRuntime.ABSENT) {
      remove(object, key);
      return;
    }
    FieldLayout layout = ensureLayout(object);
    int slot = layout.slotOf(key);
    if (slot >= 0 && isInOrder(object, layout, slot)) {
      store(object, slot, InlineObject.contentOf(value));
    } else {
      add(object, key, value);
    }
  }

  private static void add(DynObject object, Object key, @Nullable Object value) {
    while (true) {
      FieldLayout layout = ensureLayout(object);
      int slot = layout.slotOf(key);
      if (slot >= 0 && isInOrder(object, layout, slot)) {
        store(object, slot, InlineObject.contentOf(value));
        return;
      } else if (layout.isDictionary()) {
        addToDictionary(object, key, slot, value);
        return;
      }
      boolean inOrder = slot < 0 && isInOrder(object, layout, layout.size);
      FieldProfile profile = FieldProfile.of(object);
      if (!inOrder && layout.isOrderly()) {
        profile.mispredicted(layout, filledSlots(object, layout));
      }
      advance(object, layout, profile.successor(inOrder ? layout : layout.loosened(), key), key);
    }
  }

  private static void addToDictionary(
      DynObject object, Object key, int slot, @Nullable Object value) {
    ObjectState state = object.ensureState();
    if (slot < 0) {
      state.putEntry(key, value);
    } else {
      // The value goes back to its slot, where sites look. The entry only records the order.
      state.removeEntry(key);
      state.putEntry(key, null);
      store(object, slot, InlineObject.contentOf(value));
    }
  }

  private static void remove(DynObject object, Object key) {
    FieldLayout layout = layoutOf(object);
    if (layout == null) {
      return;
    }
    int slot = layout.slotOf(key);
    if (slot >= 0 && load(object, slot) != null) {
      while (layout.isOrderly() && !replaceLayout(object, layout, layout.loosened())) {
        layout = ensureLayout(object);
      }
      store(object, slot, null);
    } else if (slot < 0 && layout.isDictionary()) {
      object.ensureState().removeEntry(key);
    }
  }

  /** Late ivars have keys that are not strings, and are left out. */
  static List<String> names(DynObject object) {
    List<String> names = new ArrayList<>();
    for (Object key : keys(object)) {
      if (key instanceof String name) {
        names.add(name);
      }
    }
    return List.copyOf(names);
  }

  /** Gives {@code to} the fields and late ivars of {@code from}. */
  static void copy(DynObject from, DynObject to) {
    for (Object key : keys(from)) {
      set(to, key, get(from, key));
    }
  }

  private static Set<Object> keys(DynObject object) {
    FieldLayout layout = layoutOf(object);
    Set<Object> keys = new LinkedHashSet<>();
    if (layout == null) {
      return keys;
    }
    keys.addAll(layout.keys());
    if (layout.isDictionary()) {
      for (Object key : object.ensureState().entryKeys()) {
        keys.remove(key);
        keys.add(key);
      }
    }
    for (Object key : layout.keys()) {
      if (load(object, layout.slotOf(key)) == null) {
        keys.remove(key);
      }
    }
    return keys;
  }

  /** Moves the object to a layout that has {@code key}; false if another thread moved it first. */
  static boolean advance(DynObject object, FieldLayout from, FieldLayout next, Object key) {
    FieldProfile.of(object).learn(from, next, key);
    return replaceLayout(object, from, next);
  }

  private static boolean replaceLayout(DynObject object, FieldLayout from, FieldLayout next) {
    return object instanceof InlineObject inline
        ? INLINE_LAYOUT.compareAndSet(inline, (Object) from, (Object) next)
        : OUTSIDE_LAYOUT.compareAndSet(object.ensureState(), from, next);
  }

  /** Null for an object that has had no need of one. */
  static @Nullable FieldLayout layoutOf(DynObject object) {
    if (object instanceof InlineObject inline) {
      return (FieldLayout) inline.layout;
    }
    ObjectState state = object.state();
    return state == null ? null : state.layout;
  }

  static FieldLayout ensureLayout(DynObject object) {
    return object instanceof InlineObject inline
        ? (FieldLayout) inline.layout
        : requireNonNull(object.ensureState().layout);
  }

  static boolean isInOrder(DynObject object, FieldLayout layout, int slot) {
    int witness = layout.witnessFor(slot);
    return witness < 0 || load(object, witness) != null;
  }

  private static int filledSlots(DynObject object, FieldLayout orderly) {
    int count = 0;
    while (count < orderly.size && load(object, count) != null) {
      count++;
    }
    return count;
  }

  static int inlineSlots(DynObject object) {
    return object instanceof InlineObject inline ? inline.capacity() : 0;
  }

  static @Nullable Object load(DynObject object, int slot) {
    int outside = slot - inlineSlots(object);
    return outside < 0 ? ((InlineObject) object).load(slot) : loadOutside(outside, object);
  }

  private static void store(DynObject object, int slot, @Nullable Object content) {
    int outside = slot - inlineSlots(object);
    if (outside < 0) {
      ((InlineObject) object).store(slot, content);
    } else {
      storeOutside(outside, object, content);
    }
  }

  static @Nullable Object loadOutside(int index, DynObject object) {
    ObjectState state = object.state();
    return state == null ? null : state.load(index);
  }

  static void storeOutside(int index, DynObject object, @Nullable Object content) {
    object.ensureState().store(index, content);
  }

  private static @Nullable Object valueOf(Object content) {
    return NumberBox.read(InlineObject.valueOf(content));
  }
}
