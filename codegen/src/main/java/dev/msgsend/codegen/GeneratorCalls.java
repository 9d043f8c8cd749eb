package dev.msgsend.codegen;

import dev.msgsend.codegen.record.JavaCalls;
import dev.msgsend.codegen.record.Local;
import dev.msgsend.codegen.record.Recorder;
import dev.msgsend.codegen.record.Sites;
import dev.msgsend.codegen.support.Resumption.Step;
import java.util.List;
import java.util.function.Consumer;

/**
 * Records {@code hasNext} and {@code next} of a {@link Generator} so that the guest calls the
 * generator's code itself. Each loop then has its own cache for that call, and can inline it.
 */
final class GeneratorCalls {
  private GeneratorCalls() {}

  static boolean takes(Class<?> receiver, String method, int arguments) {
    return receiver == Generator.class
        && arguments == 0
        && ("hasNext".equals(method) || "next".equals(method));
  }

  static Local call(Recorder recorder, Local generator, String method) {
    Scopes scopes = new Scopes(recorder);
    Consumer<Body> fetch = unused -> scopes.tryFinally(
        attempt -> {
          Local answer = Sites.call(
              recorder, step(recorder, Step.BEGIN, "begin", generator), List.of(Local.nil()));
          step(recorder, Step.FETCHED, "fetched", generator, answer);
          return attempt.nil();
        },
        cleanup -> step(recorder, Step.END, "end", generator));
    scopes.when(step(recorder, Step.MUST_FETCH, "mustFetch", generator), fetch, null);
    return step(recorder, method.equals("next") ? Step.NEXT : Step.HAS_NEXT, method, generator);
  }

  private static Local step(Recorder recorder, Step step, String method, Local... operands) {
    return JavaCalls.invoke(recorder, Generator.callee(step, method), List.of(operands));
  }
}
