package dev.msgsend.bench;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Closure;
import dev.msgsend.Signature;
import dev.msgsend.codegen.BodyCompiler;
import dev.msgsend.codegen.Value;
import dev.msgsend.codegen.Variable;
import dev.msgsend.host.JavaHost;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * A send to a Java method whose result is declared as {@code Object}, and so might be a view or a
 * peer, against one whose result has a final type, and against a direct call.
 */
public class ObjectResult extends Workload {
  /** What the methods give. */
  public record Item(int weight) {}

  /** The receiver. Neither of its fields tells the JIT what the other holds. */
  public record Box(Object content, Item item) {
    /** The same, from a method that has given many other classes. */
    public Object shared() {
      return content;
    }
  }

  private final Box[] boxes = receivers(Box[]::new, 1, (kind, size) -> {
    Item item = new Item(size);
    return new Box(item, item);
  });
  private final Guest guest = new Guest();
  private final Closure untyped = loop("content");
  private final Closure polluted = loop("shared");
  private final Closure typed = loop("item");

  public ObjectResult() {
    JavaHost.enable(guest.objc, member -> true);
    List<Object> others = List.of("text", 1, 2.0, List.of(), guest.shape.newInstance());
    for (int i = 0; i < 20_000; i++) {
      guest.objc.send(new Box(others.get(i % others.size()), new Item(0)), "shared");
    }
  }

  private Closure loop(String selector) {
    return BodyCompiler.of(guest.objc)
        .function("loop", Signature.of(int.class, Object[].class), body -> {
          Value all = body.argument(0);
          Variable sum = body.variable("sum", int.class, body.constant(0));
          Guest.forEach(
              body,
              all,
              (each, i) -> sum.set(sum.get()
                  .plus(each.send(all.element(i), selector).cast(Item.class).call("weight"))));
          body.answer(sum.get());
        });
  }

  @Benchmark
  public int msgsend() {
    return (int) requireNonNull(untyped.call((Object) boxes));
  }

  @Benchmark
  public int manyClasses() {
    return (int) requireNonNull(polluted.call((Object) boxes));
  }

  @Benchmark
  public int javaBySend() {
    return (int) requireNonNull(typed.call((Object) boxes));
  }

  @Benchmark
  public int java() {
    int sum = 0;
    for (Box box : boxes) {
      sum += ((Item) box.content()).weight();
    }
    return sum;
  }
}
