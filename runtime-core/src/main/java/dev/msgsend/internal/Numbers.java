package dev.msgsend.internal;

import org.jspecify.annotations.Nullable;

/** What identity means in a language whose numbers have none. */
public final class Numbers {
  private Numbers() {}

  /** Whether compiled code may drop the value's box and make another. */
  public static boolean mayLoseBox(@Nullable Object value) {
    return value instanceof Long || value instanceof Double;
  }

  /** Whether the two are one object, or two boxes of one number. */
  public static boolean same(@Nullable Object a, @Nullable Object b) {
    return a == b || (a != null && mayLoseBox(a) && a.equals(b));
  }
}
