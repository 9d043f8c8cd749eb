package dev.msgsend.codegen.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds a routine, one instruction after another. Every stage that makes one uses it. */
public final class Assembler {
  private static final int MAX_KEYS = 128;
  /** A position that can be jumped to before it is placed. */
  public static final class Mark {
    private int position = Instruction.NONE;
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record Pending(
      Op op,
      int result,
      int[] operands,
      Mark[] targets,
      int line,
      @Nullable Mark handler,
      boolean polls,
      boolean startsLine,
      int scope) {}

  private static final Mark[] NO_MARKS = {};
  private static final int[] NO_TARGETS = {};

  /** The line of the instructions that follow. */
  public int line;

  /** The handler of the instructions that follow. */
  public @Nullable Mark handler;

  /** Whether the next instruction, and only that, {@linkplain Instruction#polls polls}. */
  public boolean polls;

  /**
   * Whether the next instruction, and only that, {@linkplain Instruction#startsLine starts its
   * line}.
   */
  public boolean startsLine;

  private int scope = Instruction.NONE;
  private int[] outerVariables = NO_TARGETS;
  private Map<Integer, Class<?>> sharedTypes = Map.of();

  private final List<Pending> code = new ArrayList<>();
  private final List<Class<?>> types = new ArrayList<>();
  private final List<@Nullable String> names = new ArrayList<>();
  private final List<@Nullable Object> constants = new ArrayList<>();
  private final List<Class<?>> constantTypes = new ArrayList<>();

  /** An assembler that starts with the routine's registers and constants, under their numbers. */
  public static Assembler like(Routine routine) {
    Assembler out = new Assembler();
    out.outerVariables = routine.outerVariables;
    out.sharedTypes = routine.sharedTypes;
    for (int register = 0; register < routine.registers(); register++) {
      out.register(routine.type(register), routine.name(register));
    }
    for (int index = 0; index < routine.constants(); index++) {
      out.constant(routine.type(~index), routine.constant(~index));
    }
    return out;
  }

  /** A mark for each position of the routine, for a pass that copies it. */
  public static Mark[] marksFor(Routine routine) {
    Mark[] marks = new Mark[routine.size()];
    for (int i = 0; i < marks.length; i++) {
      marks[i] = new Mark();
    }
    return marks;
  }

  /** A new register. */
  public int register(Class<?> type) {
    return register(type, null);
  }

  /** A new register, with a name if it is a variable. */
  public int register(Class<?> type, @Nullable String name) {
    types.add(type);
    names.add(name);
    return types.size() - 1;
  }

  /** Puts a variable in scope for the instructions that follow. */
  public void enterScope(int variable) {
    if (variable >= outerVariables.length) {
      outerVariables = Arrays.copyOf(outerVariables, 2 * variable + 1);
    }
    outerVariables[variable] = scope;
    scope = variable;
  }

  /** Takes a variable out of scope, with all that were declared after it. */
  public void leaveScope(int variable) {
    scope = outerVariables[variable];
  }

  /** Notes that a register holds the cell of a variable of this type. */
  public void share(int register, Class<?> type) {
    sharedTypes = sharedTypes.isEmpty() ? new HashMap<>(2) : sharedTypes;
    sharedTypes.put(register, type);
  }

  /** An operand for a value, which is boxed if the type is primitive. */
  public int constant(Class<?> type, @Nullable Object value) {
    constants.add(value);
    constantTypes.add(type);
    return ~(constants.size() - 1);
  }

  /** An operand for an {@code int}. */
  public int constant(int value) {
    return constant(int.class, value);
  }

  /** The type of a register or a constant. */
  public Class<?> type(int operand) {
    return operand >= 0 ? types.get(operand) : constantTypes.get(~operand);
  }

  /** How many instructions there are so far. */
  public int size() {
    return code.size();
  }

  /** Makes the mark stand for the next instruction. */
  public void place(Mark mark) {
    mark.position = code.size();
  }

  /** Adds an instruction. */
  public void add(Op op, int result, int[] operands, Mark[] targets) {
    code.add(new Pending(
        op,
        result,
        operands,
        targets,
        line,
        handler,
        polls && !op.code().startsHandler(),
        startsLine,
        scope));
    polls = false;
    startsLine = false;
  }

