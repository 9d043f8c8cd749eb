package dev.msgsend.bench;

import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.DynRuntime;
import dev.msgsend.link.Bootstraps;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Writes a class with 10,000 calls that have not run yet. It is the same class for every contender,
 * but for the call.
 */
final class ManySites {
  static final int COUNT = 10_000;

  private static final int PER_METHOD = 100;
  private static final String SEND_TYPE = "(Ljava/lang/Object;I)I";
  private static final MethodType BOOTSTRAP =
      methodType(CallSite.class, Lookup.class, String.class, MethodType.class);

  /** The runtime of the generated sites. */
  static final Guest GUEST = new Guest();

  private ManySites() {}

  static DynRuntime runtime() {
    return GUEST.objc;
  }

  static MethodHandle sends() {
    Handle bootstrap = handle(
        Bootstraps.class,
        "send",
        BOOTSTRAP.appendParameterTypes(MethodHandle.class, String.class, Object[].class));
    Handle runtime = handle(ManySites.class, "runtime", methodType(DynRuntime.class));
    return write((code, argument) -> {
      code.visitVarInsn(Opcodes.ALOAD, 0);
      code.visitIntInsn(Opcodes.BIPUSH, argument);
      code.visitInvokeDynamicInsn("send", SEND_TYPE, bootstrap, runtime, Guest.MEASURE);
    });
  }

  static MethodHandle dynalinkCalls() {
    Handle bootstrap = handle(Dynalink.class, "bootstrap", BOOTSTRAP);
    return write((code, argument) -> {
      code.visitVarInsn(Opcodes.ALOAD, 0);
      code.visitInvokeDynamicInsn("measure", Dynalink.GET.toMethodDescriptorString(), bootstrap);
      code.visitVarInsn(Opcodes.ALOAD, 0);
      code.visitIntInsn(Opcodes.BIPUSH, argument);
      code.visitInvokeDynamicInsn("measure", Dynalink.CALL.toMethodDescriptorString(), bootstrap);
    });
  }

  private static Handle handle(Class<?> owner, String name, MethodType type) {
    return new Handle(
        Opcodes.H_INVOKESTATIC,
        Type.getInternalName(owner),
        name,
        type.toMethodDescriptorString(),
        false);
  }

  /** A handle that takes a receiver, runs each site once, and gives the sum. */
  private static MethodHandle write(BiConsumer<MethodVisitor, Integer> call) {
    String name = Type.getInternalName(ManySites.class) + "Generated";
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(Opcodes.V17, Opcodes.ACC_FINAL, name, null, "java/lang/Object", null);
    for (int part = 0; part < COUNT / PER_METHOD; part++) {
      writeSum(writer, "part" + part, PER_METHOD, call);
    }
    writeSum(writer, "all", COUNT / PER_METHOD, (code, part) -> {
      code.visitVarInsn(Opcodes.ALOAD, 0);
      code.visitMethodInsn(
          Opcodes.INVOKESTATIC, name, "part" + part, "(Ljava/lang/Object;)I", false);
    });
    try {
      Lookup lookup = MethodHandles.lookup().defineHiddenClass(writer.toByteArray(), true);
      return lookup.findStatic(lookup.lookupClass(), "all", methodType(int.class, Object.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }

  private static void writeSum(
      ClassWriter writer, String name, int terms, BiConsumer<MethodVisitor, Integer> term) {
    MethodVisitor code =
        writer.visitMethod(Opcodes.ACC_STATIC, name, "(Ljava/lang/Object;)I", null, null);
    code.visitInsn(Opcodes.ICONST_0);
    for (int i = 0; i < terms; i++) {
      term.accept(code, i);
      code.visitInsn(Opcodes.IADD);
    }
    code.visitInsn(Opcodes.IRETURN);
    code.visitMaxs(0, 0);
  }

  /** What {@link #write}'s handle must give for a shape. */
  static int expectedSum(Shape shape) {
    return IntStream.range(0, COUNT)
        .map(site -> shape.measure(site % PER_METHOD))
        .sum();
  }
}
