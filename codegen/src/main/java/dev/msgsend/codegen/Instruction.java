package dev.msgsend.codegen;

import java.lang.invoke.MethodType;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;

/** One {@code invokedynamic}, with an erased type. */
record Instruction(String name, MethodType type, Handle bootstrap, List<Object> arguments) {
  void writeTo(MethodVisitor code) {
    code.visitInvokeDynamicInsn(
        name, type.toMethodDescriptorString(), bootstrap, arguments.toArray());
  }
}
