package dev.msgsend.stress;

import java.util.function.IntSupplier;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;

/** A site that links while its method is replaced must not keep the old one. */
@JCStressTest
@Outcome(
    id = {"1, 3, 3", "3, 3, 3"},
    expect = Expect.ACCEPTABLE,
    desc = "Only the racing send may see the old method.")
@State
public class SwizzleAgainstLink {
  private final Subject subject = new Subject();
  private final IntSupplier site = subject.site("first");

  @Actor
  public void link(III_Result result) {
    result.r1 = site.getAsInt();
  }

  @Actor
  public void swizzle(III_Result result) {
    subject.method("first").setImplementation(Subject.answering(3));
    result.r2 = site.getAsInt();
  }

  @Arbiter
  public void afterwards(III_Result result) {
    result.r3 = site.getAsInt();
  }
}
