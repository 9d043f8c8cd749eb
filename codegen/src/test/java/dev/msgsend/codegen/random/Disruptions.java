package dev.msgsend.codegen.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.DynRuntime;
import dev.msgsend.codegen.GuestListener;
import dev.msgsend.codegen.LiveFrame;
import dev.msgsend.codegen.StopScope;
import dev.msgsend.codegen.ToolHook;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs programs under an {@link Audit} while the stack ends, a stop comes, or the heap is swept.
 */
final class Disruptions {
  /** The frames of {@link #descend} between one try and the next. */
  private static final int STRIDE = 23;

  private final World world;
  private final Audit audit = new Audit();
  private int reached;
  int variablesRead;

  /** Programs that call a stored closure may never end, so those calls are left out. */
  Disruptions(Setup setup, List<Program> programs) {
    List<Program> finite = programs.stream()
        .map(p -> p.without(Set.of(Program.Kind.CALL_KEPT, Program.Kind.CALL_HELD)))
        .toList();
    world = new World(setup, finite, audit);
  }

  private void warmUp() {
    Trial.TAME.forEach(this::outcome);
  }

  private String outcome(Object argument) {
    try {
      return "answered " + world.run(0, argument);
    } catch (ArithmeticException | IllegalStateException | StopScope.Stopped e) {
      return e.getClass().getSimpleName();
    }
  }

  /**
   * Stops one call after another while it makes a token. Gives what each then did, which must be
   * the same in every tier.
   */
  List<String> stops() {
    warmUp();
    List<String> outcomes = new ArrayList<>();
    for (int call = 0; call < Trial.WILD.size(); call++) {
      world.log.clear();
      String outcome;
      try (StopScope scope = StopScope.open(world.runtime)) {
        AtomicInteger tokens = new AtomicInteger(1 + call % 5);
        audit.onToken = () -> {
          if (tokens.decrementAndGet() == 0) {
            scope.stop();
          }
        };
        outcome = outcome(Trial.WILD.get(call));
        assertThat(scope.isStopped() && outcome.startsWith("answered"))
            .as("a stop was cancelled")
            .isFalse();
      }
      audit.assertUnwound();
      outcomes.add(outcome + " after " + world.log + " leaving " + world.stored());
    }
    return outcomes;
  }

  /**
   * Attaches a tool in the middle of a call, which reads every variable that it can from then on.
   * Gives what the calls did, which the tool must not change.
   */
  List<String> watched(boolean attaches) {
    List<String> outcomes = new ArrayList<>();
    for (int call = 0; call < Trial.WILD.size(); call += 4) {
      warmUp();
      List<ToolHook> hooks = new ArrayList<>();
      AtomicInteger tokens = new AtomicInteger(1 + call % 5);
      audit.onToken = () -> {
        if (tokens.decrementAndGet() == 0 && attaches) {
          hooks.add(ToolHook.attach(world.runtime, new GuestListener() {
            @Override
            public void onReturn(LiveFrame frame, Object answer) {
              for (LiveFrame each : frame.stack()) {
                variablesRead += (int) each.variables().stream()
                    .map(each::get)
                    .filter(value -> value != DynRuntime.ABSENT)
                    .count();
              }
            }
          }));
        }
      };
      world.log.clear();
      outcomes.add(
          outcome(Trial.WILD.get(call)) + " after " + world.log + " leaving " + world.stored());
      while (tokens.get() > 0) {
        audit.onToken.run(); // The call made too few, so the tool comes between two calls.
      }
      outcomes.add(
          outcome(Trial.WILD.get(call)) + " after " + world.log + " leaving " + world.stored());
      hooks.forEach(ToolHook::close);
      audit.onToken = () -> {};
      audit.assertUnwound();
    }
    return outcomes;
  }

  /**
   * Looks for garbage once so many more tokens have been made, or else after the calls, when
   * generators may still be suspended. Tells whether there was any to find.
   */
  boolean collects(int tokens) {
    warmUp();
    audit.tokensUntilCheck = tokens;
    Trial.WILD.forEach(this::outcome);
    if (audit.checks == 0) {
      audit.lookForGarbage();
    }
    assertThat(audit.held).as("dead values that are held").isZero();
    return audit.checks > 0;
  }

  /**
   * Calls warm code with an argument that betrays it, ever further from the end of the stack, until
   * it has room. Gives how many calls overflowed.
   */
  int overflows(Object argument) {
    warmUp();
    FutureTask<Integer> deep = new FutureTask<>(() -> {
      int overflows = 0;
      for (int frames = depth(); frames > 0 && !descend(frames, argument); frames -= STRIDE) {
        audit.assertUnwound();
        overflows++;
      }
      audit.assertUnwound();
      return overflows;
    });
    new Thread(null, deep, "deep", 256 << 10).start();
    try {
      return deep.get();
    } catch (InterruptedException | ExecutionException e) {
      throw new AssertionError(e);
    }
  }

  private int depth() {
    reached = 0;
    var unused = descend(Integer.MAX_VALUE, null);
    return reached;
  }

  private boolean descend(int frames, Object argument) {
    try {
      reached++;
      return frames > 0 ? descend(frames - 1, argument) : outcome(argument) != null;
    } catch (StackOverflowError | InternalError | BootstrapMethodError e) {
      // The JDK wraps an overflow that strikes while it spins a class.
      return false;
    }
  }
}
