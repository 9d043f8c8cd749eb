package dev.msgsend.codegen.interpret;

import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.support.Values;
import org.jspecify.annotations.Nullable;

/** A jump, a branch or a switch. One that goes back starts another round of a loop. */
final class Jump extends Operation {
  /** The loop that each target starts, if it starts one. */
  private final @Nullable Region[] loops;

  Jump(AdaptiveBody body, Profile profile, int position) {
    super(profile, position);
    loops = new Region[instruction.targetCount()];
    for (int i = 0; i < loops.length; i++) {
      loops[i] =
          instruction.target(i) > position ? null : body.tiering.loopAt(instruction.target(i));
    }
  }

  @Override
  @Nullable
  Object run(Activation frame) {
    int way = way(operand(frame, 0));
    Values.clear(frame.registers, dead);
    frame.position = instruction.target(way);
    Region loop = loops[way];
    return loop == null ? frame : frame.body.tiering.round(loop, frame);
  }

  @SuppressWarnings("NullAway") // The recorder has checked the operand's type.
  private int way(@Nullable Object key) {
    if (instruction.code == Opcode.BRANCH) {
      return (Boolean) key ? 0 : 1;
    }
    return instruction.op instanceof Op.Switch select ? select.targetOf((Integer) key) : 0;
  }
}
