package dev.msgsend.codegen.pass;

import static java.util.Objects.requireNonNull;

import dev.msgsend.codegen.ir.Assembler;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Operator;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.support.LineTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Cuts a long routine into parts that the JIT will compile. A driver calls one part after another;
 * each gives the entry to go on at, which may be in the middle of a loop or be a handler. A
 * register whose value must outlast one call of a part lives in {@link HeapSlots}.
 *
 * <p>An entry's number has the part in its upper half, and the entry within the part in its lower.
 */
public final class Splitting {
  // The keys of the heap slots for the answer, and for an exception on its way to a handler in
  // another part. Registers have keys from 0 up.
  static final int RESULT = -1;
  static final int THROWN = -2;

  /** What a part gives once the routine has returned. */
  static final int RETURNED = -1;

  static final int PART_SHIFT = 16;

  final Routine routine;
  final HeapSlots slots = new HeapSlots();
  final BitSet inHeap = new BitSet();
  final int[][] dead;

  /** The position where each part starts, and then the end of the routine. */
  private final List<Integer> starts = new ArrayList<>();

  private final int[] partOf;

  /** For each part, the positions where it is entered. */
  private final List<List<Integer>> entries = new ArrayList<>();

  private final Map<Integer, Integer> entryNumbers = new HashMap<>();

  private Splitting(Routine routine) {
    this.routine = routine;
    this.partOf = new int[routine.size()];
    this.dead = DeadRegisters.of(routine, new Liveness(routine));
  }

  /** The driver, which has the routine's header. No part is estimated at over {@code maxBytes}. */
  public static Routine apply(Routine routine, int maxBytes) {
    Splitting splitting = new Splitting(routine);
    splitting.cut(maxBytes);
    splitting.findCrossings();
    return splitting.driver();
  }

  private void cut(int maxBytes) {
    int bytes = maxBytes;
    for (int position = 0; position < routine.size(); position++) {
      Instruction each = routine.at(position);
      int size = CodeSize.inPart(each) + (dead[position].length > 0 ? CodeSize.HEAP_ACCESS : 0);
      if (position == 0 || (size > 0 && bytes + size > maxBytes)) {
        starts.add(position);
        entries.add(new ArrayList<>());
        bytes = 0;
      }
      bytes += size;
      partOf[position] = starts.size() - 1;
    }
    starts.add(routine.size());
  }

  private void findCrossings() {
    int[] home = new int[routine.registers()];
    Arrays.fill(home, -1);
    inHeap.set(0, routine.header.inputs());
    for (int position = 0; position < routine.size(); position++) {
      Instruction each = routine.at(position);
      int part = partOf[position];
      if (position == starts.get(part)) {
        enterAt(position);
      }
      for (int i = -1; each.code != Opcode.END_SCOPE && i < each.operandCount(); i++) {
        mention(i < 0 ? each.result : each.operand(i), part, home);
      }
      for (int register : dead[position]) {
        mention(register, part, home);
      }
      for (int i = -1; i < each.targetCount(); i++) {
        int target = i < 0 ? each.handler : each.target(i);
        if (target != Instruction.NONE && partOf[target] != part) {
          enterAt(target);
        }
      }
    }
  }

  /** A register that two parts name is in the heap. {@code home} has the latest part of each. */
  private void mention(int register, int part, int[] home) {
    if (register >= 0) {
      if (home[register] >= 0 && home[register] != part) {
        inHeap.set(register);
      }
      home[register] = part;
    }
  }

  private void enterAt(int position) {
    List<Integer> ofPart = entries.get(partOf[position]);
    if (entryNumbers.putIfAbsent(position, partOf[position] << PART_SHIFT | ofPart.size())
        == null) {
      ofPart.add(position);
    }
  }

  int entryNumber(int position) {
    return requireNonNull(entryNumbers.get(position));
  }

  private Routine part(int number) {
    PartWriter writer = new PartWriter(this, starts.get(number), starts.get(number + 1));
    Routine part = writer.write(entries.get(number));
    // A register that only this part names may still carry a value from one call to the next.
    return writer.moveLiveRegistersToHeap(part) ? part(number) : part;
  }

  private Routine driver() {
    List<Routine> parts = new ArrayList<>();
    List<Mark> calls = new ArrayList<>();
    for (int number = 0; number < entries.size(); number++) {
      parts.add(part(number));
      calls.add(new Mark());
    }
    Assembler out = new Assembler();
    int inputs = routine.header.inputs();
    for (int register = 0; register < inputs; register++) {
      out.register(routine.type(register), routine.name(register));
    }
    int arrays = inputs;
    for (Class<?> type : HeapSlots.ARRAYS) {
      out.register(type);
    }
    int entry = out.register(int.class);
    out.line = LineTable.NO_FRAME;
    Mark start = new Mark();
    Mark allocate = new Mark();
    Mark next = new Mark();
    Mark done = new Mark();

    out.jump(allocate);
    out.place(start);
    for (int register = 0; register < inputs; register++) {
      slots.store(out, arrays, register, register);
    }
    out.assign(entry, Opcode.MOVE, out.constant(0));
    out.place(next);
    List<Mark> targets = new ArrayList<>(calls);
    targets.add(done);
    out.dispatch(
        out.compute(int.class, Operator.SHIFT_RIGHT, entry, out.constant(PART_SHIFT)), targets);
    for (int number = 0; number < parts.size(); number++) {
      out.place(calls.get(number));
      out.assign(
          entry, new Op.Part(parts.get(number), number), arrays, arrays + 1, arrays + 2, entry);
      out.jump(next);
    }
    out.place(done);
    if (routine.header.result() == void.class) {
      out.run(Opcode.RETURN);
    } else {
      int result = out.register(routine.header.result());
      slots.load(out, arrays, RESULT, result);
      out.run(Opcode.RETURN, result);
    }

    // Last, since only now are the lengths known.
    out.place(allocate);
    int[] made = slots.allocate(out);
    for (int i = 0; i < made.length; i++) {
      out.assign(arrays + i, Opcode.MOVE, made[i]);
    }
    out.jump(start);
    return out.build(routine.header);
  }
}
