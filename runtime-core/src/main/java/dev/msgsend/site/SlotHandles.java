package dev.msgsend.site;

import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.DynRuntime;
import dev.msgsend.cases.Action;
import dev.msgsend.cases.Place;
import dev.msgsend.cases.Test;
import dev.msgsend.internal.GuardChain;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;

/**
 * The handles that reach a {@link Place}. One for a plain slot inside its holder is a JVM field's.
 */
final class SlotHandles {
  private SlotHandles() {}

  /** From a holder to the value in its slot, or {@code ABSENT}. */
  static MethodHandle load(Place place) {
    MethodHandle load = place.isInside() && place.isPlain()
        ? field(place, /* writes= */ false)
        : CaseHandles.definition(place, "get");
    return load.asType(MethodType.genericMethodType(1));
  }

  /** From a holder to whether its slot is filled, or else empty. */
  static MethodHandle test(Test.Filled test) {
    Place place = test.place();
    if (!place.isInside()) {
      return CaseHandles.definition(test, "passes");
    }
    MethodHandle content =
        field(place, /* writes= */ false).asType(MethodType.genericMethodType(1));
    return filterReturnValue(
        content,
        test.filled()
            ? CaseHandles.definition(new Test.Differs(0, DynRuntime.ABSENT), "passes")
            : GuardChain.identical(DynRuntime.ABSENT));
  }

  /**
   * Takes the holder and a value of the type. A number that cannot be bare goes in a box that the
   * slot owns only once the field is assigned a second time. A read of such a box makes a new
   * object, which a field that never changes should not pay for.
   */
  static MethodHandle store(Action.Store store, Class<?> type) {
    Place place = store.place();
    if (place.isPlain()) {
      MethodHandle fill = place.isInside()
          ? field(place, /* writes= */ true)
          : CaseHandles.definition(place, "fill");
      return fill.asType(methodType(void.class, Object.class, Object.class));
    }
    boolean needsNoBox =
        (type == long.class || type == double.class) && (store.replaces() || place.holdsBare(type));
    return CaseHandles.definition(
        place, !needsNoBox ? "put" : type == long.class ? "putLong" : "putDouble");
  }

  private static MethodHandle field(Place place, boolean writes) {
    Field field = place.size().slot(place.index());
    try {
      Lookup lookup = MethodHandles.lookup();
      return writes ? lookup.unreflectSetter(field) : lookup.unreflectGetter(field);
    } catch (IllegalAccessException e) {
      throw new LinkageError(field.getName(), e);
    }
  }
}
