package dev.msgsend.bench;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Closure;
import dev.msgsend.Signature;
import dev.msgsend.codegen.GuestException;
import org.openjdk.jmh.annotations.Benchmark;

/** A guest exception that is caught one call away, against a Java exception with no stack trace. */
public class RaiseAndCatch extends Workload {
  @SuppressWarnings("serial")
  private static final class Traceless extends RuntimeException {
    Traceless() {
      super(null, null, false, false);
    }
  }

  private final OpenGuest guest = OpenGuest.adaptive();
  private final Closure fail = guest.compiler.function(
      "fail",
      Signature.objects(0),
      body -> body.raise(body.construct(GuestException.class, body.constant("no"))));
  private final Closure loop = guest.sum((body, i) -> body.tryCatch(
      attempt -> attempt.callClosure(attempt.constant(fail)),
      GuestException.class,
      (handler, e) -> i.cast(Object.class)));

  @Benchmark
  public long msgsend() {
    return (Long) requireNonNull(loop.call());
  }

  @Benchmark
  public long java() {
    long sum = 0;
    for (long i = 0; i < RECEIVERS; i++) {
      try {
        fail();
      } catch (Traceless e) {
        sum += i;
      }
    }
    return sum;
  }

  private static void fail() {
    throw new Traceless();
  }
}
