package dev.msgsend.codegen.ir;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A method, a function or a closure. A register may be written many times, and holds zero or nil
 * until it first is. A jump to an earlier position starts another round of a loop.
 */
public final class Routine {
  /** What it is to its callers. */
  public final Header header;

  private final Instruction[] code;
  private final Class<?>[] types;
  private final @Nullable String[] names;
  private final @Nullable Object[] constants;
  private final Class<?>[] constantTypes;
  final int[] outerVariables;
  final Map<Integer, Class<?>> sharedTypes;
  private final boolean hasAsm;

  Routine(
      Header header,
      Instruction[] code,
      Class<?>[] types,
      @Nullable String[] names,
      @Nullable Object[] constants,
      Class<?>[] constantTypes,
      int[] outerVariables,
      Map<Integer, Class<?>> sharedTypes) {
    this.header = header;
    this.code = code;
    this.types = types;
    this.names = names;
    this.constants = constants;
    this.constantTypes = constantTypes;
    this.outerVariables = outerVariables;
    this.sharedTypes = sharedTypes;
    boolean any = false;
    for (Instruction each : code) {
      any |= each.code == Opcode.ASM
          || (each.op instanceof Op.NewClosure made && made.routine().hasAsm);
    }
    this.hasAsm = any;
  }

  /** How many instructions it has. */
  public int size() {
    return code.length;
  }

  /** The instruction at a position. */
  public Instruction at(int position) {
    return code[position];
  }

  /** How many registers it has. */
  public int registers() {
    return types.length;
  }

  /** How many constants it has. */
  public int constants() {
    return constants.length;
  }

  /** The type of a register or a constant. */
  public Class<?> type(int operand) {
    return operand >= 0 ? types[operand] : constantTypes[~operand];
  }

  /** The type of what the instruction gives, which may be void. */
  public Class<?> resultType(Instruction instruction) {
    return instruction.result == Instruction.NONE ? void.class : types[instruction.result];
  }

  /** The value of a negative operand, boxed if its type is primitive. */
  public @Nullable Object constant(int operand) {
    return constants[~operand];
  }

  /** The guest's name for a register that is a variable. */
  public @Nullable String name(int register) {
    return names[register];
  }

  /**
   * The variable that was the {@linkplain Instruction#scope innermost} where this one was declared.
   */
  public int outerVariable(int register) {
    return outerVariables[register];
  }

  /** The type of a variable that closures share, whose register holds its cell; otherwise null. */
  public @Nullable Class<?> sharedType(int register) {
    return sharedTypes.get(register);
  }

  /** The type of a site's call, with the context if it takes one. */
  public MethodType callType(Instruction instruction, Site site) {
    Class<?>[] parameters = new Class<?>[instruction.operandCount()];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = site.parameterType(i, type(instruction.operand(i)));
    }
    return methodType(resultType(instruction), parameters);
  }

  /** Whether the instruction can end with an exception. */
  public boolean mayThrow(Instruction instruction) {
    return instruction.code == Opcode.MOVE
        ? Casts.mayThrow(type(instruction.operand(0)), type(instruction.result))
        : instruction.op.has(Effect.THROWS);
  }

  /** The last instruction of this kind, or null. */
  public @Nullable Instruction last(Opcode kind) {
    for (int i = code.length - 1; i >= 0; i--) {
      if (code[i].code == kind) {
        return code[i];
      }
    }
    return null;
  }

  /** Whether it or a closure inside it has bytecode that the user wrote. */
  public boolean hasAsm() {
    return hasAsm;
  }

  /** A listing. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(header.name() + " " + Arrays.toString(constants));
    for (int i = 0; i < code.length; i++) {
      text.append('\n').append(i).append(": ").append(code[i]);
    }
    return text.toString();
  }
}
