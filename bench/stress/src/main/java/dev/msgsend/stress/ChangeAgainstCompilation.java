package dev.msgsend.stress;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.Global;
import dev.msgsend.codegen.BodyCompiler;
import java.util.concurrent.ThreadLocalRandom;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/**
 * The executor specializes a function that adds a method's answer to a global, while another thread
 * raises one of the two. A call just after the change sees it, and so does one after the code has
 * been installed. One test has both changes, since each sample takes a compilation.
 */
@JCStressTest
@Outcome(
    id = {"method, 2, 2", "global, 2, 2"},
    expect = Expect.ACCEPTABLE,
    desc = "Both calls saw the change.")
@Outcome(expect = Expect.FORBIDDEN, desc = "The compiled code kept the old answer.")
@State
public class ChangeAgainstCompilation {
  private final PendingCompilation pending = new PendingCompilation();
  private final Global global = pending.runtime.global("offset");
  private final DynClass dynClass = pending
      .runtime
      .draftClass("Subject", null)
      .method(
          "value",
          BodyCompiler.of(pending.runtime).method("value", body -> body.answer(body.constant(1))))
      .register();
  private final Closure function;

  public ChangeAgainstCompilation() {
    global.set(0);
    function = pending.heat(body -> body.send(body.constant(dynClass.newInstance()), "value")
        .cast(int.class)
        .plus(body.global("offset").cast(int.class)));
  }

  @Actor
  public void compile() {
    pending.compile();
  }

  @Actor
  public void change(LLL_Result result) {
    pending.awaitSomePoint();
    if (ThreadLocalRandom.current().nextBoolean()) {
      dynClass.methods().replace("value", Subject.answering(2));
      result.r1 = "method";
    } else {
      global.set(1);
      result.r1 = "global";
    }
    result.r2 = PendingCompilation.call(function);
  }

  @Arbiter
  public void afterwards(LLL_Result result) {
    result.r3 = PendingCompilation.call(function);
  }
}
