package dev.msgsend.stress;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.Global;
import dev.msgsend.codegen.BodyCompiler;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/**
 * The executor specializes a function that answers 1, while another thread changes what that rests
 * on. A call just after the change answers 2, and so does one after the code has been installed.
 */
@Outcome(id = "2, 2", expect = Expect.ACCEPTABLE, desc = "Both calls saw the change.")
@Outcome(expect = Expect.FORBIDDEN, desc = "The compiled code kept the old answer.")
public final class ChangeAgainstCompilation {
  private ChangeAgainstCompilation() {}

  @JCStressTest
  @JCStressMeta(ChangeAgainstCompilation.class)
  @State
  public static class OfAMethod {
    private final PendingCompilation pending = new PendingCompilation();
    private final DynClass dynClass = pending
        .runtime
        .draftClass("Subject", null)
        .method(
            "value",
            BodyCompiler.of(pending.runtime).method("value", body -> body.answer(body.constant(1))))
        .register();
    private final Closure function =
        pending.heat(body -> body.send(body.constant(dynClass.newInstance()), "value"));

    @Actor
    public void compile() {
      pending.compile();
    }

    @Actor
    public void replace(II_Result result) {
      pending.awaitSomePoint();
      dynClass.methods().replace("value", Subject.answering(2));
      result.r1 = PendingCompilation.call(function);
    }

    @Arbiter
    public void afterwards(II_Result result) {
      result.r2 = PendingCompilation.call(function);
    }
  }

  @JCStressTest
  @JCStressMeta(ChangeAgainstCompilation.class)
  @State
  public static class OfAGlobal {
    private final PendingCompilation pending = new PendingCompilation();
    private final Global global = pending.runtime.global("value");
    private final Closure function;

    public OfAGlobal() {
      global.set(1);
      function = pending.heat(body -> body.global("value"));
    }

    @Actor
    public void compile() {
      pending.compile();
    }

    @Actor
    public void write(II_Result result) {
      pending.awaitSomePoint();
      global.set(2);
      result.r1 = PendingCompilation.call(function);
    }

    @Arbiter
    public void afterwards(II_Result result) {
      result.r2 = PendingCompilation.call(function);
    }
  }
}
