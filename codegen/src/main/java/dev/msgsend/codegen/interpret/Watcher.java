package dev.msgsend.codegen.interpret;

import dev.msgsend.Home;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.support.Unwinding;
import org.jspecify.annotations.Nullable;

/**
 * What the tools of one runtime hear. While there is a watcher, nothing is compiled, and each
 * {@link Operation} is wrapped in one that reports. So with none, the interpreter tests nothing.
 */
public abstract class Watcher {
  private final class Reporting extends Operation {
    private final Operation plain;

    Reporting(Operation plain) {
      super(plain.profile, plain.position);
      this.plain = plain;
    }

    @Override
    @Nullable
    Object run(Activation frame) throws Throwable {
      boolean isNew =
          position == 0 && frame.rounds == 0 && !frame.wasCompiled && !isWatching(frame);
      Watch watch = watch(frame, false);
      if (isNew) {
        watch.start();
        called(watch);
      }
      if (watch.reachesLine()) {
        reachedLine(watch);
      }
      if (instruction.polls && profile.stops != null) {
        profile.stops.poll(); // A listener may have waited for long.
      }
      Object answer = plain.run(frame);
      if (answer != frame) {
        watch.hasEnded = true;
        returned(watch, answer);
      }
      return answer;
    }

    @Override
    Activation finishCall(Activation frame, @Nullable Object answer) {
      return plain.finishCall(frame, answer);
    }
  }

  /** Hears of a new body. */
  public abstract void declared(AdaptiveBody body);

  protected abstract void called(Watch watch);

  protected abstract void reachedLine(Watch watch);

  protected abstract void threw(Watch watch, Throwable exception);

  protected abstract void returned(Watch watch, @Nullable Object answer);

  protected abstract void unwound(Watch watch, Throwable cause);

  /** The operation in a form that reports, and that leaves dead variables their values. */
  final Operation wrap(Operation plain) {
    plain.keepDead();
    return new Reporting(plain);
  }

  /** The watch of an activation, which may be in the middle of an instruction. */
  public final Watch watch(Activation frame, boolean isRunning) {
    Watch known = frame.watch;
    if (known == null || known.watcher != this) {
      known = new Watch(this, frame, isRunning);
      frame.watch = known;
    }
    return known;
  }

  private boolean isWatching(Activation frame) {
    return frame.watch != null && frame.watch.watcher == this;
  }

  /** Reports what has been thrown into an activation, and gives what to go on with. */
  final Throwable caught(Activation frame, Throwable thrown, int handler) {
    if (frame.inCompiledLoop) {
      return thrown;
    }
    Watch watch = watch(frame, true);
    try {
      if (!(thrown instanceof Home.Return || thrown instanceof Unwinding.Uncatchable)) {
        threw(watch, thrown);
      }
      if (handler == Instruction.NONE && !watch.hasEnded) {
        unwound(watch, thrown);
      }
      return thrown;
    } catch (RuntimeException fromListener) {
      return thrown instanceof Unwinding.Uncatchable ? thrown : fromListener;
    }
  }
}
