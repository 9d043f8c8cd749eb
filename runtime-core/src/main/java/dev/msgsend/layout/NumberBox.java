package dev.msgsend.layout;

import org.jspecify.annotations.Nullable;

/**
 * A {@code long} or a {@code double} that one open field or shared variable owns and overwrites in
 * place, so that storing a number allocates nothing. A box never leaves its slot: every read goes
 * through {@link #read}. A write may always put a plain object in its place.
 *
 * <p>Races are harmless. A box holds one kind for life, and HotSpot finishes all the stores of a
 * constructor that sets a final field before another thread can see the object.
 */
public final class NumberBox {
  private final boolean isDouble;
  private long bits;

  private NumberBox(boolean isDouble, long bits) {
    this.isDouble = isDouble;
    this.bits = bits;
  }

  /** The value of a slot that holds {@code held}. */
  public static @Nullable Object read(@Nullable Object held) {
    return held instanceof NumberBox box ? box.value() : held;
  }

  private Object value() {
    return isDouble ? (Object) Double.longBitsToDouble(bits) : (Object) bits;
  }

  /** Whether {@code held} stands for a {@code Long}. */
  public static boolean holdsLong(@Nullable Object held) {
    return held instanceof NumberBox box ? !box.isDouble : held instanceof Long;
  }

  /** Whether {@code held} stands for a {@code Double}. */
  public static boolean holdsDouble(@Nullable Object held) {
    return held instanceof NumberBox box ? box.isDouble : held instanceof Double;
  }

  /** The number, given that {@link #holdsLong}. */
  public static long asLong(Object held) {
    return held instanceof NumberBox box ? box.bits : (Long) held;
  }

  /** The number, given that {@link #holdsDouble}. */
  public static double asDouble(Object held) {
    return held instanceof NumberBox box ? Double.longBitsToDouble(box.bits) : (Double) held;
  }

  /** The number that {@code held} stands for. It throws unless that is a {@code Long}. */
  @SuppressWarnings("NullAway")
  public static long expectLong(@Nullable Object held) {
    return held instanceof NumberBox box && !box.isDouble ? box.bits : (Long) held;
  }

  /** The number that {@code held} stands for. It throws unless that is a {@code Double}. */
  @SuppressWarnings("NullAway")
  public static double expectDouble(@Nullable Object held) {
    return held instanceof NumberBox box && box.isDouble
        ? Double.longBitsToDouble(box.bits)
        : (Double) held;
  }

  /** Stores the number in {@code held} if that is a box of its kind, and tells whether it was. */
  public static boolean overwrite(@Nullable Object held, long value) {
    if (held instanceof NumberBox box && !box.isDouble) {
      box.bits = value;
      return true;
    }
    return false;
  }

  /** As {@link #overwrite(Object, long)}. */
  public static boolean overwrite(@Nullable Object held, double value) {
    if (held instanceof NumberBox box && box.isDouble) {
      box.bits = Double.doubleToRawLongBits(value);
      return true;
    }
    return false;
  }

  /** A box for one slot. */
  public static Object of(long value) {
    return new NumberBox(false, value);
  }

  /** A box for one slot. */
  public static Object of(double value) {
    return new NumberBox(true, Double.doubleToRawLongBits(value));
  }
}
