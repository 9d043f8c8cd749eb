package dev.msgsend.codegen;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import dev.msgsend.codegen.Node.Local;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * The boxes of variables that closures share. A cell is a plain object with one field, so escape
 * analysis removes it along with a closure that does not escape. A runtime has one cell class for
 * objects and one for each primitive type.
 */
final class Cells {
  private static final String FIELD = "value";

  private final Workshop workshop;
  private final Map<Class<?>, Class<?>> classes = new HashMap<>();

  Cells(Workshop workshop) {
    this.workshop = workshop;
  }

  /** The type of the slot or capture that holds the node. */
  static Class<?> storageType(Unit unit, Node node) {
    return node instanceof Local local && local.needsCell() ? cellFor(unit, node.type) : node.type;
  }

  static @Nullable Object zero(Class<?> type) {
    if (type == boolean.class) {
      return false;
    }
    return type.isPrimitive() ? 0 : null;
  }

  static void create(Code code, Class<?> type) {
    Class<?> cell = cellFor(code.file.unit, type);
    code.invokeStatic(cell, "of", cell, content(type));
  }

  static void get(Code code, Class<?> type) {
    access(code, GETFIELD, type);
    code.convert(content(type), type);
  }

  static void set(Code code, Class<?> type) {
    access(code, PUTFIELD, type);
  }

  private static void access(Code code, int opcode, Class<?> type) {
    String cell = Type.getInternalName(cellFor(code.file.unit, type));
    code.visitFieldInsn(opcode, cell, FIELD, Type.getDescriptor(content(type)));
  }

  private static Class<?> content(Class<?> type) {
    return type.isPrimitive() ? type : Object.class;
  }

  private static Class<?> cellFor(Unit unit, Class<?> type) {
    Class<?> cell = unit.workshop.cells.holding(content(type));
    if (!unit.loader.canUse(cell)) {
      throw new IllegalStateException("the name " + cell.getName() + " is taken by another class");
    }
    return cell;
  }

  private synchronized Class<?> holding(Class<?> content) {
    return classes.computeIfAbsent(content, this::generate);
  }

  private Class<?> generate(Class<?> content) {
    String name = "msgsend/Cell$" + content.getSimpleName();
    Type type = Type.getType(content);
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(V17, ACC_PUBLIC | ACC_FINAL | ACC_SUPER, name, null, "java/lang/Object", null);
    writer.visitField(ACC_PUBLIC, FIELD, type.getDescriptor(), null, null).visitEnd();

    MethodVisitor init = writer.visitMethod(ACC_PRIVATE, "<init>", "()V", null, null);
    init.visitVarInsn(ALOAD, 0);
    init.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
    init.visitInsn(RETURN);
    init.visitMaxs(0, 0);

    String descriptor = Type.getMethodDescriptor(Type.getObjectType(name), type);
    MethodVisitor of = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "of", descriptor, null, null);
    of.visitTypeInsn(NEW, name);
    of.visitInsn(DUP);
    of.visitMethodInsn(INVOKESPECIAL, name, "<init>", "()V", false);
    of.visitInsn(DUP);
    of.visitVarInsn(type.getOpcode(ILOAD), 0);
    of.visitFieldInsn(PUTFIELD, name, FIELD, type.getDescriptor());
    of.visitInsn(ARETURN);
    of.visitMaxs(0, 0);

    byte[] bytes = writer.toByteArray();
    workshop.dump(name, bytes);
    return workshop.sharedLoader.define(name.replace('/', '.'), bytes);
  }
}
