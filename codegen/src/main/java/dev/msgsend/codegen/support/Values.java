package dev.msgsend.codegen.support;

import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Numbers;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tests that take more than one instruction. */
public final class Values {
  private Values() {}

  /** Identity, where equal {@code Long}s or {@code Double}s count as one object. */
  public static boolean same(@Nullable Object a, @Nullable Object b) {
    return Numbers.same(a, b);
  }

  /** The number of the switch's case for this key, or -1. */
  public static int caseOf(Map<?, Integer> cases, @Nullable Object key) {
    return cases.getOrDefault(key, -1);
  }

  /** The key as an {@code int}, or {@code otherwise} if it does not fit one. */
  public static int narrow(long key, int otherwise) {
    return key == (int) key ? (int) key : otherwise;
  }

  /** Lets go of the values in these places. */
  public static void clear(@Nullable Object[] values, int[] places) {
    // The interpreter calls this at each step, and to enter a loop costs more than two stores.
    if (places.length > 0) {
      values[places[0]] = null;
      values[places[places.length - 1]] = null;
      for (int i = 1; i < places.length - 1; i++) {
        values[places[i]] = null;
      }
    }
  }

  /** What a site with this type of result gives for an answer. */
  public static @Nullable Object asResult(@Nullable Object answer, Class<?> type, String site) {
    return Conversions.convertResult(answer, type, site);
  }

  /** The value of a keyword-rest parameter. */
  public static Map<String, @Nullable Object> keywords(
      List<String> names, @Nullable Object[] values) {
    return ArgumentPlan.newMap(names, values);
  }
}
