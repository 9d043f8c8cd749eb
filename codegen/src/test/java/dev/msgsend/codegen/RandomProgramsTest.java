package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RandomProgramsTest extends Fixture {
  RandomProgramsTest() {
    DynClass integer = declare("Integer")
        .method(
            "minus:",
            Signature.of(long.class, long.class),
            body -> body.answer(body.self().cast(long.class).minus(body.argument(0))))
        .register();
    runtime.bindType(long.class, integer);
  }

  @Property(tries = 3000, seed = "20261225")
  void compiledCodeAgreesWithTheEvaluator(
      @ForAll long seed, @ForAll @IntRange(min = 2, max = 80) int size) {
    Program program = Program.random(new Random(seed), size);
    DynObject object = root.newInstance();
    root.methods()
        .replace(
            "run:",
            compiler.method(
                "run:",
                Signature.of(long.class, long.class),
                body -> ProgramCompiler.compile(this, body, program)));

    for (long argument : new long[] {0, 3, -1}) {
      List<Object> expectedLog = new ArrayList<>();
      Object expected = outcome(() -> ProgramEvaluator.run(program, argument, expectedLog));
      log.clear();
      assertThat(outcome(() -> object.send("run:", argument)))
          .as("%s", program)
          .isEqualTo(expected);
      assertThat(log).as("%s", program).isEqualTo(expectedLog);
    }
  }

  private static Object outcome(Supplier<Object> code) {
    try {
      return code.get();
    } catch (ArithmeticException e) {
      return "thrown";
    }
  }
}
