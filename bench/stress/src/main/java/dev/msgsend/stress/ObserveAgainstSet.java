package dev.msgsend.stress;

import static java.util.Objects.requireNonNull;

import dev.msgsend.link.Sender;
import dev.msgsend.objc.Property;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;

/**
 * A set that races with the start of an observation is stored and heard at most once; a later one
 * is heard.
 */
@JCStressTest
@Outcome(
    id = {"0, 1, 1", "1, 1, 1"},
    expect = Expect.ACCEPTABLE,
    desc = "The racing set may go unheard.")
@State
public class ObserveAgainstSet {
  private final Subject subject = new Subject();
  private final Sender setSize = Sender.of(subject.objc.selector("setSize:"), 1);
  private final AtomicInteger heard = new AtomicInteger();

  public ObserveAgainstSet() {
    subject.objc.addProperty(subject.dynClass, Property.stored("size", int.class));
    setSize.send(subject.object, 0);
  }

  @Actor
  public void observe() {
    subject.objc.observe(subject.object, "size", change -> heard.incrementAndGet());
  }

  @Actor
  public void set() {
    setSize.send(subject.object, 1);
  }

  @Arbiter
  public void afterwards(III_Result result) {
    result.r1 = heard.getAndSet(0);
    result.r2 = (int) requireNonNull(subject.object.send("size"));
    setSize.send(subject.object, 2);
    result.r3 = heard.get();
  }
}