  /** Adds an instruction that writes an existing register, or none. */
  public void assign(int result, Op op, int... operands) {
    add(op, result, operands, NO_MARKS);
  }

  /** Adds an instruction that gives nothing. */
  public void run(Op op, int... operands) {
    assign(Instruction.NONE, op, operands);
  }

  /** Adds an instruction, and gives the new register that it writes unless the type is void. */
  public int compute(Class<?> type, Op op, int... operands) {
    int result = type == void.class ? Instruction.NONE : register(type);
    assign(result, op, operands);
    return result;
  }

  /** Adds a call of Java code, and gives its result. */
  public int call(JavaCallee callee, int... operands) {
    return compute(callee.type.returnType(), new Op.Call(callee), operands);
  }

  /** The operand as the type: itself if it is one already, and otherwise converted. */
  public int convert(int operand, Class<?> type) {
    return type.isAssignableFrom(type(operand)) ? operand : compute(type, Opcode.MOVE, operand);
  }

  /** Adds a jump. */
  public void jump(Mark target) {
    add(Opcode.JUMP, Instruction.NONE, NO_TARGETS, new Mark[] {target});
  }

  /** Adds a branch. */
  public void branch(int condition, Mark ifTrue, Mark ifFalse) {
    add(Opcode.BRANCH, Instruction.NONE, new int[] {condition}, new Mark[] {ifTrue, ifFalse});
  }

  /** Adds a switch in which 0 goes to the first target, and so on. The last one takes the rest. */
  public void dispatch(int number, List<Mark> targets) {
    List<Integer> keys = new ArrayList<>();
    while (keys.size() < targets.size() - 1) {
      keys.add(keys.size());
    }
    switchOn(number, keys, targets);
  }

  /**
   * Adds a switch with a target for each of the ascending keys, and one for the rest. The keys are
   * halved until one instruction can take them, since a long body is cut only between instructions.
   */
  public void switchOn(int number, List<Integer> keys, List<Mark> targets) {
    if (keys.size() <= MAX_KEYS) {
      add(
          new Op.Switch(List.copyOf(keys)),
          Instruction.NONE,
          new int[] {number},
          targets.toArray(NO_MARKS));
      return;
    }
    int middle = keys.size() / 2;
    Mark low = new Mark();
    Mark high = new Mark();
    int isLow = compute(boolean.class, Operator.LESS, number, constant(keys.get(middle)));
    add(Opcode.BRANCH, Instruction.NONE, new int[] {isLow}, new Mark[] {low, high});
    place(low);
    List<Mark> lowTargets = new ArrayList<>(targets.subList(0, middle));
    lowTargets.add(targets.get(keys.size()));
    switchOn(number, keys.subList(0, middle), lowTargets);
    place(high);
    switchOn(number, keys.subList(middle, keys.size()), targets.subList(middle, targets.size()));
  }

  /**
   * Takes the line, the scope, the handler and the poll of an instruction of a routine that is
   * being copied.
   */
  public void follow(Instruction original, Mark[] marks) {
    line = original.line;
    polls = original.polls;
    startsLine = original.startsLine;
    scope = original.scope;
    handler = original.handler == Instruction.NONE ? null : marks[original.handler];
  }

  /** The routine. */
  public Routine build(Header header) {
    Instruction[] instructions = new Instruction[code.size()];
    for (int i = 0; i < instructions.length; i++) {
      Pending each = code.get(i);
      int[] targets = each.targets.length == 0 ? NO_TARGETS : new int[each.targets.length];
      for (int t = 0; t < targets.length; t++) {
        targets[t] = each.targets[t].position;
      }
      int caught = each.handler == null ? Instruction.NONE : each.handler.position;
      instructions[i] = new Instruction(
          each.op,
          each.result,
          each.operands,
          targets,
          each.line,
          caught,
          each.polls,
          each.startsLine,
          each.scope);
    }
    return new Routine(
        header,
        instructions,
        types.toArray(new Class<?>[0]),
        names.toArray(new String[0]),
        constants.toArray(),
        constantTypes.toArray(new Class<?>[0]),
        outerVariables,
        sharedTypes);
  }
}
