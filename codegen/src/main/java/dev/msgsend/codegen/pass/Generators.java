package dev.msgsend.codegen.pass;

import dev.msgsend.codegen.ir.Assembler;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.support.Resumption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Turns a routine that yields into a plain closure, so that no tier needs to know of generators. A
 * yield saves the live registers and returns; the next call jumps to just after it, and restores
 * them. The closure's last three captures are the {@link HeapSlots}, and it speaks the protocol of
 * {@link Resumption}.
 */
public final class Generators {
  /** The key of the heap slot that tells which yield is pending. Registers have keys from 0 up. */
  private static final int STATE = -1;

  /** The register of the closure's one parameter: what the generator is resumed with. */
  private static final int SIGNAL = 1;

  private Generators() {}

  /** The routine without its yields. {@code slots} learns which places it needs. */
  public static Routine apply(Routine routine, HeapSlots slots) {
    Assembler out = Assembler.like(routine);
    Mark[] marks = Assembler.marksFor(routine);
    Liveness liveness = new Liveness(routine);
    int inputs = routine.header.inputs();
    int arrays = inputs - HeapSlots.ARRAYS.size();

    int[][] dead = DeadRegisters.of(routine, liveness);
    BitSet saved = new BitSet();
    List<Mark> entries = new ArrayList<>(List.of(marks[0]));
    for (int position = 0; position < routine.size(); position++) {
      if (routine.at(position).code == Opcode.YIELD) {
        entries.add(new Mark());
        for (int register : liveAcross(routine.at(position), liveness, position, inputs)) {
          saved.set(register);
        }
      }
    }
    int state = out.register(int.class);
    out.line = routine.header.position().line();
    slots.load(out, arrays, STATE, state);
    out.dispatch(state, entries);

    int yields = 0;
    for (int position = 0; position < routine.size(); position++) {
      Instruction each = routine.at(position);
      out.place(marks[position]);
      out.follow(each, marks);
      if (!each.code.startsHandler()) {
        slots.clear(out, arrays, dead[position], saved);
      }
      if (each.code == Opcode.YIELD) {
        out.handler = null;
        int[] live = liveAcross(each, liveness, position, inputs);
        for (int register : live) {
          slots.store(out, arrays, register, register);
        }
        slots.store(out, arrays, STATE, out.constant(++yields));
        out.run(Opcode.RETURN, each.operand(0));
        out.place(entries.get(yields));
        for (int register : live) {
          slots.load(out, arrays, register, register);
        }
        out.assign(each.result, Opcode.MOVE, SIGNAL);
      } else {
        Mark[] targets = new Mark[each.targetCount()];
        for (int i = 0; i < targets.length; i++) {
          targets[i] = marks[each.target(i)];
        }
        int[] operands = each.operands();
        if (each.code == Opcode.RETURN) {
          operands[0] = out.call(
              JavaCallee.quiet(Resumption.class, "finish", Object.class, Object.class),
              operands[0]);
        }
        out.add(each.op, each.result, operands, targets);
        if (each.code.startsHandler()) {
          slots.clear(out, arrays, dead[position], saved);
        }
      }
    }
    return out.build(routine.header);
  }

  /** The registers that a yield must save. Captures are left out, since every call has them. */
  private static int[] liveAcross(Instruction pause, Liveness liveness, int position, int inputs) {
    int[] live = liveness.before(position + 1);
    int count = 0;
    for (int register : live) {
      if (register >= inputs && register != pause.result) {
        live[count++] = register;
      }
    }
    return Arrays.copyOf(live, count);
  }
}
