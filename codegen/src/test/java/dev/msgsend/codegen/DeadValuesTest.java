package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.msgsend.Closure;
import dev.msgsend.Signature;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What a body can no longer reach is collected, also while it runs or is suspended. */
@InEveryTier
class DeadValuesTest extends Fixture {
  /** Makes objects for a guest, and checks that they have gone. */
  public static final class Watcher {
    private final List<Reference<?>> made = new ArrayList<>();

    public Object[] make() {
      Object[] node = new Object[1];
      made.add(new WeakReference<>(node));
      return node;
    }

    /** Checks in one round of a loop, with no branch that would take it out of compiled code. */
    public void checkAt(int round, int chosen) {
      if (round == chosen) {
        check(COMPILED_TURN + 1);
      }
    }

    /** Checks all but the latest few. */
    public void check(int living) {
      System.gc();
      assertThat(made.subList(0, made.size() - living).stream()
              .filter(each -> !each.refersTo(null))
              .count())
          .as("objects held")
          .isZero();
    }
  }

  /** Until the JIT has compiled a loop, the JVM holds the values with which its turn began. */
  private static final int COMPILED_TURN = 16;

  private final Watcher watcher = new Watcher();

  DeadValuesTest(Tier tier) {
    super(tier);
  }

  private Value make(Body b) {
    return b.constant(watcher).call("make");
  }

  private Value check(Body b, int living) {
    return b.constant(watcher).call("check", b.constant(living));
  }

  /** Appends to the node and moves on, again and again, and looks for garbage on the way. */
  private void walkQueue(Body b, Variable node) {
    Variable i = b.variable("i", int.class, b.constant(0));
    b.whileLoop(test -> i.get().lessThan(b.constant(200)), (round, loop) -> {
      Value next = make(round);
      node.get().setElement(b.constant(0), next);
      node.set(next);
      i.set(i.get().plus(b.constant(1)));
      round.constant(watcher).call("checkAt", i.get(), b.constant(150));
    });
  }

  @Test
  void aLoopOverAQueueDoesNotHoldItsHead() {
    Closure walk = compiler.function("walk", Signature.objects(0), b -> {
      Variable node = b.variable("node", Object[].class, make(b));
      walkQueue(b, node);
      b.answer(node.get());
    });

    assertThat(walk.call()).isNotNull();
  }

  @Test
  void valuesDieOnTheBranchThatDoesNotUseThemAndInAHandler() {
    // The JVM holds the dead variables of its own frames until the JIT has compiled them.
    assumeTrue(runtime.options().compileThreshold() == Integer.MAX_VALUE);
    Closure f = compiler.function("f", Signature.of(void.class, boolean.class), b -> {
      Value unusedOnOnePath = make(b);
      b.when(b.argument(0), then -> note(then, unusedOnOnePath));
      b.tryCatch(
          attempt -> {
            Value abandoned = make(attempt);
            attempt.callStatic(Integer.class, "parseInt", b.constant("no number"));
            return note(attempt, abandoned);
          },
          NumberFormatException.class,
          (handler, e) -> check(handler, 0));
    });

    f.call(false);
  }

  @Test
  void aSuspendedGeneratorHoldsOnlyWhatItWillUse() {
    Generator generator = (Generator) evaluate(b -> b.generator("g", g -> {
      Value buffer = make(g);
      g.yieldValue(make(g));
      g.yieldValue(buffer.length());
      g.yieldValue(g.nil());
    }));
    assertThat(generator.hasNext()).isTrue();
    generator.next();
    generator.next();

    watcher.check(0);
    assertThat(generator.hasNext()).isTrue();
  }

  @Test
  void aGeneratorThatIsOverHoldsNoArgumentOrVariable() {
    Closure maker = compiler.function(
        "maker",
        Signature.objects(1),
        b -> b.answer(b.generator("g", g -> {
          Value buffer = make(g);
          g.yieldValue(g.nil());
          g.yieldValue(buffer.identicalTo(b.argument(0)));
        })));
    List<Consumer<Generator>> endings = List.of(
        unstarted -> unstarted.close(),
        drained -> drained.forEach(value -> {}),
        closed -> {
          closed.next();
          closed.close();
        },
        failed -> {
          failed.next();
          assertThatThrownBy(() -> failed.raise(new IllegalStateException()))
              .isInstanceOf(IllegalStateException.class);
        });
    List<Generator> over = new ArrayList<>();
    for (Consumer<Generator> ending : endings) {
      over.add((Generator) maker.call((Object) watcher.make()));
      ending.accept(over.get(over.size() - 1));
    }

    watcher.check(0);
    assertThat(over).allMatch(generator -> !generator.hasNext());
  }

  @Test
  void aCallThatLeavesSpecializedCodeDoesNotHoldWhatItSaved() {
    Closure walk = compiler.function("walk", Signature.of(Object.class, int.class), b -> {
      Variable node = b.variable("node", Object[].class, make(b));
      b.when(b.argument(0).greaterThan(b.constant(0)), rare -> walkQueue(rare, node));
      b.answer(node.get());
    });
    repeat(() -> walk.call(0));

    assertThat(walk.call(1)).isNotNull();
  }
}
