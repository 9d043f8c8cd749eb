package dev.msgsend.agent;

import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.V1_6;

import java.lang.invoke.MethodType;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Heads a method with {@code if (guard()) return send(this, arguments...)}. The old body stays
 * where it is, with its frames, its access and its place in stack traces.
 */
final class Prologue extends MethodVisitor {
  private final Door door;
  private final int version;
  private final Label start = new Label();
  private boolean hasLine;

  private Prologue(MethodVisitor code, Door door, int version) {
    super(ASM9, code);
    this.door = door;
    this.version = version;
  }

  /** The class file with a prologue on the method of each door. */
  static byte[] addTo(byte[] classFile, List<Door> doors) {
    ClassReader reader = new ClassReader(classFile);
    int major = reader.readUnsignedShort(6);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String generic, String[] thrown) {
            MethodVisitor code = super.visitMethod(access, name, descriptor, generic, thrown);
            return doors.stream()
                .filter(door -> door.isFor(name, descriptor))
                .findFirst()
                .<MethodVisitor>map(door -> new Prologue(code, door, major))
                .orElse(code);
          }
        },
        0);
    return writer.toByteArray();
  }

  @Override
  public void visitCode() {
    super.visitCode();
    Label body = new Label();
    visitLabel(start);
    door.callGuard(this, version);
    visitJumpInsn(IFEQ, body);
    Door.loadParameters(this, door.send().type());
    door.callSend(this, version);
    Class<?> result = door.method().type().returnType();
    if (result != door.send().type().returnType()) {
      visitTypeInsn(CHECKCAST, Type.getInternalName(result));
    }
    visitInsn(Type.getType(result).getOpcode(IRETURN));
    visitLabel(body);
    if (version >= V1_6) {
      visitFrame(F_SAME, 0, null, 0, null);
      visitInsn(NOP); // The body may start with a frame of its own, and two cannot share an offset.
    }
  }

  /** While a patch runs, a stack trace shows the method at its first line. */
  @Override
  public void visitLineNumber(int line, Label label) {
    if (!hasLine) {
      hasLine = true;
      super.visitLineNumber(line, start);
    }
    super.visitLineNumber(line, label);
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    MethodType send = door.send().type();
    int arguments = Type.getArgumentsAndReturnSizes(send.toMethodDescriptorString()) >> 2;
    super.visitMaxs(Math.max(maxStack, arguments + 1), maxLocals);
  }
}
