package dev.msgsend.codegen.emit;

import static java.util.Objects.requireNonNull;

import dev.msgsend.codegen.ir.Casts;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.load.JvmNames;
import dev.msgsend.codegen.pass.SlotAllocation;
import dev.msgsend.codegen.pass.StackScheduling;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/**
 * Writes one routine as the body of one JVM method: its slots, lines and handlers. It leaves jumps
 * to {@link BranchEmitter} and other operations to {@link OperationEmitter}.
 */
final class Emitter {
  private static final int MAX_BYTES = 65_535;

  final Routine routine;
  final Code code;
  final StackScheduling scheduling;
  final BranchEmitter branches = new BranchEmitter(this);
  private final OperationEmitter operations = new OperationEmitter(this);
  private final @Nullable ClosureClass closure;
  private final int[] parameterSlots;
  private final SlotAllocation slots;
  private final @Nullable Label[] labels;
  private final Map<Integer, Label> variableStarts = new HashMap<>();

  // The range of the exception table that has been started and not yet ended.
  private int handler = Instruction.NONE;
  private @Nullable Label handledFrom;
  private int line;

  /**
   * The caller has put the parameters in {@code parameterSlots}, whose last element is the first
   * free slot.
   */
  Emitter(Routine routine, Code code, int[] parameterSlots, @Nullable ClosureClass closure) {
    this.routine = routine;
    this.code = code;
    this.closure = closure;
    this.parameterSlots = parameterSlots;
    this.scheduling = new StackScheduling(routine);
    this.slots = new SlotAllocation(routine, scheduling, parameterSlots[parameterSlots.length - 1]);
    this.labels = new Label[routine.size()];
  }

  /** Writes the routine and ends the method. */
  void emit() {
    Label start = code.here();
    // Some path seems to read these registers before it writes them, such as one through a clean-
    // up. It is never taken, but the verifier cannot know that, so they start as zero.
    for (int register : slots.liveOnEntry()) {
      if (register >= routine.header.inputs() && scheduling.folded(register) == null) {
        code.zero(routine.type(register));
        code.store(slots.slot(register), routine.type(register));
      }
    }
    for (int position = 0; position < routine.size(); position++) {
      statement(position);
    }
    cover(Instruction.NONE);
    Label end = code.here();
    if (end.getOffset() > MAX_BYTES) {
      throw routine
          .header
          .origin()
          .error(line, "the code exceeds the JVM's limit of 65,535 bytes for one method; split it");
    }
    nameParameters(start, end);
    try {
      code.finish();
    } catch (RuntimeException | AssertionError e) {
      // ASM fails in several ways on a stack that does not add up.
      if (routine.last(Opcode.ASM) != null) {
        throw Unit.blameHandWritten(routine, e);
      }
      throw e;
    }
  }

  private void statement(int position) {
    Instruction each = routine.at(position);
    if (scheduling.isTarget(position) || each.code.startsHandler()) {
      code.visitLabel(label(position));
    }
    if (each.code == Opcode.END_SCOPE) {
      nameVariables(each);
    } else if (!each.code.fallsThrough()) {
      operations.emit(each, position);
    } else if (each.result == Instruction.NONE) {
      compute(each);
    } else if (!scheduling.isRead(each.result)) {
      compute(each);
      code.pop(routine.type(each.result));
    } else if (scheduling.folded(each.result) == null) {
      compute(each);
      store(each.result);
    }
  }

  private void store(int register) {
    if (scheduling.isRewritten(register)) {
      code.settle(routine.type(register));
    }
    code.store(slot(register), routine.type(register));
    if (routine.name(register) != null) {
      variableStarts.putIfAbsent(register, code.here());
    } else if (handler != Instruction.NONE) {
      // The frame of a handler must allow for every type that a slot has in the code that it
      // covers. ASM sees to that by ending a basic block after each store, but only under handlers
      // that it already knows of. Ours are declared later, so a label ends the block.
      code.here();
    }
  }

  private void compute(Instruction instruction) {
    if (BranchEmitter.isCondition(routine, instruction)) {
      branches.materialize(instruction);
    } else {
      operations.emit(instruction, Instruction.NONE);
    }
  }

