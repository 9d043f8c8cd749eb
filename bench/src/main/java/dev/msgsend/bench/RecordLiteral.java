package dev.msgsend.bench;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.codegen.Value;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * A record of two numbers, made in a language that has one class for all objects, against
 * {@code new}. The objects are kept.
 */
public class RecordLiteral extends Workload {
  private record Point(long x, long y) {}

  private final Object[] kept = new Object[1];
  private final Closure loop;

  public RecordLiteral() {
    OpenGuest guest = OpenGuest.adaptive();
    DynClass table = guest.newClass("Table");
    for (int i = 0; i < 1000; i++) {
      table.newInstance().setField("word" + i, i);
    }
    loop = guest.sum((body, i) -> {
      Value point = body.callClosure(body.constant(table));
      body.setField(point, "x", i);
      body.setField(point, "y", i);
      body.constant(kept).cast(Object[].class).setElement(body.constant(0), point);
      return body.field(point, "x");
    });
  }

  @Benchmark
  public long msgsend() {
    return (Long) requireNonNull(loop.call());
  }

  @Benchmark
  public long java() {
    long sum = 0;
    for (long i = 0; i < RECEIVERS; i++) {
      Point point = new Point(i, i);
      kept[0] = point;
      sum += point.x();
    }
    return sum;
  }
}
