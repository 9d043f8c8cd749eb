package dev.msgsend.codegen.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.Closure;
import dev.msgsend.Signature;
import dev.msgsend.codegen.Body;
import dev.msgsend.codegen.Value;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Watches what a program's answers do not show. The {@link Translator} writes these probes only
 * into a world that has an audit, since each is an effect that the specializer must respect.
 */
final class Audit {
  private static final int HOMES = 64;

  /** How many attempts have been entered and not cleaned up. */
  private final int[] open = new int[1];

  /** The latest closures that tell whether the home of a method is live. */
  private final Object[] homes = new Object[HOMES];

  private final int[] homeCount = new int[1];

  /** The tokens that the program has used for the last time. */
  private final List<Reference<?>> released = new ArrayList<>();

  /** After how many more tokens to look for garbage. */
  int tokensUntilCheck = -1;

  Runnable onToken = () -> {};
  int checks;

  /** How many released tokens that found. A program would catch a failed assertion. */
  long held;

  // These probes make no call, which a stop or the end of the stack could prevent.

  void enterAttempt(Body b) {
    add(b, open, 1);
  }

  void enterCleanup(Body b) {
    add(b, open, -1);
  }

  void enterMethod(Body b) {
    Value index = b.constant(homeCount).element(b.constant(0)).and(b.constant(HOMES - 1));
    b.constant(homes)
        .setElement(
            index, b.closure(Signature.objects(0), c -> c.answer(c.home().isLive())));
    add(b, homeCount, 1);
  }

  private static void add(Body b, int[] counter, int step) {
    Value array = b.constant(counter);
    array.setElement(b.constant(0), array.element(b.constant(0)).plus(b.constant(step)));
  }

  /** Writes code, across which a new object is held in a register. */
  Value holdingAToken(Body b, Supplier<Value> code) {
    Value token = b.constant(this).call("token");
    Value result = code.get();
    b.constant(this).call("release", token);
    return result;
  }

  /** Call it on the program's thread, once the program has ended in any way. */
  void assertUnwound() {
    assertThat(open[0]).as("clean-ups skipped").isZero();
    for (int i = 0; i < HOMES; i++) {
      assertThat(homes[i] == null ? false : ((Closure) homes[i]).call())
          .as("a home is live")
          .isEqualTo(false);
      homes[i] = null;
    }
  }

  void lookForGarbage() {
    if (!released.isEmpty()) {
      System.gc();
      checks++;
      held += released.stream().filter(token -> !token.refersTo(null)).count();
    }
  }

  // What translated programs call.

  Object token() {
    onToken.run();
    if (!released.isEmpty() && tokensUntilCheck-- == 0) {
      lookForGarbage();
    }
    return new Object();
  }

  void release(Object token) {
    released.add(new WeakReference<>(token));
  }
}
