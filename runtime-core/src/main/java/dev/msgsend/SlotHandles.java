package dev.msgsend;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Handles;
import dev.msgsend.layout.NumberBox;
import dev.msgsend.spi.InlineObject;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * Builds what a site runs to reach a {@link FieldSlot}. Receivers are typed {@code Object}.
 *
 * <p>Branches are made of handles, not of Java code, since HotSpot then profiles them for each site
 * and compiles only those that the site takes.
 */
final class SlotHandles {
  /** Further up a chain of prototypes, a field is looked for by name. */
  private static final int PROTOTYPES_CACHED = 4;

  private SlotHandles() {}

  /** Whether the slot is right for a receiver. */
  static MethodHandle guard(FieldSlot slot) {
    if (slot.layout == null) {
      return step("hasNoLayout");
    } else if (slot.inlineSlots == 0) {
      return step("hasOutsideLayout").bindTo(slot.layout);
    }
    // Where an outside slot lies depends on how many are inside.
    boolean inside = slot.index < slot.inlineSlots;
    return insertArguments(
        step(inside ? "hasInlineLayout" : "hasSizeAndLayout"),
        0,
        InlineObject.classFor(inside ? slot.index + 1 : slot.inlineSlots),
        slot.layout);
  }

  /** Gives the value, or for a missing field runs {@code missing}. Both are (Object)Object. */
  static MethodHandle reader(FieldSlot slot, MethodHandle missing) {
    if (slot.index < 0) {
      return slot.layout != null && slot.layout.isDictionary()
          ? orElse(step("readOwn").bindTo(slot.key), missing)
          : missing;
    }
    MethodHandle value = inObject("valueOf");
    if (slot.mayHoldBox) {
      MethodHandle number =
          guardWithTest(inBox("holdsDouble"), boxing(inBox("asDouble")), boxing(inBox("asLong")));
      value = guardWithTest(step("isNumberBox"), number, value);
    }
    return either(loader(slot, slot.index), step("isFilled"), value, missing);
  }

  /** A {@link #reader} that needs no guard, takes any receiver, and looks in its prototypes too. */
  static MethodHandle anyReader(String key, MethodHandle missing) {
    return orElse(step("readAny").bindTo(key), missing);
  }

  /** A {@link #reader} for receivers that lack the field and have this prototype, if any. */
  static MethodHandle inherited(@Nullable DynObject prototype, String key, MethodHandle missing) {
    return prototype == null ? missing : orElse(readerOf(prototype, key, 1), missing);
  }

  /** Ignores its receiver, and gives the field of {@code holder} or else {@code ABSENT}. */
  private static MethodHandle readerOf(DynObject holder, String key, int depth) {
    DynClass isa = holder.isa();
    FieldSlot slot = FieldSlot.toRead(holder, key);
    MethodHandle byName = step("readAny").bindTo(key);
    MethodHandle above = isa.prototype == null || depth == PROTOTYPES_CACHED || slot.index >= 0
        ? byName
        : readerOf(isa.prototype, key, depth + 1);
    MethodHandle read =
        guardWithTest(Guards.both(Guards.isa(isa), guard(slot)), reader(slot, above), byName);
    return dropArguments(read.bindTo(holder), 0, Object.class);
  }

  private static MethodHandle orElse(MethodHandle read, MethodHandle missing) {
    return either(read, step("isValue"), MethodHandles.identity(Object.class), missing);
  }

  private static MethodHandle either(
      MethodHandle read, MethodHandle test, MethodHandle found, MethodHandle missing) {
    return foldArguments(
        guardWithTest(
            test, dropArguments(found, 1, Object.class), dropArguments(missing, 0, Object.class)),
        read);
  }

  /**
   * Stores a value, and has the type of {@code general}. That gets whatever is unusual: a removal,
   * a field out of order, a lost race.
   */
  static MethodHandle writer(FieldSlot slot, MethodHandle general) {
    if (slot.index < 0) {
      return general;
    }
    MethodType type = general.type();
    MethodHandle store = filterArguments(storer(slot), 1, inObject("contentOf")).asType(type);
    if (slot.adds()) {
      MethodHandle advance = insertArguments(step("advance"), 0, slot.layout, slot.next, slot.key);
      store = guardWithTest(advance, store, general);
    }
    int witness = requireNonNull(slot.layout).witnessFor(slot.index);
    Class<?> value = type.parameterType(1);
    MethodHandle mayStore = step(value.isPrimitive() ? "isFilled" : "mayStore");
    MethodHandle write = guardWithTest(
        witness < 0 ? mayStore : filterArguments(mayStore, 0, loader(slot, witness)),
        store,
        general);
    boolean isNumber = value == long.class || value == double.class;
    return slot.mayHoldBox && isNumber && !slot.adds() ? overwriter(slot, write) : write;
  }

  /**
   * A number goes in a box that the slot owns only once the field is assigned a second time. A read
   * of such a box makes a new object, which a field that never changes should not pay for.
   */
  private static MethodHandle overwriter(FieldSlot slot, MethodHandle firstWrite) {
    boolean isLong = firstWrite.type().parameterType(1) == long.class;
    MethodHandle load = loader(slot, slot.index);
    return guardWithTest(
        filterArguments(step(isLong ? "overwriteLong" : "overwriteDouble"), 0, load),
        MethodHandles.empty(firstWrite.type()),
        guardWithTest(
            filterArguments(step("isFilled"), 0, load),
            filterArguments(storer(slot), 1, step(isLong ? "newLongBox" : "newDoubleBox")),
            firstWrite));
  }

  private static MethodHandle loader(FieldSlot slot, int index) {
    MethodHandle load = index < slot.inlineSlots
        ? InlineObject.accessor(index, /* writes= */ false)
        : insertArguments(inFields("loadOutside"), 0, index - slot.inlineSlots);
    return load.asType(methodType(Object.class, Object.class));
  }

  private static MethodHandle storer(FieldSlot slot) {
    MethodHandle store = slot.index < slot.inlineSlots
        ? InlineObject.accessor(slot.index, /* writes= */ true)
        : insertArguments(inFields("storeOutside"), 0, slot.index - slot.inlineSlots);
    return store.asType(methodType(void.class, Object.class, Object.class));
  }

  private static MethodHandle boxing(MethodHandle number) {
    return number.asType(number.type().generic());
  }

  static MethodHandle step(String name) {
    return Handles.find(MethodHandles.lookup(), SlotSteps.class, name);
  }

  private static MethodHandle inFields(String name) {
    return Handles.find(MethodHandles.lookup(), Fields.class, name);
  }

  private static MethodHandle inObject(String name) {
    return Handles.find(MethodHandles.lookup(), InlineObject.class, name);
  }

  private static MethodHandle inBox(String name) {
    return Handles.find(MethodHandles.lookup(), NumberBox.class, name);
  }
}
