package dev.msgsend.stress;

import dev.msgsend.Implementation;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;

/** Two threads may both run the resolver, but one method is added, and both run it. */
@JCStressTest
@Outcome(
    id = {"1, 1, 1", "2, 2, 1"},
    expect = Expect.ACCEPTABLE,
    desc = "Both run the winner's method.")
@State
public class RacingResolvers {
  private final Subject subject = new Subject();
  private final IntSupplier site = subject.site("late");
  private final AtomicInteger asked = new AtomicInteger();
  private final AtomicInteger added = new AtomicInteger();

  public RacingResolvers() {
    subject
        .dynClass
        .metaclass()
        .methods()
        .add(
            "resolveInstanceMethod:",
            Implementation.of(call ->
                subject.dynClass.methods().add("late", Subject.answering(asked.incrementAndGet()))
                    && added.incrementAndGet() > 0));
  }

  @Actor
  public void one(III_Result result) {
    result.r1 = site.getAsInt();
  }

  @Actor
  public void other(III_Result result) {
    result.r2 = site.getAsInt();
  }

  @Arbiter
  public void afterwards(III_Result result) {
    result.r3 = added.get();
  }
}