  /** Pushes an operand as the type. What is folded into it runs now. */
  void push(Instruction user, int index, Class<?> type) {
    int operand = user.operand(index);
    Instruction folded = scheduling.folded(operand);
    if (folded != null) {
      compute(folded);
    }
    at(user);
    if (operand < 0) {
      Object value = routine.constant(operand);
      if (Casts.succeeds(value, routine.type(operand), type)) {
        code.constant(value, type);
        return;
      }
      // The conversion is left to fail when it runs.
      code.constant(value, routine.type(operand));
    } else if (folded == null && closure != null && isCapture(operand)) {
      closure.loadCapture(code, operand);
    } else if (folded == null) {
      code.load(slot(operand), routine.type(operand));
    }
    code.convert(routine.type(operand), type);
  }

  /** Pushes all operands as the types that they have. */
  void pushAll(Instruction user) {
    for (int i = 0; i < user.operandCount(); i++) {
      push(user, i, routine.type(user.operand(i)));
    }
    at(user);
  }

  /** Makes the bytecode that is written next belong to the instruction's line and handler. */
  void at(Instruction instruction) {
    cover(instruction.handler);
    if (instruction.line != line) {
      line = instruction.line;
      code.lineAt(code.here(), line);
    }
  }

  private void cover(int next) {
    if (next != handler) {
      Label here = code.here();
      if (handledFrom != null
          && handler != Instruction.NONE
          && handledFrom.getOffset() < here.getOffset()) {
        code.visitTryCatchBlock(handledFrom, here, label(handler), null);
      }
      handler = next;
      handledFrom = here;
    }
  }

  Label label(int position) {
    Label label = labels[position];
    if (label == null) {
      label = new Label();
      labels[position] = label;
    }
    return label;
  }

  /** Whether the result goes to a closure's caller, which takes an object whatever the type. */
  boolean answersObject() {
    return closure != null;
  }

  /** What the names of the closures made here start with. */
  String closurePrefix() {
    return closure != null ? closure.prefix : code.file.name + "$" + JvmNames.identifier(code.name);
  }

  /**
   * Lets go of the objects in the JVM's frame, before a last call that may run for long. The JVM
   * interprets code that is as rare as an exit, and then holds whatever a slot has.
   */
  void clearSlots() {
    BitSet held = new BitSet();
    for (int register = routine.header.inputs(); register < routine.registers(); register++) {
      if (!routine.type(register).isPrimitive() && slots.hasSlot(register)) {
        held.set(slots.slot(register));
      }
    }
    for (int slot = held.nextSetBit(0); slot >= 0; slot = held.nextSetBit(slot + 1)) {
      code.zero(Object.class);
      code.store(slot, Object.class);
    }
  }

  int firstFreeSlot() {
    return slots.end();
  }

  private boolean isCapture(int register) {
    return register >= routine.header.parameters() && register < routine.header.inputs();
  }

  private int slot(int register) {
    return register < routine.header.parameters() ? parameterSlots[register] : slots.slot(register);
  }

  private void nameParameters(Label start, Label end) {
    for (int register = 0; register < routine.header.parameters(); register++) {
      String name = routine.name(register);
      if (register == 0 && closure != null) {
        // A debugger finds the captured variables as the fields of this.
        name("this", Type.getObjectType(code.file.name), register, start, end);
      } else if (register == routine.header.self()) {
        name("self", code.file.unit.jvmType(routine.header.selfType()), register, start, end);
      } else if (name != null) {
        name(name, Type.getType(code.loader.erase(routine.type(register))), register, start, end);
      }
    }
  }

  private void nameVariables(Instruction scopeEnd) {
    for (int register : scopeEnd.operands()) {
      Label start = variableStarts.get(register);
      if (start != null && register >= routine.header.inputs()) {
        Type type = Type.getType(code.loader.erase(routine.type(register)));
        name(requireNonNull(routine.name(register)), type, register, start, code.here());
      }
    }
  }

  private void name(String name, Type type, int register, Label start, Label end) {
    if (start.getOffset() < end.getOffset()) {
      code.visitLocalVariable(
          JvmNames.legal(name), type.getDescriptor(), null, start, end, slot(register));
    }
  }
}
