package dev.msgsend.codegen;

import dev.msgsend.RuntimeOptions;
import dev.msgsend.codegen.pass.CodeSize;

/** The ways to run a body, in all of which it must behave alike. */
public enum Tier {
  EAGER(RuntimeOptions.defaults()),
  /** Cut into parts of two or three operations. */
  SPLIT(RuntimeOptions.defaults()),
  INTERPRETED(adaptive(Integer.MAX_VALUE)),
  /** Leaves the interpreter early, often in mid-loop, for code that assumes nothing. */
  COMPILED(adaptive(2).withRecompileBudget(0)),
  /** Specialized from a profile that has seen next to nothing, so it soon has to exit. */
  HASTY(adaptive(1).withNumberIdentity(false)),
  SPECIALIZED(adaptive(6).withNumberIdentity(false)),
  /** Specialized, for a language whose numbers must stay in their boxes. */
  BOXED(adaptive(4));

  @SuppressWarnings("ImmutableEnumChecker") // Options never change once they have been handed out.
  public final RuntimeOptions options;

  Tier(RuntimeOptions options) {
    this.options = options;
  }

  private static RuntimeOptions adaptive(int threshold) {
    return RuntimeOptions.defaults()
        .withAdaptiveCompilation(true)
        .withCompileThreshold(threshold)
        .withCompileExecutor(Runnable::run);
  }

  /** The size past which a body is split. */
  public int maxMethodBytes() {
    return this == SPLIT ? 80 : CodeSize.MAX_COMPILED;
  }
}
