package dev.msgsend.codegen;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.util.function.Consumer;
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
 * guest's stack traces. Nothing can name such a class, so a stub is called through an
 * {@code invokedynamic} that a {@link StubLinker} answers.
 */
final class Stubs {
  private static final int DIRECT_SENDS = 24;

  /** The most that C1 inlines. */
  private static final int PADDING = 35;

  /** HotSpot compiles no method that is longer, so stubs would gain nothing. */
  private static final int MAX_COMPILED_BYTES = 8000;

  private static final String BOOTSTRAP = StubLinker.BOOTSTRAP.toMethodDescriptorString();

  private final ClassFile file;
  private final String name;
  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
  private final Handle bootstrap;
  private int count;

  Stubs(ClassFile file) {
    this.file = file;
    this.name = file.name + "$sends";
    this.bootstrap =
        new Handle(H_INVOKESTATIC, file.name, file.methodName("$stub"), BOOTSTRAP, false);
    writer.visit(V17, ACC_FINAL | ACC_SUPER, name, null, "java/lang/Object", null);
  }

  /** Writes a send whose operands are on the stack, in place or by way of a stub. */
  static void send(Code code, String descriptor, Consumer<MethodVisitor> instruction) {
    if (!code.isReachable()
        || ++code.sends <= DIRECT_SENDS
        || code.here().getOffset() > MAX_COMPILED_BYTES) {
      instruction.accept(code);
    } else {
      Stubs stubs = code.file.stubs();
      code.visitInvokeDynamicInsn(stubs.add(descriptor, instruction), descriptor, stubs.bootstrap);
    }
  }

  /** Writes one stub, and gives its name. */
  private String add(String descriptor, Consumer<MethodVisitor> instruction) {
    String method = "send" + ++count;
    MethodVisitor stub = writer.visitMethod(ACC_STATIC, method, descriptor, null, null);
    for (int i = 0; i < PADDING; i++) {
      stub.visitInsn(NOP);
    }
    int slot = 0;
    for (Type parameter : Type.getArgumentTypes(descriptor)) {
      stub.visitVarInsn(parameter.getOpcode(ILOAD), slot);
      slot += parameter.getSize();
    }
    instruction.accept(stub);
    stub.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
    stub.visitMaxs(0, 0);
    return method;
  }

  /** Ends the hidden class, and gives the class file the bootstrap that leads there. */
  void finish() {
    byte[] bytes = writer.toByteArray();
    file.unit.workshop.dump(name, bytes);
    Code code =
        file.method(ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC, bootstrap.getName(), BOOTSTRAP);
    code.constant(new StubLinker(bytes).asBootstrap(), MethodHandle.class);
    for (int slot = 0; slot < StubLinker.BOOTSTRAP.parameterCount(); slot++) {
      code.visitVarInsn(ALOAD, slot);
    }
    code.invoke(
        MethodHandle.class, "invokeExact", CallSite.class, StubLinker.BOOTSTRAP.parameterArray());
    code.visitInsn(ARETURN);
    code.finish();
  }
}
