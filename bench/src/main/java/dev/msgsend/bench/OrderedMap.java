package dev.msgsend.bench;

import dev.msgsend.DynMap;
import dev.msgsend.objc.ObjcRuntime;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * Fills a map with 16,384 string keys, looks each up, walks it and removes them all, against a
 * {@code LinkedHashMap}. In {@code colliding} and {@code collidingJava}, all have one hash code.
 */
public class OrderedMap extends Workload {
  private final ObjcRuntime objc = ObjcRuntime.create();
  private final DynMap.Keys rules =
      DynMap.Keys.sending(objc.selector("hash"), objc.selector("isEqual:"), false);
  private final String[] ordinary = keys(i -> Integer.toString(i * 0x9E37_79B9, 36));
  private final String[] hostile =
      keys(i -> Integer.toBinaryString(RECEIVERS | i).replace("0", "Aa").replace("1", "BB"));

  private static String[] keys(IntFunction<String> key) {
    return IntStream.range(0, RECEIVERS).mapToObj(key).toArray(String[]::new);
  }

  private int inOurs(String[] keys) {
    DynMap map = new DynMap(rules);
    int sum = 0;
    for (String key : keys) {
      map.put(key, key);
    }
    for (String key : keys) {
      sum += map.get(key) == key ? 1 : 0;
    }
    for (DynMap.Entry each = map.first(); each != null; each = each.next()) {
      sum += each.key() == each.value() ? 1 : 0;
    }
    for (String key : keys) {
      sum += map.remove(key) == key ? 1 : 0;
    }
    return sum;
  }

  private static int inJavas(String[] keys) {
    Map<Object, Object> map = new LinkedHashMap<>();
    int sum = 0;
    for (String key : keys) {
      map.put(key, key);
    }
    for (String key : keys) {
      sum += map.get(key) == key ? 1 : 0;
    }
    for (Map.Entry<Object, Object> each : map.entrySet()) {
      sum += each.getKey() == each.getValue() ? 1 : 0;
    }
    for (String key : keys) {
      sum += map.remove(key) == key ? 1 : 0;
    }
    return sum;
  }

  @Benchmark
  public int msgsend() {
    return inOurs(ordinary);
  }

  @Benchmark
  public int java() {
    return inJavas(ordinary);
  }

  @Benchmark
  public int colliding() {
    return inOurs(hostile);
  }

  @Benchmark
  public int collidingJava() {
    return inJavas(hostile);
  }
}
