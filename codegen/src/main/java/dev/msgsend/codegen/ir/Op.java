package dev.msgsend.codegen.ir;

import dev.msgsend.codegen.support.SiteFactory;
import java.util.Collections;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.objectweb.asm.MethodVisitor;

/** What an instruction does, apart from the registers that it does it to. */
public sealed interface Op
    permits Opcode,
        Operator,
        Site,
        Op.InstanceOf,
        Op.Ivar,
        Op.NewClosure,
        Op.Call,
        Op.Link,
        Op.Part,
        Op.Asm,
        Op.Catch,
        Op.Switch {
  /** Its kind, to switch on. */
  Opcode code();

  /** Its {@link Effect}s, as bits. */
  default int effects() {
    return code().effects();
  }

  default boolean has(Effect effect) {
    return (effects() & effect.bit()) != 0;
  }

  /** Tests the Java type of a reference. */
  record InstanceOf(Class<?> type) implements Op {
    @Override
    public Opcode code() {
      return Opcode.INSTANCE_OF;
    }
  }

  /** Takes an object and, to write, a value. */
  record Ivar(IvarField field, boolean writes) implements Op {
    @Override
    public Opcode code() {
      return writes ? Opcode.SET_IVAR : Opcode.GET_IVAR;
    }
  }

  /** Takes the values that the routine captures. */
  record NewClosure(Routine routine) implements Op {
    @Override
    public Opcode code() {
      return Opcode.NEW_CLOSURE;
    }
  }

  /** Takes the receiver, if the callee has one, and its parameters. */
  record Call(JavaCallee callee) implements Op {
    /** A quiet callee runs no guest code, and makes no exception of the guest's. */
    @Override
    public int effects() {
      return callee.isQuiet ? Effect.bitsOf(Effect.THROWS, Effect.WRITES) : Opcode.CALL.effects();
    }

    @Override
    public Opcode code() {
      return Opcode.CALL;
    }
  }

  /**
   * A call site of the compiler's own, typed as its operands and result are.
   *
   * @param hot whether it is a call on the usual path, which is worth shaping for the JIT
   */
  record Link(String name, SiteFactory linker, boolean hot) implements Op {
    @Override
    public Opcode code() {
      return Opcode.LINK;
    }
  }

  /** Calls one part of a routine that was split. */
  record Part(Routine routine, int number) implements Op {
    @Override
    public Opcode code() {
      return Opcode.PART;
    }
  }

  /** The user's own bytecode, which no pass can look into and no interpreter can run. */
  record Asm(ObjIntConsumer<MethodVisitor> instructions) implements Op {
    @Override
    public Opcode code() {
      return Opcode.ASM;
    }
  }

  /** Gives what was thrown if a guest may catch it as this type, and otherwise throws it on. */
  record Catch(Class<?> type) implements Op {
    @Override
    public Opcode code() {
      return Opcode.CATCH;
    }
  }

  /** Takes an int. It has a target for each key, in ascending order, and then one for the rest. */
  record Switch(List<Integer> keys) implements Op {
    @Override
    public Opcode code() {
      return Opcode.SWITCH;
    }

    /** The number of the target that {@code key} goes to. */
    public int targetOf(int key) {
      int index = Collections.binarySearch(keys, key);
      return index >= 0 ? index : keys.size();
    }
  }
}
