package dev.msgsend.bench;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Message;
import dev.msgsend.link.Sender;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * One class, sent to from plain Java: through a constant sender, boxed and unboxed, through one in
 * a field, and by name.
 */
public class FromJava extends Workload {
  private static final Guest GUEST = new Guest();
  private static final Sender SENDER = sender();
  private static final Sender BOXED = sender();

  private final Sender inField = sender();
  private final Object[] objects = GUEST.receivers(1);
  private final Shape[] shapes = Shapes.receivers(1);

  private static Sender sender() {
    return Sender.of(Message.of(GUEST.objc.selector(Guest.MEASURE), Guest.INT_TO_INT.callType()));
  }

  @Benchmark
  public int msgsend() throws Throwable {
    Object[] all = objects;
    int sum = 0;
    for (int i = 0; i < all.length; i++) {
      sum += (int) SENDER.handle().invokeExact(all[i], i);
    }
    return sum;
  }

  @Benchmark
  public int boxed() {
    Object[] all = objects;
    int sum = 0;
    for (int i = 0; i < all.length; i++) {
      sum += (int) requireNonNull(BOXED.send(all[i], i));
    }
    return sum;
  }

  @Benchmark
  public int inField() {
    int sum = 0;
    for (int i = 0; i < objects.length; i++) {
      sum += (int) requireNonNull(inField.send(objects[i], i));
    }
    return sum;
  }

  @Benchmark
  public int byName() {
    int sum = 0;
    for (int i = 0; i < objects.length; i++) {
      sum += (int) requireNonNull(GUEST.objc.send(objects[i], Guest.MEASURE, i));
    }
    return sum;
  }

  @Benchmark
  public int java() {
    return Shapes.virtualCalls(shapes);
  }
}
