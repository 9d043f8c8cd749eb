package dev.msgsend.codegen.specialize;

import dev.msgsend.codegen.interpret.AdaptiveBody;
import dev.msgsend.codegen.interpret.Entry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides which calls are inlined. Inlining saves a call and some guards, and above all it can save
 * making a closure. But the JVM has to warm up each copy anew, and compiles a long method slowly.
 */
final class InliningPolicy {
  /** A body of this {@link Outline#size} is no longer than a call of it. */
  private static final int TINY = 5;

  /** About how many instructions one unit of that size becomes. */
  private static final int GROWTH = 3;

  /** How much of the {@link Budget#allowance} a busy call may use if it takes no closure. */
  private static final double PLAIN_SHARE = 0.3;

  /** See {@link #runsLong}. */
  private static final int MAX_ROUNDS = 8;

  /** A method such as do: may be inside itself so often, since each copy has another closure. */
  private static final int MAX_NESTED = 3;

  /** Any other body gets one copy inside itself, and gains from that only if it is this short. */
  private static final int MAX_RECURSIVE = 75;

  // How often a call runs for each run of the busiest instruction.
  private static final double RARE = 0.02;
  private static final double BUSY = 0.1;
  private static final double OFTEN = 0.25;
  private static final int MAX_DEPTH = 24;

  private static final String TOO_LONG = "is too long for the room in its caller";
  private static final String RECURSIVE = "is recursive";
  private static final String SELDOM = "is called too seldom for its length";

  private InliningPolicy() {}

  /**
   * Why the body is not inlined, in words that follow its name in a report; null if it is inlined.
   * {@code frequency} is 1 for the busiest instruction of the body that is being compiled.
   */
  static @Nullable String refusal(
      Walk walk, AdaptiveBody body, List<Known> inputs, double frequency) {
    if (!body.isRecorded() || body.profile().counts[0] == 0) {
      return "has no profile";
    } else if (body.tiering.isGeneral()) {
      return "runs general code";
    } else if (body.profile().routine.size() > Budget.MAX_INSTRUCTIONS) {
      return TOO_LONG;
    }
    int depth = 0;
    int recursions = walk.frame.body == body ? 1 : 0;
    for (Frame.Call call = walk.frame.call; call != null; call = call.frame().call) {
      depth++;
      recursions += call.frame().body == body ? 1 : 0;
    }
    boolean takesClosure = takesClosure(inputs);
    int budget = walk.specializer.budget.allowance();
    if (recursions > (takesClosure ? MAX_NESTED : 1)) {
      return RECURSIVE;
    } else if (budget == 0) {
      return "has a caller that is too long";
    } else if (depth >= MAX_DEPTH) {
      return "is called from too deep in inlined code";
    }
    Outline outline = walk.specializer.outline(body);
    int size = outline.size * GROWTH;
    if (walk.frame.lessons.callee(walk.position, body).runsLong
        || runsLong(inputs, body.profile().counts[0], outline.mostRuns)) {
      return "runs long loops, so the call costs little";
    } else if (outline.size <= TINY
        || (size <= budget && Fusion.makesGenerator(body.profile().routine))) {
      return null;
    } else if (takesClosure) {
      boolean isWorthwhile = frequency >= RARE || inputs.get(0).isVirtual();
      return size > budget ? TOO_LONG : isWorthwhile ? null : SELDOM;
    }
    size = Math.max(size, body.tiering.size());
    if (recursions > 0 && size > MAX_RECURSIVE) {
      return RECURSIVE;
    } else if (size > PLAIN_SHARE * budget) {
      return TOO_LONG;
    }
    return size <= PLAIN_SHARE * budget * Math.min(1, frequency / BUSY) ? null : SELDOM;
  }

  /**
   * Whether a body's loops go round so often for each call that it is better left apart. The call
   * then costs nothing in comparison, and the loop has the processor's registers to itself.
   */
  static boolean runsLong(List<Known> inputs, double calls, double rounds) {
    return rounds > MAX_ROUNDS * calls && !takesClosure(inputs);
  }

  private static boolean takesClosure(List<Known> inputs) {
    boolean any = false;
    for (Known input : inputs) {
      any |= input.code != null;
    }
    return any;
  }

  /**
   * Whether a call that is not inlined gets a site that is linked to the callee's code. That is
   * faster, but each new version of the callee then costs the caller its machine code.
   */
  static boolean links(AdaptiveBody body, double frequency) {
    return body.type.returnType().isPrimitive()
        || body.type.parameterCount() > Entry.MAX_DIRECT
        || frequency >= (body.tiering.isWarm() ? RARE : OFTEN);
  }
}
