package dev.msgsend.codegen;

import dev.msgsend.DynClass;
import dev.msgsend.Implementation;
import dev.msgsend.Policy;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Signature;
import java.math.BigInteger;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;

/**
 * A fixture for watching the specializer. Numbers have no identity, and a {@code +} with typed
 * variants. A long that overflows becomes a double, and text is joined.
 */
public class HotFixture extends Fixture {
  static final int THRESHOLD = 10;

  /** How often {@code +} has run its own code, and not a variant. */
  final AtomicInteger generalAdditions = new AtomicInteger();

  HotFixture() {
    this(options());
  }

  HotFixture(RuntimeOptions options) {
    this(new Colons(), options);
  }

  HotFixture(Policy policy, RuntimeOptions options) {
    super(policy, options);
    Implementation plus = Implementation.of(Signature.objects(1), call -> {
      generalAdditions.incrementAndGet();
      return sum(call.self(), call.argument(0));
    });
    DynClass value = declare("Value")
        .method("+", plus.withVariants(HotFixture.class, "plus"))
        .register();
    for (Class<?> type : List.of(Long.class, Double.class, String.class)) {
      runtime.bindType(type, ClassBuilder.subclass(value, type.getSimpleName()).register());
    }
  }

  static RuntimeOptions options() {
    return RuntimeOptions.defaults()
        .withAdaptiveCompilation(true)
        .withCompileThreshold(THRESHOLD)
        .withCompileExecutor(Runnable::run)
        .withNumberIdentity(false)
        .withSiteTracking(true);
  }

  public static long plus(long self, long other) {
    return Math.addExact(self, other);
  }

  public static double plus(double self, double other) {
    return self + other;
  }

  /** What {@code +} gives. */
  static Object sum(Object one, Object other) {
    if (one instanceof Long a && other instanceof Long b) {
      BigInteger exact = BigInteger.valueOf(a).add(BigInteger.valueOf(b));
      return exact.bitLength() < Long.SIZE
          ? (Object) exact.longValue()
          : (Object) exact.doubleValue();
    }
    return one instanceof Number a && other instanceof Number b
        ? (Object) (a.doubleValue() + b.doubleValue())
        : String.valueOf(one) + other;
  }

  /** Writes a loop that gives the code the numbers from 0, as longs. */
  static void count(Body body, long rounds, BiConsumer<Body, Value> code) {
    Variable round = body.variable("round", long.class, body.constant(0L));
    body.whileLoop(b -> round.get().lessThan(b.constant(rounds)), (b, loop) -> {
      code.accept(b, round.get());
      round.set(round.get().plus(b.constant(1)));
    });
  }

  BodyReport report(String body) {
    return BodyReport.of(runtime).stream()
        .filter(report -> report.name().equals(body))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no " + body + " in " + BodyReport.of(runtime)));
  }
}
