package dev.msgsend.codegen.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.codegen.BodyReport;
import dev.msgsend.codegen.Tier;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@link Search} tells how to try more programs, or others. */
class RandomProgramsTest {
  private static final String FORCED = "an exit that a test forced";

  /** A guard on a path that no call takes forces no exit, so one miss does not mean the last. */
  private static final int MAX_MISSES = 12;

  @ParameterizedTest
  @EnumSource(names = {"EAGER", "SPLIT", "INTERPRETED", "COMPILED"})
  void codeThatGuessesNothingAgreesWithTheEvaluator(Tier tier) {
    Search.run(tier.name(), 80, (seed, programs) -> check(Setup.of(tier), programs));
  }

  @ParameterizedTest
  @EnumSource(names = {"HASTY", "SPECIALIZED", "BOXED"})
  void specializedCodeAgreesWithTheEvaluator(Tier tier) {
    Coverage coverage = new Coverage();
    Search.run(tier.name(), 80, (seed, programs) -> coverage.add(check(Setup.of(tier), programs)));

    coverage.assertReached("Base run: \\w+, [1-9]", 90);
    coverage.assertReached("inlined \\[[^]]*Base", 45);
    coverage.assertReached("inlined \\[[^]]*closure in", 20);
    // A report lists only the exits that cost a version, and the first end of a compiled loop costs
    // none.
    coverage.assertReached("exit at .*: code that had not run", 2);
    coverage.assertReached("exit at .*: a receiver of another class", 40);
    coverage.assertReached("exit at .*: a value of another kind", 2);
    // The interpreter runs variants too, and so learns of most declines before any code is made.
    coverage.assertReached("exit at .*: the variant \\w+ declined", 5);
    coverage.assertReached("exit at .*: a method, a class or a global changed", 3);
  }

  @Test
  void anyMixtureOfOptionsAgreesWithTheEvaluator() {
    Search.run(
        "mixed", 100, (seed, programs) -> check(Setup.random(Search.random(~seed)), programs));
  }

  @Test
  void anExitAtEachGuardInTurnChangesNothing() {
    List<Integer> taken = new ArrayList<>();
    Search.run("exits", 8, (seed, programs) -> {
      Setup setup = Setup.of(seed % 4 == 0 ? Tier.BOXED : Tier.SPECIALIZED);
      for (int guard = 0, misses = 0; misses < MAX_MISSES; guard++) {
        World world = Trial.run(setup.withExitAt(guard), programs);
        if (BodyReport.of(world.runtime).toString().contains(FORCED)) {
          taken.add(guard);
          misses = 0;
        } else {
          misses++;
        }
      }
    });
    assertThat(taken).hasSizeGreaterThan(30);
  }

  /** Programs that ask for their guest frames must also find those that eager code finds. */
  private static World check(Setup setup, List<Program> programs) {
    World world = Trial.run(setup, programs);
    if (!world.frames.isEmpty()) {
      assertThat(world.frames).isEqualTo(Trial.run(Setup.of(Tier.EAGER), programs).frames);
    }
    return world;
  }
}
