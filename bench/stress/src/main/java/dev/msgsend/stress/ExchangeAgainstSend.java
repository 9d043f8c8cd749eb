package dev.msgsend.stress;

import java.util.function.IntSupplier;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;

/** Having seen one half of an exchange, a thread cannot see the other half undone. */
@JCStressTest
@Outcome(
    id = {"1, 2, 1", "1, 2, 2", "1, 1, 2", "2, 1, 2"},
    expect = Expect.ACCEPTABLE,
    desc = "The exchange falls between two sends.")
@State
public class ExchangeAgainstSend {
  private final Subject subject = new Subject();
  private final IntSupplier first = subject.warmSite("first");
  private final IntSupplier second = subject.warmSite("second");

  @Actor
  public void send(III_Result result) {
    result.r1 = first.getAsInt();
    result.r2 = second.getAsInt();
    result.r3 = first.getAsInt();
  }

  @Actor
  public void exchange() {
    subject.method("first").exchangeImplementations(subject.method("second"));
  }
}
