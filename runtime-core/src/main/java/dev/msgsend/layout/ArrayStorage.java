package dev.msgsend.layout;

import java.lang.reflect.Array;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The forms in which a dynamic array holds its elements: an array of objects, a bare array of
 * longs, doubles or bytes with a hole for each nil, or {@link Mixed}. No array changes its form, so
 * no thread can read one form's bits as another's.
 */
public final class ArrayStorage {
  public static final long LONG_HOLE = Integer.MIN_VALUE + 0xDEADL;
  public static final byte BOOLEAN_HOLE = -1;
  public static final byte FALSE = 0;
  public static final byte TRUE = 1;
  private static final long DOUBLE_HOLE = 0x7FF8_DEAD_0000_0001L;

  /**
   * What a bare array becomes when it is given another kind of value. Every later store goes to the
   * objects, and an element is among them unless they have null there. The bare array is kept
   * rather than copied, since another thread may be storing in it.
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record Mixed(Object bare, @Nullable Object[] objects) {}

  private ArrayStorage() {}

  public static boolean isHole(double value) {
    return Double.doubleToRawLongBits(value) == DOUBLE_HOLE;
  }

  public static @Nullable Object element(@Nullable Object held, int index) {
    if (held instanceof long[] bare) {
      long value = bare[index];
      return value == LONG_HOLE ? null : (Object) value;
    } else if (held instanceof double[] bare) {
      double value = bare[index];
      return isHole(value) ? null : (Object) value;
    } else if (held instanceof byte[] bare) {
      byte value = bare[index];
      return value == BOOLEAN_HOLE ? null : (Object) (value == TRUE);
    } else if (held instanceof Mixed mixed) {
      Object value = mixed.objects[index];
      return value != null ? value : element(mixed.bare, index);
    }
    return held == null ? null : ((Object[]) held)[index];
  }

  /** New storage that holds nils, in the form that suits a first value. */
  public static Object suiting(Object value, int room) {
    Object made = value instanceof Long
        ? new long[room]
        : value instanceof Double
            ? new double[room]
            : value instanceof Boolean ? new byte[room] : null;
    if (made == null) {
      return new Object[room];
    }
    clear(made, 0, room);
    return made;
  }

  public static int room(Object held) {
    return Array.getLength(held instanceof Mixed mixed ? mixed.bare : held);
  }

  /** New storage of the same form, which starts with the range and has nils after it. */
  public static Object copy(Object held, int from, int to, int room) {
    if (held instanceof Mixed mixed) {
      return new Mixed(
          copy(mixed.bare, from, to, room), (Object[]) copy(mixed.objects, from, to, room));
    }
    int end = from + room;
    Object made = held instanceof Object[] plain
        ? Arrays.copyOfRange(plain, from, end)
        : held instanceof long[] longs
            ? Arrays.copyOfRange(longs, from, end)
            : held instanceof double[] doubles
                ? Arrays.copyOfRange(doubles, from, end)
                : Arrays.copyOfRange((byte[]) held, from, end);
    clear(made, to - from, room);
    return made;
  }

  /** Copies a range between storage of one form, or within one. */
  public static void move(Object source, int from, Object target, int at, int count) {
    if (source instanceof Mixed mixed && target instanceof Mixed other) {
      System.arraycopy(mixed.bare, from, other.bare, at, count);
      System.arraycopy(mixed.objects, from, other.objects, at, count);
    } else {
      System.arraycopy(source, from, target, at, count);
    }
  }

  public static boolean haveOneForm(Object one, Object other) {
    return (one instanceof Mixed mixed && other instanceof Mixed second)
        ? haveOneForm(mixed.bare, second.bare)
        : one.getClass() == other.getClass();
  }

  /** Stores nil in a range. */
  public static void clear(Object held, int from, int to) {
    if (held instanceof Object[] plain) {
      Arrays.fill(plain, from, to, null);
    } else if (held instanceof long[] longs) {
      Arrays.fill(longs, from, to, LONG_HOLE);
    } else if (held instanceof double[] doubles) {
      Arrays.fill(doubles, from, to, Double.longBitsToDouble(DOUBLE_HOLE));
    } else if (held instanceof Mixed mixed) {
      clear(mixed.bare, from, to);
      clear(mixed.objects, from, to);
    } else {
      Arrays.fill((byte[]) held, from, to, BOOLEAN_HOLE);
    }
  }

  /** Fills a range with its first element. */
  public static void repeat(Object held, int from, int to) {
    if (held instanceof Object[] plain) {
      Arrays.fill(plain, from, to, plain[from]);
    } else if (held instanceof long[] longs) {
      Arrays.fill(longs, from, to, longs[from]);
    } else if (held instanceof double[] doubles) {
      Arrays.fill(doubles, from, to, doubles[from]);
    } else if (held instanceof Mixed mixed) {
      repeat(mixed.bare, from, to);
      repeat(mixed.objects, from, to);
    } else {
      Arrays.fill((byte[]) held, from, to, ((byte[]) held)[from]);
    }
  }

  public static void reverse(Object held, int length) {
    if (held instanceof Object[] plain) {
      for (int i = 0, half = length / 2; i < half; i++) {
        Object first = plain[i];
        plain[i] = plain[length - 1 - i];
        plain[length - 1 - i] = first;
      }
    } else if (held instanceof long[] longs) {
      for (int i = 0, half = length / 2; i < half; i++) {
        long first = longs[i];
        longs[i] = longs[length - 1 - i];
        longs[length - 1 - i] = first;
      }
    } else if (held instanceof double[] doubles) {
      for (int i = 0, half = length / 2; i < half; i++) {
        double first = doubles[i];
        doubles[i] = doubles[length - 1 - i];
        doubles[length - 1 - i] = first;
      }
    } else if (held instanceof byte[] bytes) {
      for (int i = 0, half = length / 2; i < half; i++) {
        byte first = bytes[i];
        bytes[i] = bytes[length - 1 - i];
        bytes[length - 1 - i] = first;
      }
    } else if (held instanceof Mixed mixed) {
      reverse(mixed.bare, length);
      reverse(mixed.objects, length);
    }
  }

  /** Sorts bare numbers with no nil among them, and tells whether the elements were such. */
  public static boolean sortNumbers(@Nullable Object held, int length) {
    int numbers = 0;
    if (held instanceof long[] longs) {
      while (numbers < length && longs[numbers] != LONG_HOLE) {
        numbers++;
      }
      Arrays.sort(longs, 0, numbers == length ? length : 0);
    } else if (held instanceof double[] doubles) {
      while (numbers < length && !isHole(doubles[numbers])) {
        numbers++;
      }
      Arrays.sort(doubles, 0, numbers == length ? length : 0);
    }
    return numbers == length;
  }
}
