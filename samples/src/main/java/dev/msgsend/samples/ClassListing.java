package dev.msgsend.samples;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The outline of a class file: its public fields and static methods, with their call sites. */
final class ClassListing extends ClassVisitor {
  private static final int PUBLIC_STATIC = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;

  private final List<String> lines = new ArrayList<>();

  private ClassListing() {
    super(Opcodes.ASM9);
  }

  static List<String> of(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    ClassListing listing = new ClassListing();
    listing.lines.add("class " + reader.getClassName() + " extends "
        + Type.getObjectType(reader.getSuperName()).getClassName());
    reader.accept(listing, 0);
    return listing.lines;
  }

  @Override
  public @Nullable FieldVisitor visitField(
      int access, String name, String descriptor, String signature, Object value) {
    if (access == Opcodes.ACC_PUBLIC) {
      lines.add("  " + Type.getType(descriptor).getClassName() + " " + name);
    }
    return null;
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    if (access != PUBLIC_STATIC) {
      return null;
    }
    lines.add("  static " + Type.getReturnType(descriptor).getClassName() + " " + name + "(self)");
    return new MethodVisitor(api) {
      @Override
      public void visitInvokeDynamicInsn(
          String site, String type, Handle bootstrap, Object... arguments) {
        lines.add("    invokedynamic " + site + " " + type);
      }
    };
  }
}
