package dev.msgsend;

import dev.msgsend.layout.FieldLayout;
import dev.msgsend.layout.NumberBox;
import dev.msgsend.layout.ObjectState;
import dev.msgsend.spi.InlineObject;
import org.jspecify.annotations.Nullable;

/** The tests and small steps that {@link SlotHandles} composes. */
final class SlotSteps {
  private SlotSteps() {}

  static boolean hasInlineLayout(Class<?> type, FieldLayout layout, @Nullable Object receiver) {
    // The cast tells the JIT the class, so that it drops the cast before the slot.
    return type.isInstance(receiver) && ((InlineObject) type.cast(receiver)).layout == layout;
  }

  static boolean hasSizeAndLayout(Class<?> type, FieldLayout layout, @Nullable Object receiver) {
    return receiver != null
        && receiver.getClass() == type
        && ((InlineObject) receiver).layout == layout;
  }

  static boolean hasOutsideLayout(FieldLayout layout, @Nullable Object receiver) {
    ObjectState state = receiver instanceof DynObject object ? object.state() : null;
    return state != null && state.layout == layout;
  }

  static boolean hasNoLayout(@Nullable Object receiver) {
    return receiver instanceof DynObject object && Fields.layoutOf(object) == null;
  }

  static boolean isFilled(@Nullable Object content) {
    return content != null;
  }

  static boolean isValue(@Nullable Object value) {
    return value != DynRuntime.ABSENT;
  }

  static boolean isNumberBox(Object content) {
    return content instanceof NumberBox;
  }

  static boolean mayStore(@Nullable Object witness, @Nullable Object value) {
    return witness != null && value != DynRuntime.ABSENT;
  }

  static boolean advance(FieldLayout from, FieldLayout next, Object key, Object receiver) {
    return Fields.advance((DynObject) receiver, from, next, key);
  }

  static @Nullable Object readOwn(String key, Object receiver) {
    return Fields.get((DynObject) receiver, key);
  }

  static @Nullable Object readAny(String key, @Nullable Object receiver) {
    return receiver instanceof DynObject object ? Fields.find(object, key) : DynRuntime.ABSENT;
  }

  static boolean overwriteLong(@Nullable Object content, long value) {
    return NumberBox.overwrite(content, value);
  }

  static boolean overwriteDouble(@Nullable Object content, double value) {
    return NumberBox.overwrite(content, value);
  }

  static Object newLongBox(long value) {
    return NumberBox.of(value);
  }

  static Object newDoubleBox(double value) {
    return NumberBox.of(value);
  }
}
