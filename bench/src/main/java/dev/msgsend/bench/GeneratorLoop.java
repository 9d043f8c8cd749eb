package dev.msgsend.bench;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Closure;
import dev.msgsend.Signature;
import dev.msgsend.codegen.Value;
import dev.msgsend.codegen.Variable;
import org.openjdk.jmh.annotations.Benchmark;

/** A guest loop that makes a generator of three values and adds them up, against nested loops. */
public class GeneratorLoop extends Workload {
  private final OpenGuest guest = OpenGuest.adaptive();
  private final Closure three = guest.compiler.function(
      "three",
      Signature.objects(1),
      body -> body.answer(body.generator(
          "three",
          steps -> OpenGuest.count(
              steps, 3, i -> steps.yieldValue(body.argument(0).cast(long.class).times(i))))));
  private final Closure loop = guest.sum((body, i) -> {
    Value values =
        body.callClosure(body.constant(three), i).cast(dev.msgsend.codegen.Generator.class);
    Variable sum = body.variable("inner", long.class, body.constant(0L));
    body.whileLoop(
        test -> values.call("hasNext"),
        (round, label) -> sum.set(values.call("next").cast(long.class).plus(sum.get())));
    return sum.get();
  });

  @Benchmark
  public long msgsend() {
    return (Long) requireNonNull(loop.call());
  }

  @Benchmark
  public long java() {
    long sum = 0;
    for (long i = 0; i < RECEIVERS; i++) {
      for (long k = 0; k < 3; k++) {
        sum += i * k;
      }
    }
    return sum;
  }
}
