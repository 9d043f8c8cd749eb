package dev.msgsend.codegen.interpret;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Assumption;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.support.Flag;
import dev.msgsend.codegen.support.Position;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one specialized version of a body rests on, and its end. */
public final class Speculation implements Runnable {
  private static final int ENDS_TOLERATED = 64;

  /** Raised once an assumption has ended. The code tests it before it relies on one. */
  public final Flag invalid = new Flag();

  private final AdaptiveBody body;
  private final int loop;
  private volatile @Nullable Entry entry;

  /** A lost count is harmless. */
  private int exits;

  /**
   * Keeps the assumptions alive. One that was collected could never tell this version that it has
   * ended.
   */
  @SuppressWarnings("UnusedVariable")
  private List<Assumption> assumptions = List.of();

  /** For a version of the body, or of its loop at a position. */
  public Speculation(AdaptiveBody body, int loop) {
    this.loop = loop;
    this.body = body;
  }

  /** Called once, before the code runs. */
  public void watch(Entry compiled, Set<Assumption> reliedOn) {
    entry = compiled;
    assumptions = List.copyOf(reliedOn);
    for (Assumption each : reliedOn) {
      each.onInvalidationWeakly(this);
      if (!each.isValid()) {
        invalid.set(true);
      }
    }
  }

  /** An assumption has ended. */
  @Override
  public void run() {
    if (!invalid.isRaised()) {
      invalid.set(true);
    }
    end(body.profile().routine.header.position(), Cause.CHANGED);
  }

  /** Notes a wrong guess. An exception is too dear to take twice. */
  void exited(Cause cause) {
    cause.learn();
    // A loop is compiled before it has ever ended, so its way out is code that had not run.
    boolean mayBeTheEnd = loop != Instruction.NONE && cause.text().equals(Cause.NOT_RUN);
    if (++exits > (mayBeTheEnd ? ENDS_TOLERATED : body.tiering.exitsTolerated())
        || cause.variant() != null
        || invalid.isRaised()) {
      end(cause.guestPosition(), cause.text());
    }
  }

  private void end(Position position, String cause) {
    body.tiering.discard(requireNonNull(entry), loop, position, cause);
  }
}
