package dev.msgsend.cases;

import dev.msgsend.layout.FieldLayout;
import dev.msgsend.layout.NumberBox;
import dev.msgsend.spi.InlineObject;
import dev.msgsend.spi.InlineObject.Size;
import org.jspecify.annotations.Nullable;

/**
 * One slot of the holders that have passed a test of their layout.
 *
 * @param size the smallest with room for the whole layout, so that one test serves all its slots;
 *     or if {@code isExact}, a smaller one
 * @param numberType what the slot is set apart for, or Object if it only ever holds plain values
 * @param bits which of the holder's bits it has; negative if none
 */
public record Place(
    FieldLayout layout, int index, Size size, boolean isExact, Class<?> numberType, int bits) {

  public static Place of(Size actual, FieldLayout layout, int index) {
    Size whole =
        Size.fitting(layout.size, layout.numbersAmong(InlineObject.MAX_SLOTS), actual.isWide());
    boolean isExact = actual.capacity() < whole.capacity();
    return new Place(
        layout,
        index,
        isExact ? actual : whole,
        isExact,
        layout.numberType(index),
        actual.bitsOf(layout, index));
  }

  public boolean isInside() {
    return index < size.capacity();
  }

  /** Whether all that the slot ever holds is the value or {@code ABSENT}. */
  public boolean isPlain() {
    return numberType == Object.class;
  }

  /** Whether a number of the type is held in the holder's bits. */
  public boolean holdsBare(Class<?> type) {
    return bits >= 0 && type == numberType;
  }

  /** What the slot holds. */
  public @Nullable Object content(Object holder) {
    InlineObject known = (InlineObject) holder;
    return isInside() ? known.content(index) : known.contentOutside(index - size.capacity());
  }

  public void fill(Object holder, @Nullable Object content) {
    if (isInside()) {
      ((InlineObject) holder).fill(index, content);
    } else {
      ((InlineObject) holder).fillOutside(index - size.capacity(), content);
    }
  }

  /** The value, or {@code ABSENT}. */
  public @Nullable Object get(Object holder) {
    return isPlain() ? content(holder) : ((InlineObject) holder).get(layout, index);
  }

  public void put(Object holder, @Nullable Object value) {
    ((InlineObject) holder).put(layout, index, value);
  }

  /**
   * Stores a number in a slot that is not plain. It allocates only if the slot had another kind of
   * value.
   */
  public void putLong(Object holder, long value) {
    if (holdsBare(long.class)) {
      ((InlineObject) holder).putBare(index, bits, value);
    } else if (!NumberBox.overwrite(content(holder), value)) {
      fill(holder, NumberBox.of(value));
    }
  }

  /** As {@link #putLong}. */
  public void putDouble(Object holder, double value) {
    if (holdsBare(double.class)) {
      ((InlineObject) holder).putBare(index, bits, Double.doubleToRawLongBits(value));
    } else if (!NumberBox.overwrite(content(holder), value)) {
      fill(holder, NumberBox.of(value));
    }
  }
}
