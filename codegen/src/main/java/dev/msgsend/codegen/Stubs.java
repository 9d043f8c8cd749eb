package dev.msgsend.codegen;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NOP;

import java.util.function.Consumer;
import org.objectweb.asm.Type;

/**
 * Keeps a method with many sends compilable. HotSpot's first compiler, C1, inlines the whole handle
 * chain of every linked site, and runs out of registers at a few dozen of them. The method then
 * never gets the profile that takes it to C2, and stays a hundred times slower than it should be.
 * So the later sends each go in a method of their own, too long for C1 to inline and short enough
 * for C2.
 */
final class Stubs {
  private static final int DIRECT_SENDS = 24;

  /** The most that C1 inlines. */
  private static final int PADDING = 35;

  /** HotSpot compiles no method that is longer, so stubs would gain nothing. */
  private static final int MAX_COMPILED_BYTES = 8000;

  private Stubs() {}

  /** Writes a send whose operands are on the stack, in place or by way of a stub. */
  static void send(Code code, String descriptor, Consumer<Code> instruction) {
    if (!code.isReachable()
        || ++code.sends <= DIRECT_SENDS
        || code.here().getOffset() > MAX_COMPILED_BYTES) {
      instruction.accept(code);
      return;
    }
    String name = code.file.stubName();
    Code stub = code.file.method(ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC, name, descriptor);
    code.currentLine().ifPresent(line -> stub.lineAt(stub.here(), line));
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
    stub.finish();
    code.visitMethodInsn(INVOKESTATIC, code.file.name, name, descriptor, false);
  }
}
