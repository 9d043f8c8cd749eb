package dev.msgsend.bench;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynClass;
import dev.msgsend.objc.ObjcRuntime;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * {@code valueForKey:} with a key that is no constant, against reflection by name: the
 * {@code Method} is found in a table of the class, and has its access check turned off.
 */
public abstract class KeyContest extends Workload {
  /** The Java receiver for one key. */
  public record Bean(int size) {}

  private static final class Getters extends ClassValue<Map<String, Method>> {
    @Override
    protected Map<String, Method> computeValue(Class<?> type) {
      return new ConcurrentHashMap<>();
    }
  }

  private final Getters getters = new Getters();
  private final Object[] beans;
  private final String[] keys;
  private final IntSupplier sends;

  /**
   * Each receiver is asked one of the {@code names}, all of which give the size it was made with.
   */
  KeyContest(List<String> names, Maker<Object> bean, Function<ObjcRuntime, Maker<Object>> maker) {
    ObjcRuntime objc = ObjcRuntime.create();
    String[] asked = receivers(String[]::new, names.size(), (kind, size) -> names.get(kind));
    keys = asked;
    beans = receivers(Object[]::new, 1, bean);
    sends = Loops.summing(
        objc,
        receivers(Object[]::new, 1, maker.apply(objc)),
        (body, receiver, i) ->
            Loops.ask(body, receiver, "valueForKey:", body.constant(asked).element(i)));
    Class<?> type = beans[0].getClass();
    names.forEach(name -> getters.get(type).put(name, new Reflection(name).get(type)));
  }

  KeyContest(Function<ObjcRuntime, Maker<Object>> maker) {
    this(List.of("size"), (kind, size) -> new Bean(size), maker);
  }

  static Maker<Object> instancesOf(DynClass dynClass) {
    return (kind, size) -> Guest.instance(dynClass, size);
  }

  @Benchmark
  public int msgsend() {
    return sends.getAsInt();
  }

  @Benchmark
  public int reflection() throws ReflectiveOperationException {
    int sum = 0;
    for (int i = 0; i < beans.length; i++) {
      sum += (int) requireNonNull(getters.get(beans[i].getClass()).get(keys[i])).invoke(beans[i]);
    }
    return sum;
  }
}
