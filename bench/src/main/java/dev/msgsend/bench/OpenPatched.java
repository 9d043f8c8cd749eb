package dev.msgsend.bench;

import static net.bytebuddy.matcher.ElementMatchers.named;

import dev.msgsend.DynMethod;
import dev.msgsend.Implementation;
import dev.msgsend.agent.OpenMethods;
import dev.msgsend.codegen.BodyCompiler;
import dev.msgsend.objc.ObjcRuntime;
import example.Gauge;
import java.lang.reflect.Method;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.agent.ByteBuddyAgent;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.dynamic.loading.ClassReloadingStrategy;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Java calls a method whose compiled patch counts the call and proceeds. Beside it are the same
 * patch as a lambda, Byte Buddy's advice that counts, and the unpatched method: called directly, by
 * reflection as in the other workloads, and by a {@code Method} that needs no lookup.
 */
public class OpenPatched extends Workload {
  /** Byte Buddy copies this into the method. */
  static final class Counting {
    private Counting() {}

    @Advice.OnMethodEnter
    static void enter() {
      Gauge.count();
    }
  }

  private final Gauge[] gauges = receivers(Gauge[]::new, 1, (kind, size) -> new Gauge(size));
  private final Reflection byClass = new Reflection("plain", int.class);
  private final Method plain;
  private final OpenMethods open;

  public OpenPatched() {
    try {
      plain = Gauge.class.getMethod("plain", int.class);
    } catch (NoSuchMethodException e) {
      throw new LinkageError("plain", e);
    }
    plain.setAccessible(true);
    ByteBuddyAgent.install();
    new ByteBuddy()
        .redefine(Gauge.class)
        .visit(Advice.to(Counting.class).on(named("advised")))
        .make()
        .load(Gauge.class.getClassLoader(), ClassReloadingStrategy.fromInstalledAgent());

    ObjcRuntime runtime = ObjcRuntime.create();
    open = OpenMethods.open(runtime, Gauge.class, "patched", "patchedByLambda");
    DynMethod method = open.method("patched");
    String selector = method.selector().name();
    open.patch("patched", BodyCompiler.of(runtime).method(selector, method.signature(), body -> {
      body.callStatic(Gauge.class, "count");
      body.answer(
          body.message(selector).with(body.argument(0)).returning(int.class).sendToSuper());
    }));
    open.patch("patchedByLambda", Implementation.of(call -> {
      Gauge.count();
      return call.proceed();
    }));
  }

  @TearDown
  public void close() {
    open.close();
  }

  @Benchmark
  public int msgsend() {
    Gauge[] all = gauges;
    int sum = 0;
    for (int i = 0; i < all.length; i++) {
      sum += all[i].patched(i);
    }
    return sum;
  }

  @Benchmark
  public int lambda() {
    Gauge[] all = gauges;
    int sum = 0;
    for (int i = 0; i < all.length; i++) {
      sum += all[i].patchedByLambda(i);
    }
    return sum;
  }

  @Benchmark
  public int advice() {
    Gauge[] all = gauges;
    int sum = 0;
    for (int i = 0; i < all.length; i++) {
      sum += all[i].advised(i);
    }
    return sum;
  }

  @Benchmark
  public int java() {
    Gauge[] all = gauges;
    int sum = 0;
    for (int i = 0; i < all.length; i++) {
      sum += all[i].plain(i);
    }
    return sum;
  }

  @Benchmark
  public int reflection() throws ReflectiveOperationException {
    return byClass.loop(gauges);
  }

  @Benchmark
  public int methodAtHand() throws ReflectiveOperationException {
    Gauge[] all = gauges;
    int sum = 0;
    for (int i = 0; i < all.length; i++) {
      sum += (int) plain.invoke(all[i], i);
    }
    return sum;
  }
}
