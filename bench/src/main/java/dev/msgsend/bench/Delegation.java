package dev.msgsend.bench;

import dev.msgsend.codegen.Body;
import dev.msgsend.codegen.ClassBuilder;
import java.lang.reflect.Proxy;
import java.util.function.UnaryOperator;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * A workload in which each receiver hands the message to a shape of its own. Java delegates by
 * hand.
 */
public abstract class Delegation extends Contest {
  private final Reflection target = new Reflection("target");
  private final Reflection measure = new Reflection("measure", int.class);
  private final Measurable[] proxies =
      receivers(Measurable[]::new, 1, (kind, size) -> proxyFor(Shapes.of(kind, size)));

  Delegation(UnaryOperator<ClassBuilder> hooks) {
    super(
        receivers(Shape[]::new, 1, (kind, size) -> new Shape.Delegating(Shapes.of(kind, size))),
        guest -> guest.loop(Guest.MEASURE, guest.forwarders(hooks)));
  }

  static void invokeOnTarget(Body body) {
    body.argument(0).call("invokeWithTarget", body.ivar("target"));
  }

  private static Measurable proxyFor(Shape shape) {
    return (Measurable) Proxy.newProxyInstance(
        Measurable.class.getClassLoader(),
        new Class<?>[] {Measurable.class},
        (proxy, method, arguments) -> method.invoke(shape, arguments));
  }

  @Override
  public int reflection() throws ReflectiveOperationException {
    Shape[] all = shapes;
    int sum = 0;
    for (int i = 0; i < all.length; i++) {
      Object shape = target.get(all[i].getClass()).invoke(all[i]);
      sum += (int) measure.get(shape.getClass()).invoke(shape, i);
    }
    return sum;
  }

  @Benchmark
  public int proxy() {
    return Shapes.interfaceCalls(proxies);
  }
}
