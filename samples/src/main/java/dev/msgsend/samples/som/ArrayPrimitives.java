package dev.msgsend.samples.som;

import org.jspecify.annotations.Nullable;

/** Arrays count from 1. A {@code Mirror[]} is an array too: the {@code methods} of a class. */
final class ArrayPrimitives {
  private static final int MAX_LENGTH = Integer.MAX_VALUE - 8;

  private ArrayPrimitives() {}

  @Primitive("Array class>>new:")
  static Object create(Object self, @Nullable Object length) {
    return new Object[IntegerPrimitives.within(length, 0, MAX_LENGTH, "a length")];
  }

  @Primitive("Array>>length")
  static Object length(Object self) {
    return IntegerPrimitives.box(array(self).length);
  }

  @Primitive("Array>>at:")
  static @Nullable Object at(Object self, @Nullable Object index) {
    @Nullable Object[] array = array(self);
    return array[slot(index, array.length)];
  }

  @Primitive("Array>>at:put:")
  static Object atPut(
      Universe universe, Object self, @Nullable Object index, @Nullable Object value) {
    @Nullable Object[] array = array(self);
    int slot = slot(index, array.length);
    if (self instanceof Mirror[] methods) {
      universe.reflection.swizzle(methods, slot, value);
    } else {
      array[slot] = value;
    }
    return self;
  }

  static int slot(@Nullable Object index, int length) {
    return IntegerPrimitives.within(index, 1, length, "an index") - 1;
  }

  static @Nullable Object[] array(@Nullable Object value) {
    if (value instanceof Object[] array) {
      return array;
    }
    throw SomError.expected("an Array", value);
  }
}
