package dev.msgsend.codegen.random;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** Runs a group of programs beside their evaluator, with arguments that change their kind. */
final class Trial {
  /** These teach a profile small longs and one class of receiver. */
  static final List<Object> TAME = List.of(0L, 3L, 1L, 3L, 2L, 0L, 3L, 1L, -1L);

  /** These betray it. Every third goes to the other receiver. */
  static final List<Object> WILD = Arrays.asList(
      2L, Long.MAX_VALUE, 3L, 0.5, -0.0, 1L, Double.NaN, null, 2L, true, 2.5, Long.MIN_VALUE, 0L);

  private Trial() {}

  /** Fails at the first call that differs in its answer or its effects. Gives the used world. */
  static World run(Setup setup, List<Program> programs) {
    World world = new World(setup, programs, null);
    try (Evaluator evaluator = new Evaluator(programs)) {
      for (int call = 0; call < TAME.size() + WILD.size(); call++) {
        int wild = call - TAME.size();
        Object argument = wild < 0 ? TAME.get(call) : WILD.get(wild);
        int receiver = wild >= 0 && wild % 3 == 0 ? 1 : 0;
        String expected = outcome(() -> evaluator.run(receiver, argument), evaluator.log);
        assertThat(outcome(() -> world.run(receiver, argument), world.log) + " leaving "
                + world.stored())
            .as("call %d, with %s", call, argument)
            .isEqualTo(expected + " leaving " + evaluator.stored());
      }
    } catch (Evaluator.GaveUp tooLong) {
      // The calls so far have been checked.
    }
    return world;
  }

  /** As text, in which a long differs from a double and 0.0 from -0.0, and NaN equals itself. */
  private static String outcome(Supplier<Object> code, List<Object> log) {
    log.clear();
    try {
      return code.get() + " after " + log;
    } catch (ArithmeticException | IllegalStateException e) {
      return e.getClass().getSimpleName() + " after " + log;
    }
  }
}
