package dev.msgsend.codegen.interpret;

import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.support.Values;
import dev.msgsend.internal.Handles;
import org.jspecify.annotations.Nullable;

/**
 * Follows a routine's jumps and handlers. {@link Operations} does the rest.
 *
 * <p>The interpreter is hot only while a program warms up, which is when the guest's code needs the
 * JIT. So its busiest methods are too long for HotSpot to inline, and each is compiled once.
 */
public final class Interpreter {
  private Interpreter() {}

  /** Runs the activation to its end. {@link Traces} counts on one JVM frame of this for each. */
  public static @Nullable Object run(Activation frame) {
    Profile profile = frame.body.profile();
    int[][] dead = profile.dead();
    @Nullable Object[] thread = GuestThread.current();
    frame.outer = (Activation) thread[GuestThread.TOP];
    thread[GuestThread.TOP] = frame;
    try {
      while (true) {
        try {
          Object answer = step(frame, profile, dead[frame.position]);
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
          Values.clear(frame.registers, dead[frame.position]);
          frame.thrown = thrown;
          frame.position = handler;
        }
      }
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    } finally {
      thread[GuestThread.TOP] = frame.outer;
    }
  }

  /**
   * Runs one instruction. Gives the body's answer, or the activation if there is more to run.
   *
   * @param dead the registers that nothing reads after it, which a call must not keep alive
   */
  private static @Nullable Object step(Activation frame, Profile profile, int[] dead)
      throws Throwable {
    Routine routine = profile.routine;
    int position = frame.position;
    Instruction each = routine.at(position);
    Activation callee = frame.callee;
    Object result;
    if (callee != null) {
      frame.callee = null;
      result = run(callee);
      result =
          SiteCache.resultAt(profile, position, callee.instead != null ? callee.instead : result);
    } else {
      profile.counts[position] += profile.counts[position] < Integer.MAX_VALUE ? 1 : 0;
      if (each.polls && profile.stops != null) {
        profile.stops.poll();
      }
      if (each.code == Opcode.SITE) {
        SiteCache site = SiteCache.at(frame, profile);
        result = site.run(frame, Operations.arguments(frame, profile, each, site.width(), dead));
        if (frame.callee != null) {
          return frame;
        }
        result = SiteCache.resultAt(profile, position, result);
      } else if (each.code.fallsThrough()) {
        result = Operations.run(frame, profile, each, dead);
      } else if (each.code == Opcode.RETURN) {
        result = each.operandCount() == 0 ? null : Operations.asObject(frame, profile, each, 0);
        profile.answerKinds |= Kinds.of(result);
        return result;
      } else {
        frame.position = each.target(Operations.way(frame, routine, each));
        Values.clear(frame.registers, dead);
        Entry loop = frame.position > position
            ? null
            : frame.body.tiering.onRound(frame, frame.position, position - frame.position);
        if (loop == null) {
          return frame;
        }
        result = loop.runLoop(frame);
        if (result == frame) {
          frame.body.tiering.onLoopEnd(frame);
        }
        return result;
      }
    }
    if (each.result != Instruction.NONE) {
      frame.registers[each.result] = result;
      profile.kinds[position] |= Kinds.of(result);
      if (result instanceof Throwable && frame.isCalling()) {
        Traces.made(result);
      }
    }
    frame.position++;
    return frame;
  }
}
