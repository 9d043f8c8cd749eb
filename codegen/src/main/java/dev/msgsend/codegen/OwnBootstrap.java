package dev.msgsend.codegen;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACC_VARARGS;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import org.objectweb.asm.Handle;

/**
 * A bootstrap of this package. Generated code can name only exported classes, so it gets a private
 * method that calls this one through a constant.
 */
interface OwnBootstrap {
  MethodType TYPE = MethodType.methodType(
      CallSite.class, Lookup.class, String.class, MethodType.class, Object[].class);
  MethodHandle LINK = findLink();

  CallSite link(Lookup caller, String name, MethodType type, Object[] arguments) throws Throwable;

  /** Writes the private method, and gives the handle that instructions name it by. */
  default Handle declareIn(ClassFile file, String wantedName) {
    String name = file.methodName(wantedName);
    String descriptor = TYPE.toMethodDescriptorString();
    Code code =
        file.method(ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC | ACC_VARARGS, name, descriptor);
    code.constant(LINK.bindTo(this), MethodHandle.class);
    for (int slot = 0; slot < TYPE.parameterCount(); slot++) {
      code.visitVarInsn(ALOAD, slot);
    }
    code.invoke(MethodHandle.class, "invokeExact", CallSite.class, TYPE.parameterArray());
    code.visitInsn(ARETURN);
    code.finish();
    return new Handle(H_INVOKESTATIC, file.name, name, descriptor, false);
  }

  private static MethodHandle findLink() {
    try {
      return MethodHandles.lookup().findVirtual(OwnBootstrap.class, "link", TYPE);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("link", e);
    }
  }
}
