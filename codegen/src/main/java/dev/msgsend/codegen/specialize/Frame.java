package dev.msgsend.codegen.specialize;

import static java.util.Objects.requireNonNull;

import dev.msgsend.codegen.interpret.AdaptiveBody;
import dev.msgsend.codegen.interpret.Profile;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.support.Position;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One body that the walk is in: the one being compiled, or one that is inlined in it. */
final class Frame {
  /**
   * The call that a frame is inlined at.
   *
   * @param registers the caller's
   * @param live those that it needs afterwards
   * @param instead what the call gives in place of the callee's answer, if anything
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Call(
      Frame frame,
      int position,
      Registers registers,
      int[] live,
      @Nullable Known instead) {}

  final AdaptiveBody body;
  final Profile profile;
  final Routine routine;
  final Outline outline;
  final Lessons lessons;
  final @Nullable Call call;

  /** Where the walk enters it. */
  final int start;

  /** The paths that wait at each position. */
  final TreeMap<Integer, Junction> waiting = new TreeMap<>();

  /** The loops that have been started. */
  final Map<Integer, Loop> loops = new HashMap<>();

  /** The paths that have returned from an inlined frame. */
  final Junction returns = new Junction();

  /** The number in the specialized routine of each of the guest's lines. */
  final Map<Integer, Integer> lines = new HashMap<>();

  /** The virtual generator that it began to step last. */
  @Nullable
  Known stepped;

  /** The frequency of the busiest loop in it, or in what is inlined in it. */
  double busiestLoop;

  /** How often it is entered for each run of the outermost body's busiest instruction. */
  private final double frequency;

  Frame(
      AdaptiveBody body,
      Outline outline,
      Lessons lessons,
      @Nullable Call call,
      int start,
      double frequency) {
    this.body = body;
    this.profile = body.profile();
    this.routine = profile.routine;
    this.outline = outline;
    this.lessons = lessons;
    this.call = call;
    this.start = start;
    this.frequency = frequency;
  }

  Junction junction(int position) {
    waiting.putIfAbsent(position, new Junction());
    return requireNonNull(waiting.get(position));
  }

  /** How often an instruction runs for each run of the outermost body's busiest instruction. */
  double frequency(int position) {
    return frequency * profile.counts[position] / Math.max(1, profile.counts[start]);
  }

  Position guestPosition(int position) {
    return routine
        .header
        .position()
        .at(
            routine.at(position).line,
            call == null ? null : call.frame.guestPosition(call.position));
  }
}
