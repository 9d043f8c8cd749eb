package dev.msgsend.codegen.pass;

import java.util.Arrays;

/** Lists of ints, one for each of a range of keys. */
final class IntLists {
  private static final int[] NONE = {};

  final int[][] lists;
  final int[] sizes;

  IntLists(int keys) {
    lists = new int[keys][];
    sizes = new int[keys];
    Arrays.fill(lists, NONE);
  }

  /** Appends the value, unless the list ends with it. */
  void add(int key, int value) {
    int size = sizes[key];
    if (size > 0 && lists[key][size - 1] == value) {
      return;
    } else if (size == lists[key].length) {
      lists[key] = Arrays.copyOf(lists[key], size * 2 + 1);
    }
    lists[key][sizes[key]++] = value;
  }

  boolean endsWith(int list, int value) {
    return sizes[list] > 0 && lists[list][sizes[list] - 1] == value;
  }

  /** Makes each array as long as its list. */
  int[][] trim() {
    for (int list = 0; list < lists.length; list++) {
      if (sizes[list] < lists[list].length) {
        lists[list] = Arrays.copyOf(lists[list], sizes[list]);
      }
    }
    return lists;
  }
}
