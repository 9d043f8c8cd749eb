package dev.msgsend;

import dev.msgsend.internal.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The mixins that one mixin includes. Everything here runs under the runtime's lock. */
final class Inclusions {
  /** In the order of inclusion. The latest has the lowest rank, and is searched first. */
  final Map<MethodTable, Long> ranks = new LinkedHashMap<>(2);

  private final MethodTable host;
  private @Nullable Assumption unchanged;
  private long count;

  /**
   * The tables that include the host, held weakly, so that a chain can be measured from any link.
   * Mixins and {@linkplain Prototypes prototypes' tables} have a limit each, so only the host's
   * kind is here.
   */
  private @Nullable Map<MethodTable, Boolean> includers;

  Inclusions(MethodTable host) {
    this.host = host;
  }

  Assumption whileUnchanged() {
    unchanged = Assumption.renew(unchanged, host.runtime.lock);
    return unchanged;
  }

  boolean add(MethodTable mixin) {
    if (ranks.containsKey(mixin)) {
      return false;
    }
    Map<MethodTable, Integer> depths = new HashMap<>();
    int depth = depthOf(mixin, depths);
    String refusal = "cannot include " + mixin + " in " + host;
    if (depths.containsKey(host)) {
      throw new IllegalArgumentException(refusal + ": it would include itself");
    } else if (depth + height() > Limits.HIERARCHY_DEPTH) {
      throw new IllegalArgumentException(
          refusal + ": mixins nest at most " + Limits.HIERARCHY_DEPTH + " deep");
    }
    Assumption.invalidateIfPresent(unchanged);
    put(mixin, Long.MAX_VALUE - ++count);
    return true;
  }

  boolean remove(MethodTable mixin) {
    if (!ranks.containsKey(mixin)) {
      return false;
    }
    Assumption.invalidateIfPresent(unchanged);
    ranks.remove(mixin);
    leave(mixin);
    return true;
  }

  /** Makes these the included tables; the last is searched first. */
  void replaceAll(List<MethodTable> tables) {
    if (!tables.equals(new ArrayList<>(ranks.keySet()))) {
      Assumption.invalidateIfPresent(unchanged);
      // Ranks stay while the order allows, so that a running method finds its way on.
      Map<MethodTable, Long> old = new HashMap<>(ranks);
      ranks.clear();
      for (MethodTable table : old.keySet()) {
        leave(table);
      }
      long last = Long.MAX_VALUE;
      for (MethodTable table : tables) {
        Long rank = old.get(table);
        last = rank != null && rank < last ? rank : Long.MAX_VALUE - ++count;
        put(table, last);
      }
    }
  }

  private void put(MethodTable table, long rank) {
    if ((table.prototype == null) == (host.prototype == null)) {
      Inclusions included = table.inclusions();
      if (included.includers == null) {
        included.includers = new WeakHashMap<>(2);
      }
      included.includers.put(host, true);
    }
    ranks.put(table, rank);
  }

  private void leave(MethodTable table) {
    Map<MethodTable, Boolean> others = table.inclusions().includers;
    if (others != null) {
      others.remove(host);
    }
  }

  /** The length of the longest chain from the host up through the tables that include it. */
  int height() {
    return height(new HashMap<>());
  }

  private int height(Map<MethodTable, Integer> heights) {
    Integer known = heights.get(host);
    if (known != null) {
      return known;
    }
    int height = 1;
    if (includers != null) {
      for (MethodTable includer : includers.keySet()) {
        height = Math.max(height, 1 + includer.inclusions().height(heights));
      }
    }
    heights.put(host, height);
    return height;
  }

  /** The length of the longest chain from {@code table} down. Fills in every table on the way. */
  static int depthOf(MethodTable table, Map<MethodTable, Integer> depths) {
    Integer known = depths.putIfAbsent(table, 1);
    if (known != null) {
      return known;
    }
    int depth = 1;
    for (MethodTable included : table.included()) {
      depth = Math.max(depth, 1 + depthOf(included, depths));
    }
    depths.put(table, depth);
    return depth;
  }
}
