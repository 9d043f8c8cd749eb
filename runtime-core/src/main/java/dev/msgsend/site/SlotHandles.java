package dev.msgsend.site;

import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.cases.Action;
import dev.msgsend.cases.Place;
import dev.msgsend.internal.GuardChain;
import dev.msgsend.internal.Handles;
import dev.msgsend.layout.NumberBox;
import dev.msgsend.spi.InlineObject;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;

/**
 * The handles that reach a {@link Place}. Branches are made of handles, not of Java code, since
 * HotSpot then profiles them for each site and compiles only those that the site takes.
 */
final class SlotHandles {
  private SlotHandles() {}

  /** From an object to what its slot holds. */
  static MethodHandle content(Place place) {
    MethodHandle load = place.isInside()
        ? InlineObject.accessor(place.index(), /* writes= */ false)
        : CaseHandles.definition(place, "content");
    return load.asType(MethodType.genericMethodType(1));
  }

  /** From what a filled slot holds to its value. */
  static MethodHandle value(Place place) {
    MethodHandle plain = Handles.find(MethodHandles.lookup(), InlineObject.class, "valueOf");
    if (!place.mayHoldBox()) {
      return plain;
    }
    MethodHandle number = guardWithTest(
        inBox("holdsDouble"),
        inBox("asDouble").asType(plain.type()),
        inBox("asLong").asType(plain.type()));
    return guardWithTest(GuardChain.instanceOf(NumberBox.class), number, plain);
  }

  /**
   * Takes the object and a value of the type. A number goes in a box that the slot owns only once
   * the field is assigned a second time. A read of such a box makes a new object, which a field
   * that never changes should not pay for.
   */
  static MethodHandle store(Action.Store store, Class<?> type) {
    Place place = store.place();
    MethodHandle fill = place.isInside()
        ? InlineObject.accessor(place.index(), /* writes= */ true)
        : CaseHandles.definition(place, "fill");
    fill = fill.asType(methodType(void.class, Object.class, Object.class));
    if (!store.replaces() || !place.mayHoldBox() || (type != long.class && type != double.class)) {
      return filterArguments(
          fill, 1, Handles.find(MethodHandles.lookup(), InlineObject.class, "contentOf"));
    }
    try {
      Lookup lookup = MethodHandles.lookup();
      MethodHandle overwrite = lookup.findStatic(
          NumberBox.class, "overwrite", methodType(boolean.class, Object.class, type));
      MethodHandle inNewBox = filterArguments(
          fill, 1, lookup.findStatic(NumberBox.class, "of", methodType(Object.class, type)));
      return guardWithTest(
          filterArguments(overwrite, 0, content(place)),
          MethodHandles.empty(inNewBox.type()),
          inNewBox);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("NumberBox", e);
    }
  }

  private static MethodHandle inBox(String name) {
    return Handles.find(MethodHandles.lookup(), NumberBox.class, name);
  }
}
