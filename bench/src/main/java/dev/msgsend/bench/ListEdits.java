package dev.msgsend.bench;

import dev.msgsend.DynArray;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * Inserts into the middle of a list of 1,000, removes from its front, and pushes and pops at its
 * end. {@code objects} is the same with strings, and {@code java} an {@code ArrayList} of numbers.
 */
public class ListEdits extends Workload {
  private static final int LENGTH = 1000;

  private final DynArray numbers = new DynArray(0);
  private final DynArray strings = new DynArray(0);
  private final List<Object> list = new ArrayList<>();

  public ListEdits() {
    for (long i = 0; i < LENGTH; i++) {
      numbers.add(i);
      strings.add("s" + i);
      list.add(i);
    }
  }

  private static int edit(DynArray array) {
    int sum = 0;
    for (int i = 0; i < RECEIVERS; i++) {
      array.add(array.remove(0));
      array.insert(LENGTH / 2, array.remove(LENGTH - 1));
      sum += array.length();
    }
    return sum;
  }

  @Benchmark
  public int msgsend() {
    return edit(numbers);
  }

  @Benchmark
  public int objects() {
    return edit(strings);
  }

  @Benchmark
  public int java() {
    int sum = 0;
    for (int i = 0; i < RECEIVERS; i++) {
      list.add(list.remove(0));
      list.add(LENGTH / 2, list.remove(LENGTH - 1));
      sum += list.size();
    }
    return sum;
  }
}
