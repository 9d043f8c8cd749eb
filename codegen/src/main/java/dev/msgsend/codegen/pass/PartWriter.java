package dev.msgsend.codegen.pass;

import dev.msgsend.Home;
import dev.msgsend.codegen.ir.Assembler;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Operator;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.support.Unwinding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes one part of a routine for {@link Splitting}. It takes the three arrays and an entry. */
final class PartWriter {
  private static final int ARRAYS = 0;
  private static final int ENTRY = 3;

  private final Splitting splitting;
  private final Routine routine;
  private final int start;
  private final int end;
  private final Assembler out = new Assembler();

  /** The part's own register for each of the routine's that is not in the heap. */
  private final Map<Integer, Integer> locals = new HashMap<>();

  private final Map<Integer, Mark> marks = new LinkedHashMap<>();

  PartWriter(Splitting splitting, int start, int end) {
    this.splitting = splitting;
    this.routine = splitting.routine;
    this.start = start;
    this.end = end;
  }

  Routine write(List<Integer> entries) {
    for (Class<?> type : HeapSlots.ARRAYS) {
      out.register(type);
    }
    out.register(int.class);
    enter(entries);
    for (int position = start; position < end; position++) {
      out.place(mark(position));
      copy(routine.at(position), splitting.dead[position]);
    }
    out.handler = null;
    if (end < routine.size()) {
      leave(splitting.entryNumber(end));
    } else {
      leave(Splitting.RETURNED);
    }
    for (Map.Entry<Integer, Mark> target : marks.entrySet()) {
      if (target.getKey() < start || target.getKey() >= end) {
        out.place(target.getValue());
        leaveFor(target.getKey());
      }
    }
    return out.build(routine.header.derived(int.class, ENTRY + 1));
  }

  /**
   * Moves to the heap each register that the part reads before it writes it, since that value comes
   * from an earlier call. If there was one, this gives true and the part must be written again.
   */
  boolean moveLiveRegistersToHeap(Routine part) {
    int[] live = new Liveness(part).before(0);
    boolean any = false;
    for (Map.Entry<Integer, Integer> local : locals.entrySet()) {
      if (Arrays.binarySearch(live, local.getValue()) >= 0) {
        splitting.inHeap.set(local.getKey());
        any = true;
      }
    }
    return any;
  }

  /**
   * Writes the jump to the entry that the caller asks for. Only an exception may lead to a handler,
   * so such an entry throws again what another part has caught for it.
   */
  private void enter(List<Integer> entries) {
    List<Mark> targets = new ArrayList<>();
    for (int position : entries) {
      targets.add(routine.at(position).code.startsHandler() ? new Mark() : mark(position));
    }
    int within = out.constant((1 << Splitting.PART_SHIFT) - 1);
    out.dispatch(out.compute(int.class, Operator.AND, ENTRY, within), targets);
    for (int i = 0; i < entries.size(); i++) {
      if (routine.at(entries.get(i)).code.startsHandler()) {
        out.place(targets.get(i));
        int thrown = out.register(Throwable.class);
        splitting.slots.load(out, ARRAYS, Splitting.THROWN, thrown);
        splitting.slots.clear(out, ARRAYS, Splitting.THROWN);
        out.handler = mark(entries.get(i));
        out.run(Opcode.THROW, thrown);
        out.handler = null;
      }
    }
  }

  private void leaveFor(int position) {
    if (routine.at(position).code.startsHandler()) {
      int thrown = out.compute(Throwable.class, Opcode.CATCH_ALL);
      splitting.slots.store(out, ARRAYS, Splitting.THROWN, thrown);
    }
    leave(splitting.entryNumber(position));
  }

  private void leave(int entry) {
    out.run(Opcode.RETURN, out.constant(entry));
  }

  private void copy(Instruction each, int[] dead) {
    out.line = each.line;
    out.handler = each.handler == Instruction.NONE ? null : mark(each.handler);
    if (each.code == Opcode.END_SCOPE) {
      clear(dead);
      return;
    }
    // Nothing may come before the start of a handler, so its operand is read after the catch.
    int thrown = each.code == Opcode.LAND
        ? out.compute(Throwable.class, Opcode.CATCH_ALL)
        : Instruction.NONE;
    int[] operands = each.operands();
    for (int i = 0; i < operands.length; i++) {
      operands[i] = read(operands[i]);
    }
    if (!each.code.startsHandler()) {
      clear(dead);
    }
    if (each.code == Opcode.RETURN) {
      if (operands.length > 0) {
        int result = out.compute(routine.header.result(), Opcode.MOVE, operands[0]);
        splitting.slots.store(out, ARRAYS, Splitting.RESULT, result);
      }
      leave(Splitting.RETURNED);
      return;
    }
    Mark[] targets = new Mark[each.targetCount()];
    for (int i = 0; i < targets.length; i++) {
      targets[i] = mark(each.target(i));
    }
    boolean inHeap = each.result != Instruction.NONE && splitting.inHeap.get(each.result);
    int result = inHeap ? out.register(routine.type(each.result)) : local(each.result);
    if (each.code == Opcode.LAND) {
      JavaCallee land =
          JavaCallee.quiet(Unwinding.class, "land", Object.class, Throwable.class, Home.class);
      out.assign(result, new Op.Call(land), thrown, operands[0]);
    } else {
      out.add(each.op, result, operands, targets);
    }
    if (each.code.startsHandler() && each.code.fallsThrough()) {
      clear(dead);
    }
    if (inHeap) {
      splitting.slots.store(out, ARRAYS, each.result, result);
    }
  }

  private void clear(int[] dead) {
    splitting.slots.clear(out, ARRAYS, dead, splitting.inHeap);
  }

  private int read(int operand) {
    if (operand < 0) {
      return out.constant(routine.type(operand), routine.constant(operand));
    } else if (!splitting.inHeap.get(operand)) {
      return local(operand);
    }
    int value = out.register(routine.type(operand));
    splitting.slots.load(out, ARRAYS, operand, value);
    return value;
  }

  private int local(int register) {
    if (register == Instruction.NONE) {
      return register;
    }
    return locals.computeIfAbsent(register, same -> out.register(routine.type(register)));
  }

  private Mark mark(int position) {
    return marks.computeIfAbsent(position, same -> new Mark());
  }
}
