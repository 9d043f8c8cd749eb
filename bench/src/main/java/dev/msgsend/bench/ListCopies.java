package dev.msgsend.bench;

import dev.msgsend.DynArray;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * Slices 100 numbers out of a list, then reverses them, fills some and copies a range over others,
 * against the same on a {@code long[]}.
 */
public class ListCopies extends Workload {
  private static final int SLICE = 100;

  private final long[] longs = LongStream.range(0, RECEIVERS + SLICE).toArray();
  private final DynArray array = DynArray.of(Arrays.stream(longs).boxed().toArray());

  @Benchmark
  public long msgsend() {
    long sum = 0;
    for (int i = 0; i < RECEIVERS; i++) {
      DynArray slice = array.slice(i, i + SLICE);
      slice.reverse();
      slice.fill(0, 30, 7L);
      slice.copyRange(array, 0, 30, 30);
      sum += slice.getLong(i % SLICE);
    }
    return sum;
  }

  @Benchmark
  public long java() {
    long sum = 0;
    for (int i = 0; i < RECEIVERS; i++) {
      long[] slice = Arrays.copyOfRange(longs, i, i + SLICE);
      for (int low = 0; low < slice.length / 2; low++) {
        long first = slice[low];
        slice[low] = slice[slice.length - 1 - low];
        slice[slice.length - 1 - low] = first;
      }
      Arrays.fill(slice, 0, 30, 7L);
      System.arraycopy(longs, 0, slice, 30, 30);
      sum += slice[i % SLICE];
    }
    return sum;
  }
}
