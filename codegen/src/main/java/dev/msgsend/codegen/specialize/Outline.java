package dev.msgsend.codegen.specialize;

import dev.msgsend.codegen.interpret.Profile;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.ir.Site;
import dev.msgsend.codegen.pass.Liveness;
import java.util.BitSet;

/** What the walk needs to know about the form of a routine. */
final class Outline {
  final Liveness liveness;

  /** For the start of a loop the position of its last jump back, and otherwise -1. */
  final int[] loopEnds;

  /**
   * A measure of how much code inlining it makes. Only instructions that have run count, and a site
   * counts triple unless it reads or writes by name.
   */
  final int size;

  /** How often its busiest instruction has run, and at least 1. */
  final int mostRuns;

  /** The registers before the first instruction. */
  final Registers blank;

  private final Routine routine;

  Outline(Profile profile) {
    this.routine = profile.routine;
    this.liveness = profile.liveness();
    this.loopEnds = profile.loopEnds();
    int weight = 0;
    int most = 1;
    for (int position = 0; position < routine.size(); position++) {
      Instruction each = routine.at(position);

      most = Math.max(most, profile.counts[position]);
      boolean free =
          each.code == Opcode.MOVE || each.code == Opcode.JUMP || each.code == Opcode.RETURN;
      weight += profile.counts[position] == 0 || free ? 0 : isCall(each) ? 3 : 1;
    }
    this.size = weight;
    this.mostRuns = most;
    Known[] zeros = new Known[routine.registers()];
    for (int register = 0; register < zeros.length; register++) {
      zeros[register] = Known.constant(routine.type(register), profile.blank[register]);
    }
    this.blank = Registers.of(zeros);
  }

  private static boolean isCall(Instruction each) {
    return each.op instanceof Site site
        && site.kind() != Site.Kind.GET_FIELD
        && site.kind() != Site.Kind.SET_FIELD
        && site.kind() != Site.Kind.GET_GLOBAL;
  }

  /** The registers that are needed after the instruction, whether it ends normally or throws. */
  int[] liveAfter(int position) {
    Instruction each = routine.at(position);
    BitSet live = new BitSet();
    for (int register : liveness.before(position + 1)) {
      live.set(register, register != each.result);
    }
    for (int register :
        each.handler == Instruction.NONE ? new int[0] : liveness.before(each.handler)) {
      live.set(register);
    }
    int[] registers = new int[live.cardinality()];
    for (int i = 0, register = -1; i < registers.length; i++) {
      register = live.nextSetBit(register + 1);
      registers[i] = register;
    }
    return registers;
  }

  BitSet writtenInLoop(int start) {
    BitSet written = new BitSet();
    for (int position = start; position <= loopEnds[start]; position++) {
      if (routine.at(position).result != Instruction.NONE) {
        written.set(routine.at(position).result);
      }
    }
    return written;
  }
}
