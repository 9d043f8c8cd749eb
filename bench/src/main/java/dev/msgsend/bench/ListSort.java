package dev.msgsend.bench;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * Sorts a copy of 16,384 numbers, against {@code Arrays.sort}. {@code ordered} uses a comparator,
 * as {@code orderedList} does on an {@code ArrayList}.
 */
public class ListSort extends Workload {
  private static final Comparator<@Nullable Object> ORDER =
      (a, b) -> Long.compare((Long) requireNonNull(a), (Long) requireNonNull(b));

  private final long[] longs = new Random(1).longs(RECEIVERS).toArray();
  private final List<Long> list = Arrays.stream(longs).boxed().toList();
  private final DynArray array = DynArray.of(list.toArray());

  private long sorted(@Nullable Comparator<@Nullable Object> order) {
    DynArray copy = array.copy();
    copy.sort(order);
    return copy.getLong(7);
  }

  @Benchmark
  public long msgsend() {
    return sorted(null);
  }

  @Benchmark
  public long java() {
    long[] copy = longs.clone();
    Arrays.sort(copy);
    return copy[7];
  }

  @Benchmark
  public long ordered() {
    return sorted(ORDER);
  }

  @Benchmark
  public long orderedList() {
    List<Long> copy = new ArrayList<>(list);
    copy.sort(ORDER);
    return copy.get(7);
  }
}
