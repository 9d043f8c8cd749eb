package dev.msgsend.codegen.specialize;

import dev.msgsend.DynClass;
import dev.msgsend.codegen.interpret.Activation;
import dev.msgsend.codegen.interpret.AdaptiveBody;
import dev.msgsend.codegen.interpret.BodyClosure;
import dev.msgsend.codegen.ir.Assembler;
import dev.msgsend.codegen.ir.IvarField;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.layout.BareIvar;
import dev.msgsend.layout.NumberBox;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Writes the accesses of compiled code to what it shares with the interpreter: closures,
 * activations and unboxed storage.
 */
final class SharedState {
  private SharedState() {}

  static Op.Ivar getter(Class<?> owner, String name) {
    try {
      return new Op.Ivar(new IvarField(owner.getField(name)), false);
    } catch (NoSuchFieldException e) {
      throw new LinkageError(name, e);
    }
  }

  /** Reads a capture of a {@link BodyClosure}, as an object. */
  static int capture(Assembler out, int closure, int index) {
    if (index < BodyClosure.FIELDS) {
      return out.compute(Object.class, getter(BodyClosure.class, "capture" + index), closure);
    }
    int all = out.compute(Object[].class, getter(BodyClosure.class, "captures"), closure);
    return out.compute(Object.class, Opcode.GET_ELEMENT, all, out.constant(index));
  }

  /**
   * Makes a {@link BodyClosure}. Unless {@code isa} is known, the first one asks the policy for it.
   */
  static int closure(Assembler out, AdaptiveBody code, @Nullable DynClass isa, int[] captures) {
    int body = out.constant(AdaptiveBody.class, code);
    int nil = out.constant(Object.class, null);
    int[] operands = {0, body, nil, nil, nil, out.constant(Object[].class, null)};
    operands[0] = isa != null
        ? out.constant(DynClass.class, isa)
        : out.call(
            JavaCallee.quietMethod(AdaptiveBody.class, "closureClass", DynClass.class), body);
    System.arraycopy(captures, 0, operands, 2, Math.min(captures.length, BodyClosure.FIELDS));
    if (captures.length > BodyClosure.FIELDS) {
      int all = out.compute(Object[].class, Opcode.NEW_ARRAY, out.constant(captures.length));
      for (int i = BodyClosure.FIELDS; i < captures.length; i++) {
        out.run(Opcode.SET_ELEMENT, all, out.constant(i), captures[i]);
      }
      operands[operands.length - 1] = all;
    }
    return out.call(
        JavaCallee.quietConstructor(
            BodyClosure.class,
            DynClass.class,
            AdaptiveBody.class,
            Object.class,
            Object.class,
            Object.class,
            Object[].class),
        operands);
  }

  /** Reads the bits of an ivar, which must come after the read of its tag. */
  static int bits(Assembler out, BareIvar tag, int holder) {
    out.call(JavaCallee.quiet(VarHandle.class, "loadLoadFence", void.class));
    return out.compute(long.class, new Op.Ivar(new IvarField(tag.bits), false), holder);
  }

  /** The value of an ivar that may be bare, given what its own field holds. */
  static int ivarValue(Assembler out, BareIvar tag, int held, int holder) {
    int bits = bits(out, tag, holder);
    return out.call(
        JavaCallee.quietMethod(BareIvar.class, "value", Object.class, Object.class, long.class),
        out.constant(BareIvar.class, tag),
        held,
        bits);
  }

  /** The value of a field or a cell that may hold a {@link NumberBox}. */
  static int unwrapped(Assembler out, int held) {
    return out.call(JavaCallee.quiet(NumberBox.class, "read", Object.class, Object.class), held);
  }

  /** The registers of the {@link Activation} that a compiled loop takes. */
  static int registers(Assembler out, int activation) {
    return out.compute(Object[].class, getter(Activation.class, "registers"), activation);
  }

  /** Ends the start of a compiled loop, which has read the registers that it needs. */
  static void handOver(Assembler out, int activation) {
    out.call(
        JavaCallee.quietMethod(Activation.class, "handOver", void.class),
        out.convert(activation, Activation.class));
  }
}
