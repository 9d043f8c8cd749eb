package dev.msgsend.codegen.pass;

import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Routine;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The registers whose values a later instruction may still read. It keeps them only for the start
 * of each block, and works out the rest when asked, so its size does not grow with positions times
 * registers. A block is a straight run of instructions that have one handler.
 */
public final class Liveness {
  /** Keeps the work of one question small. */
  private static final int MAX_BLOCK = 256;

  final Routine routine;

  /** Where each block starts, and then the end of the routine. */
  final int[] starts;

  /** For each block, those that lead to it, by an exception too. */
  final IntLists predecessors;

  private final int[] blockOf;

  /** For each block, the registers that are live at its start, in ascending order. */
  private final IntLists liveIn;

  private @Nullable RegisterSet scratch;

  public Liveness(Routine routine) {
    this.routine = routine;
    this.blockOf = new int[routine.size() + 1];
    this.starts = findBlocks();
    this.predecessors = new IntLists(starts.length);
    this.liveIn = new IntLists(starts.length);
    for (int block = 0; block < blocks(); block++) {
      Instruction last = routine.at(starts[block + 1] - 1);
      for (int i = 0; i < last.targetCount(); i++) {
        predecessors.add(blockOf[last.target(i)], block);
      }
      if (last.code.fallsThrough()) {
        predecessors.add(block + 1, block);
      }
      if (last.handler != Instruction.NONE) {
        predecessors.add(blockOf[last.handler], block);
      }
    }
    solve();
    liveIn.trim();
  }

  int blocks() {
    return starts.length - 1;
  }

  private int[] findBlocks() {
    int size = routine.size();
    boolean[] isStart = new boolean[size + 1];
    for (int position = 0; position < size; position++) {
      Instruction each = routine.at(position);
      for (int i = 0; i < each.targetCount(); i++) {
        isStart[each.target(i)] = true;
      }
      if (each.handler != Instruction.NONE) {
        isStart[each.handler] = true;
      }
      isStart[position] |=
          position % MAX_BLOCK == 0 || each.handler != routine.at(position - 1).handler;
      isStart[position + 1] |= position + 1 == size || !each.code.fallsThrough();
    }
    int[] found = new int[size + 1];
    int count = 0;
    for (int position = 0; position <= size; position++) {
      if (isStart[position]) {
        found[count++] = position;
      }
      blockOf[position] = count - 1;
    }
    return Arrays.copyOf(found, count);
  }

  /** Follows each register back from the blocks that read it first, until blocks that write it. */
  private void solve() {
    IntLists readers = new IntLists(routine.registers());
    IntLists writers = new IntLists(routine.registers());
    for (int position = 0; position < routine.size(); position++) {
      Instruction each = routine.at(position);
      int block = blockOf[position];
      for (int i = 0; i < reads(each); i++) {
        int register = each.operand(i);
        if (register >= 0
            && !writers.endsWith(register, block)
            && !readers.endsWith(register, block)) {
          readers.add(register, block);
        }
      }
      if (each.result != Instruction.NONE && !writers.endsWith(each.result, block)) {
        writers.add(each.result, block);
      }
    }
    int[] writes = new int[starts.length];
    int[] work = new int[starts.length];
    for (int register = 0; register < routine.registers(); register++) {
      int count = readers.sizes[register];
      for (int i = 0; count > 0 && i < writers.sizes[register]; i++) {
        writes[writers.lists[register][i]] = register + 1;
      }
      for (int i = 0; i < count; i++) {
        work[i] = readers.lists[register][i];
        liveIn.add(work[i], register);
      }
      while (count > 0) {
        int block = work[--count];
        for (int i = 0; i < predecessors.sizes[block]; i++) {
          int earlier = predecessors.lists[block][i];
          // An instruction that throws has not written its result.
          boolean passes = writes[earlier] != register + 1 || handlerOf(earlier) == block;
          if (passes && !liveIn.endsWith(earlier, register)) {
            liveIn.add(earlier, register);
            work[count++] = earlier;
          }
        }
      }
    }
  }

  /** The variables of an {@code END_SCOPE} are only named. */
  static int reads(Instruction instruction) {
    return instruction.code == Opcode.END_SCOPE ? 0 : instruction.operandCount();
  }

  /** The block of a block's handler. Without one it is the end, where nothing is live. */
  int handlerOf(int block) {
    int handler = routine.at(starts[block]).handler;
    return handler == Instruction.NONE ? blocks() : blockOf[handler];
  }

  /** The registers that are live at the start of a block. */
  int[] atStart(int block) {
    return liveIn.lists[block];
  }

  /** Makes {@code live} the registers that are live at the end of a block, or in its handler. */
  void atEnd(int block, RegisterSet live) {
    live.clear();
    addAtEnd(block, live);
  }

  void addAtEnd(int block, RegisterSet live) {
    Instruction last = routine.at(starts[block + 1] - 1);
    for (int i = 0; i < last.targetCount(); i++) {
      live.addAll(atStart(blockOf[last.target(i)]));
    }
    live.addAll(atStart(last.code.fallsThrough() ? block + 1 : blocks()));
    live.addAll(atStart(handlerOf(block)));
  }

  /** Takes the instruction's result out of {@code live}, unless the handler needs its old value. */
  void undoWrite(int position, RegisterSet live) {
    int result = routine.at(position).result;
    if (result != Instruction.NONE
        && Arrays.binarySearch(atStart(handlerOf(blockOf[position])), result) < 0) {
      live.remove(result);
    }
  }

  /**
   * The registers that are live just before an instruction, in ascending order. Do not change them.
   */
  public int[] before(int position) {
    int block = blockOf[position];
    if (position == starts[block]) {
      return atStart(block);
    }
    synchronized (this) {
      RegisterSet live = scratch();
      atEnd(block, live);
      for (int at = starts[block + 1] - 1; at >= position; at--) {
        undoWrite(at, live);
        live.addReadBy(routine.at(at));
      }
      return live.sorted();
    }
  }

  private RegisterSet scratch() {
    if (scratch == null) {
      scratch = new RegisterSet(routine.registers());
    }
    return scratch;
  }
}
