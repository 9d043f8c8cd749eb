package dev.msgsend.codegen;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.lang.invoke.MethodType;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Keeps a method with many sends compilable. HotSpot's first compiler, C1, inlines the whole handle
 * chain of every linked site, and runs out of registers at a few dozen of them. The method then
 * never gets the profile that takes it to C2, and stays a hundred times slower than it should be.
 * So the later sends each go in a method of their own, too long for C1 to inline and short enough
 * for C2.
 *
 * <p>The stubs of one class file make up a hidden class, which keeps their frames out of the
 * guest's stack traces. Nothing can name such a class, so each is called by {@code invokedynamic}.
 * Those cost C1 registers too: past some 70 sends a method may still miss C2, and then calls its
 * compiled stubs without inlining them.
 */
final class Stubs {
  private static final int DIRECT_SENDS = 24;

  /** The most that C1 inlines. */
  private static final int LENGTH = 35;

  /** HotSpot compiles no method that is longer, so stubs would gain nothing. */
  private static final int MAX_COMPILED_BYTES = 8000;

  /** Defines the hidden class when a stub first runs. It outlives the writers, so it knows none. */
  private static final class Linker implements OwnBootstrap {
    private byte @Nullable [] bytes;
    private @Nullable Lookup stubs;

    @Override
    public synchronized CallSite link(
        Lookup caller, String name, MethodType type, Object[] arguments)
        throws ReflectiveOperationException {
      if (stubs == null) {
        // A nestmate, since the sites read the caller's private constants.
        stubs = caller.defineHiddenClass(requireNonNull(bytes), true, ClassOption.NESTMATE);
        bytes = null;
      }
      return new ConstantCallSite(stubs.findStatic(stubs.lookupClass(), name, type));
    }
  }

  private final String name;
  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
  private final Linker linker = new Linker();
  private final Handle bootstrap;
  private int count;

  Stubs(ClassFile file) {
    name = file.name + "$sends";
    bootstrap = linker.declareIn(file, "$stub");
    writer.visit(V17, ACC_FINAL | ACC_SUPER, name, null, "java/lang/Object", null);
  }

  /** Counts a send that is about to be written, and tells whether it needs a stub. */
  static boolean isNeeded(Code code) {
    return ++code.sends > DIRECT_SENDS && code.here().getOffset() <= MAX_COMPILED_BYTES;
  }

  /** Writes a stub that holds the send, and gives the instruction that calls it. */
  Instruction add(Instruction send) {
    String method = send.name() + ++count;
    MethodVisitor stub =
        writer.visitMethod(ACC_STATIC, method, send.type().toMethodDescriptorString(), null, null);
    for (int i = 0; i < LENGTH; i++) {
      stub.visitInsn(NOP);
    }
    int slot = 0;
    for (Class<?> parameter : send.type().parameterList()) {
      stub.visitVarInsn(Type.getType(parameter).getOpcode(ILOAD), slot);
      slot += Conversions.slots(parameter);
    }
    send.writeTo(stub);
    stub.visitInsn(Type.getType(send.type().returnType()).getOpcode(IRETURN));
    stub.visitMaxs(0, 0);
    return new Instruction(method, send.type(), bootstrap, List.of());
  }

  void finish(Workshop workshop) {
    byte[] bytes = writer.toByteArray();
    workshop.dump(name, bytes);
    linker.bytes = bytes;
  }
}
