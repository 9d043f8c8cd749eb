package dev.msgsend.codegen.specialize;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.codegen.load.CodeLoader;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Reads a constructor to learn that it cannot have shown its object to another thread. Such an
 * object gets its annex with a plain store, where a compare-and-set would cost more than making
 * both.
 *
 * <p>It accepts a call of the superclass's constructor, and then assignments to the object's own
 * fields of constants, statics, new arrays and new objects that take no reference.
 */
final class PlainConstructor extends MethodVisitor {
  private static final String TAKES_CLASS =
      Type.getMethodDescriptor(Type.VOID_TYPE, Type.getType(DynClass.class));

  private final String superclass;
  private boolean isPlain = true;
  private boolean hasCalledSuper;
  private boolean hasEnded;

  /** Whether {@code this} is on the stack, where it is only ever the lowest value. */
  private boolean isInStatement;

  private boolean mayDuplicate;

  private PlainConstructor(Class<?> type) {
    super(Opcodes.ASM9);
    superclass = Type.getInternalName(type.getSuperclass());
  }

  /** False also if a class file cannot be read. */
  static boolean keepsItsObject(Class<?> type) {
    if (type == DynObject.class) {
      return true;
    } else if (type.getClassLoader() instanceof CodeLoader) {
      return keepsItsObject(type.getSuperclass());
    }
    PlainConstructor code = new PlainConstructor(type);
    try (InputStream file = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
      if (file == null) {
        return false;
      }
      new ClassReader(file)
          .accept(
              new ClassVisitor(Opcodes.ASM9) {
                @Override
                public @Nullable MethodVisitor visitMethod(
                    int access,
                    String name,
                    String descriptor,
                    @Nullable String signature,
                    String @Nullable [] thrown) {
                  return name.equals("<init>") && descriptor.equals(TAKES_CLASS) ? code : null;
                }
              },
              ClassReader.SKIP_DEBUG);
    } catch (IOException | IllegalArgumentException unreadable) {
      return false;
    }
    return code.hasEnded && code.isPlain && keepsItsObject(type.getSuperclass());
  }

  /** Notes an instruction that works only on what lies above {@code this}. */
  private void accept(boolean isHarmless) {
    isPlain &= isHarmless && isInStatement;
    mayDuplicate = false;
  }

  @Override
  public void visitVarInsn(int opcode, int slot) {
    isPlain &= slot != 0 || !isInStatement;
    isInStatement |= slot == 0;
    accept(opcode == Opcodes.ALOAD);
  }

  @Override
  public void visitInsn(int opcode) {
    hasEnded = opcode == Opcodes.RETURN;
    if (!hasEnded) {
      accept(opcode <= Opcodes.DCONST_1 || (opcode == Opcodes.DUP && mayDuplicate));
    }
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    accept(opcode == Opcodes.NEW || opcode == Opcodes.ANEWARRAY);
    mayDuplicate = opcode == Opcodes.NEW;
  }

  @Override
  public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
    accept(opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTFIELD);
    isInStatement &= opcode != Opcodes.PUTFIELD;
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    boolean isSuper = !hasCalledSuper && owner.equals(superclass) && descriptor.equals(TAKES_CLASS);
    accept(name.equals("<init>") && (isSuper || (hasCalledSuper && !descriptor.contains("L"))));
    hasCalledSuper = true;
    isInStatement &= !isSuper;
  }

  @Override
  public void visitInvokeDynamicInsn(
      String name, String descriptor, Handle bootstrap, Object... constants) {
    accept(false);
  }

  /** Any jump, switch or handler has a label. */
  @Override
  public void visitLabel(Label label) {
    accept(false);
  }
}
