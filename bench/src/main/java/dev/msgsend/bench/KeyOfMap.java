package dev.msgsend.bench;

import static java.util.Objects.requireNonNull;

import dev.msgsend.objc.ObjcRuntime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;

/** {@code valueForKey:} on a map of 16,384 entries, and on one of 8, against {@code get}. */
public class KeyOfMap extends Workload {
  private final ObjcRuntime objc = ObjcRuntime.create();
  private final Entries large = new Entries(RECEIVERS);
  private final Entries small = new Entries(8);

  private final class Entries {
    final Map<String, Integer> map = new HashMap<>();
    final String[] keys;
    final IntSupplier sends;

    Entries(int count) {
      List<String> names = IntStream.range(0, count).mapToObj(i -> "key" + i).toList();
      names.forEach(name -> map.put(name, 1));
      keys = receivers(String[]::new, count, (kind, i) -> names.get(kind));
      sends = Loops.summing(
          objc,
          receivers(Object[]::new, 1, (kind, i) -> map),
          (body, receiver, i) ->
              Loops.ask(body, receiver, "valueForKey:", body.constant(keys).element(i)));
    }

    int gets() {
      int sum = 0;
      for (String key : keys) {
        sum += requireNonNull(map.get(key));
      }
      return sum;
    }
  }

  @Benchmark
  public int msgsend() {
    return large.sends.getAsInt();
  }

  @Benchmark
  public int java() {
    return large.gets();
  }

  @Benchmark
  public int small() {
    return small.sends.getAsInt();
  }

  @Benchmark
  public int smallGet() {
    return small.gets();
  }
}
