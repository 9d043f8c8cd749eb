package dev.msgsend.stress;

import dev.msgsend.Implementation;
import java.util.function.IntSupplier;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/**
 * {@code initialize} runs once, and its own send caches nothing that would let the other thread
 * past it.
 */
@JCStressTest
@Outcome(id = "1, 1", expect = Expect.ACCEPTABLE, desc = "Both see one finished initialization.")
@State
public class InitializeFromTwoThreads {
  private final Subject subject = new Subject();
  private final IntSupplier site = subject.site("finished");
  private int finished;

  public InitializeFromTwoThreads() {
    subject.dynClass.methods().add("finished", Implementation.of(call -> finished));
    subject.dynClass.metaclass().methods().add("initialize", Implementation.of(call -> {
      finished = site.getAsInt() + 1;
      return null;
    }));
  }

  @Actor
  public void one(II_Result result) {
    result.r1 = site.getAsInt();
  }

  @Actor
  public void other(II_Result result) {
    result.r2 = site.getAsInt();
  }
}
