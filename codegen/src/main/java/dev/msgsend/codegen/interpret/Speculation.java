package dev.msgsend.codegen.interpret;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Assumption;
import dev.msgsend.codegen.support.Flag;
import dev.msgsend.codegen.support.Position;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one specialized version of a body rests on, and its end. */
public final class Speculation implements Runnable {
  /** Raised once an assumption has ended. The code tests it before it relies on one. */
  public final Flag invalid = new Flag();

  private final AdaptiveBody body;
  private volatile @Nullable Entry entry;

  /**
   * Keeps the assumptions alive. One that was collected could never tell this version that it has
   * ended.
   */
  @SuppressWarnings("UnusedVariable")
  private List<Assumption> assumptions = List.of();

  /** For a version of the body. */
  public Speculation(AdaptiveBody body) {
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

  void end(Position position, String cause) {
    body.tiering.discard(requireNonNull(entry), position, cause);
  }
}
