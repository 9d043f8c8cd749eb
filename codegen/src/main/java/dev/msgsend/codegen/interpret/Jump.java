package dev.msgsend.codegen.interpret;

import dev.msgsend.codegen.ir.Op;
import org.jspecify.annotations.Nullable;

/** A jump, a branch or a switch. One that goes back starts another round of a loop. */
final class Jump extends Operation {
  /** The loop that each target starts; null if none starts one. */
  private @Nullable Region @Nullable [] loops;

  private final Op.@Nullable Switch select;
  private final int firstTarget;
  private final int lastTarget;

  Jump(AdaptiveBody body, Profile profile, int position) {
    super(profile, position);
    select = instruction.op instanceof Op.Switch known ? known : null;
    int targets = instruction.targetCount();
    firstTarget = instruction.target(0);
    lastTarget = instruction.target(targets - 1);
    for (int i = 0; i < targets; i++) {
      if (instruction.target(i) <= position) {
        loops = loops != null ? loops : new Region[targets];
        loops[i] = body.tiering.loopAt(instruction.target(i));
      }
    }
  }

  @Override
  @SuppressWarnings("NullAway") // The recorder has checked the operand's type.
  @Nullable
  Object run(Activation frame) {
    Object key = first(frame);
    clearDead(frame);
    int way;
    if (select != null) {
      way = select.targetOf((Integer) key);
      frame.position = instruction.target(way);
    } else {
      way = count == 0 || (Boolean) key ? 0 : 1;
      frame.position = way == 0 ? firstTarget : lastTarget;
    }
    Region loop = loops == null ? null : loops[way];
    return loop == null ? frame : frame.body.tiering.round(loop, frame);
  }
}
