package dev.msgsend.java;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of one call, without the receiver. Their types are all that Java's own rules need.
 * The other methods let a route go further where Java finds no method, or finds a tie.
 */
public interface Arguments {
  int count();

  /** The type of an argument as Java source would have it; null for nil. */
  @Nullable
  Class<?> type(int index);

  /**
   * Whether the route can pass an argument as {@code parameter} though Java could not. It is asked
   * again as a {@code lastResort} if no overload fits without that.
   */
  boolean converts(int index, Class<?> parameter, boolean lastResort);

  /** Whether one of the overloads that tie goes ahead of those for which this is false. */
  boolean favours(Member member, boolean collects, List<Member> rivals);

  /**
   * What settles a tie, to be tried in order: one among overloads that Java could call if
   * {@code byJava}, else among those that need a conversion of the route's. By default it stays.
   */
  default List<Preference> preferences(boolean byJava) {
    return List.of();
  }

  /** One reason to like a parameter type better than another. */
  interface Preference {
    /**
     * Negative if an argument suits the first type better, positive if the second, else zero. The
     * index is past the last argument for varargs that collect none.
     */
    int compare(int index, Class<?> first, Class<?> second);
  }
}
