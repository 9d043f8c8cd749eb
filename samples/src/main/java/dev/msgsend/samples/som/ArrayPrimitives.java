package dev.msgsend.samples.som;

import static dev.msgsend.samples.som.Values.elements;
import static dev.msgsend.samples.som.Values.slot;
import static dev.msgsend.samples.som.Values.within;

import dev.msgsend.DynArray;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Arrays count from 1. The general overloads get the mistakes, and a {@code Mirror[]}, which is an
 * array too: the {@code methods} of a class.
 */
public record ArrayPrimitives(Universe universe) {
  private static final int MAX_LENGTH = Integer.MAX_VALUE - 8;

  public static Object classNew(Object self, @Nullable Object length) {
    return new DynArray(within(length, 0, MAX_LENGTH, "a length"));
  }

  public static DynArray classNew(Object self, long length) {
    return new DynArray(Math.toIntExact(length));
  }

  public static Object length(Object self) {
    return (long) elements(self).length;
  }

  public static long length(DynArray self) {
    return self.length();
  }

  public static @Nullable Object at(Object self, @Nullable Object index) {
    return elements(self)[slot(index, elements(self).length)];
  }

  public static @Nullable Object at(DynArray self, long index) {
    return self.get(offset(index));
  }

  public static @Nullable Object at$Object(DynArray self, long index) {
    return self.getObject(offset(index));
  }

  public static long at$long(DynArray self, long index) {
    return self.getLong(offset(index));
  }

  public static double at$double(DynArray self, long index) {
    return self.getDouble(offset(index));
  }

  public static boolean at$boolean(DynArray self, long index) {
    return self.getBoolean(offset(index));
  }

  public Object atPut(Object self, @Nullable Object index, @Nullable Object value) {
    universe.reflection.swizzle(elements(self), index, value);
    return self;
  }

  public static DynArray atPut(DynArray self, long index, @Nullable Object value) {
    self.set(offset(index), value);
    return self;
  }

  public static DynArray atPut(DynArray self, long index, long value) {
    self.set(offset(index), value);
    return self;
  }

  public static DynArray atPut(DynArray self, long index, double value) {
    self.set(offset(index), value);
    return self;
  }

  public static DynArray atPut(DynArray self, long index, boolean value) {
    self.set(offset(index), value);
    return self;
  }

  public static DynArray atPut$sameKind(DynArray self, long index, @Nullable Object value) {
    self.replace(offset(index), value);
    return self;
  }

  public static DynArray atPut$sameKind(DynArray self, long index, long value) {
    self.replace(offset(index), value);
    return self;
  }

  public static DynArray atPut$sameKind(DynArray self, long index, double value) {
    self.replace(offset(index), value);
    return self;
  }

  /**
   * The JIT makes one comparison of this test, where {@link Math#toIntExact} takes several steps.
   */
  private static int offset(long index) {
    return (int) Objects.checkIndex(index - 1, Integer.MAX_VALUE);
  }
}
