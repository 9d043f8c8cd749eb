package dev.msgsend.codegen.emit;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.V17;

import dev.msgsend.codegen.ir.Casts;
import dev.msgsend.codegen.support.SiteFactory;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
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

  /** The most bytes that C1 inlines. A stub starts with this many {@code nop}s. */
  private static final int LENGTH = 35;

  /**
   * Defines the hidden class when a stub first runs. It lives as long as the code does, so it holds
   * no reference to the class writers.
   */
  private static final class HiddenClass {
    private byte @Nullable [] bytes;
    private @Nullable Lookup stubs;

    synchronized Lookup get(Lookup caller) throws IllegalAccessException {
      if (stubs == null) {
        // A nestmate, so that its sites find the caller's linkers.
        stubs = caller.defineHiddenClass(requireNonNull(bytes), true, Lookup.ClassOption.NESTMATE);
        bytes = null;
      }
      return stubs;
    }
  }

  private record Stub(HiddenClass owner, String method) implements SiteFactory {
    @Override
    public CallSite link(Lookup caller, MethodType type) throws ReflectiveOperationException {
      Lookup stubs = owner.get(caller);
      return new ConstantCallSite(stubs.findStatic(stubs.lookupClass(), method, type));
    }
  }

  /** Keeps the stubs of a vast body from filling its class's constant pool. */
  private static final int MAX_STUBS = 2000;

  private final ClassFile file;
  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
  private final HiddenClass hidden = new HiddenClass();
  private int count;

  Stubs(ClassFile file) {
    this.file = file;
    writer.visit(V17, ACC_FINAL | ACC_SUPER, file.name + "$sends", null, "java/lang/Object", null);
  }

  /** Counts a send that is about to be written, and tells whether it needs a stub. */
  static boolean isNeeded(Code code) {
    return ++code.sends > DIRECT_SENDS && code.file.stubs().count < MAX_STUBS;
  }

  /** Writes a stub that holds the site, and gives the linker of a site that calls the stub. */
  SiteFactory add(String name, MethodType type, SiteFactory linker) {
    String method = "send" + ++count;
    MethodVisitor stub =
        writer.visitMethod(ACC_STATIC, method, type.toMethodDescriptorString(), null, null);
    for (int i = 0; i < LENGTH; i++) {
      stub.visitInsn(NOP);
    }
    int slot = 0;
    for (Class<?> parameter : type.parameterList()) {
      stub.visitVarInsn(Type.getType(parameter).getOpcode(ILOAD), slot);
      slot += Casts.slots(parameter);
    }
    file.invokeDynamic(stub, name, type, linker);
    stub.visitInsn(Type.getType(type.returnType()).getOpcode(IRETURN));
    stub.visitMaxs(0, 0);
    return new Stub(hidden, method);
  }

  void finish() {
    byte[] bytes = writer.toByteArray();
    file.unit.state.dump(file.name + "$sends", bytes);
    hidden.bytes = bytes;
  }
}
