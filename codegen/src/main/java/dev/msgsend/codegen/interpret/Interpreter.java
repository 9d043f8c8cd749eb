package dev.msgsend.codegen.interpret;

import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.internal.Handles;
import org.jspecify.annotations.Nullable;

/** Runs an activation's {@link Operation}s one after another, with its callees and its handlers. */
public final class Interpreter {
  private Interpreter() {}

  /** Runs the activation to its end. */
  static @Nullable Object start(Activation frame) {
    try {
      return run(frame, GuestThread.current());
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }

  /** {@link Traces} counts on one JVM frame of this for each activation. */
  private static @Nullable Object run(Activation frame, @Nullable Object[] thread)
      throws Throwable {
    Profile profile = frame.body.profile();
    Activation outer = (Activation) thread[GuestThread.TOP];
    frame.outer = outer;
    frame.depth = outer == null ? 0 : outer.depth + 1;
    thread[GuestThread.TOP] = frame;
    try {
      while (true) {
        try {
          Operation next = profile.operations[frame.position];
          next = next != null ? next : Operation.at(frame);
          Activation callee = frame.callee;
          if (callee != null) {
            frame.callee = null;
            Object answer = run(callee, thread);
            next.finishCall(frame, callee.instead != null ? callee.instead : answer);
            continue;
          }
          profile.count(next.position);
          if (next.polls && profile.stops != null) {
            profile.stops.poll();
          }
          Object answer = next.run(frame);
          if (answer != frame) {
            return answer;
          }
        } catch (Throwable e) {
          // The stack may be nearly full, so note where the exception came from before calling
          // anything.
          if (thread[GuestThread.THROWN] != e) {
            thread[GuestThread.THROWN] = e;
            thread[GuestThread.THROWER] = frame;
          }
          Throwable thrown = e;
          int handler = Instruction.NONE;
          try {
            handler = frame.inCompiledLoop ? handler : profile.routine.at(frame.position).handler;
            thrown = Traces.caught(e);
            Watcher watcher = frame.body.backend.watcher();
            thrown = watcher == null ? thrown : watcher.caught(frame, thrown, handler);
          } catch (StackOverflowError tooDeep) {
            // An outer activation will trace it. One that has a handler has reserved room for that.
          }
          if (!(thrown instanceof StackOverflowError)) {
            thread[GuestThread.THROWN] = null;
            thread[GuestThread.THROWER] = null;
          }
          if (handler == Instruction.NONE) {
            throw thrown;
          }
          frame.handle(thrown, handler);
        }
      }
    } finally {
      thread[GuestThread.TOP] = frame.outer;
    }
  }
}
