package dev.msgsend;

import org.jspecify.annotations.Nullable;

/**
 * A Java object that stands for a dynamic one, such as an interface view or a peer. A send to it is
 * a send to that object, and one that Java hands back arrives as that object.
 */
public interface StandIn {
  /** The dynamic object, which is always the same one. */
  DynObject standsFor();

  /** The object that {@code value} stands for if it is a stand-in, or else {@code value}. */
  static @Nullable Object unwrap(@Nullable Object value) {
    return value instanceof StandIn standIn ? standIn.standsFor() : value;
  }
}
