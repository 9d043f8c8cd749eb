package dev.msgsend;

import dev.msgsend.internal.PlainClasses;
import org.jspecify.annotations.Nullable;

/**
 * A Java object that stands for a dynamic one, such as an interface view or a peer. A send to it is
 * a send to that object, and one that Java hands back arrives as that object.
 */
public interface StandIn {
  /** The dynamic object, which is always the same one. A clone of a peer has its own. */
  DynObject standsFor();

  /** The object that {@code value} stands for if it is a stand-in, or else {@code value}. */
  static @Nullable Object unwrap(@Nullable Object value) {
    if (value == null || value instanceof DynObject || PlainClasses.has(value.getClass())) {
      return value;
    } else if (value instanceof StandIn standIn) {
      return standIn.standsFor();
    }
    PlainClasses.add(value.getClass());
    return value;
  }
}
