package dev.msgsend.codegen.support;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Makes the stack overflow before an attempt is entered or a home is made, if there would be no
 * room afterwards to unwind it. A handler may have to load classes, link sites, or exit to the
 * interpreter, and all of that takes stack.
 *
 * <p>Each method does nothing, but declares thousands of local variables, which is why it is
 * generated. HotSpot checks at the start of any method that there is room to interpret it, with all
 * that it has inlined. In compiled code a reserve thus costs one store for each page.
 */
public abstract class Reserve {
  private static final int HANDLER_BYTES = 32 << 10;

  /** Less, so that a clean-up at the end of the stack can still call a body that has a home. */
  private static final int HOME_BYTES = 16 << 10;

  /** More than HotSpot inlines. */
  private static final int LONG_METHOD = 330;

  private static final Reserve INSTANCE = generate();

  /** Never set. Testing it leaves a way back to the JVM's interpreter in compiled code. */
  boolean never;

  Reserve() {}

  /** Initializes this class, which must not be left until the stack is nearly full. */
  public static void prepare() {}

  /** Requires room for a handler or a clean-up. */
  public static void forHandler() {
    INSTANCE.handler();
  }

  /**
   * The same, for code that handlers run too, such as the interpreter. If the JIT inlined the check
   * there, they would need the whole reserve themselves.
   */
  public static void forHandlerApart() {
    INSTANCE.handlerApart();
  }

  /** Requires room to end a home. */
  public static void forHome() {
    INSTANCE.home();
  }

  abstract void handler();

  abstract void handlerApart();

  abstract void home();

  private static Reserve generate() {
    String base = Type.getInternalName(Reserve.class);
    ClassWriter writer = new ClassWriter(0);
    writer.visit(V17, ACC_FINAL | ACC_SUPER, base + "Frames", null, base, null);
    MethodVisitor constructor = writer.visitMethod(0, "<init>", "()V", null, null);
    constructor.visitVarInsn(ALOAD, 0);
    constructor.visitMethodInsn(INVOKESPECIAL, base, "<init>", "()V", false);
    constructor.visitInsn(RETURN);
    constructor.visitMaxs(1, 1);
    write(writer, "handler", HANDLER_BYTES, 0);
    write(writer, "handlerApart", HANDLER_BYTES, LONG_METHOD);
    write(writer, "home", HOME_BYTES, 0);
    try {
      Lookup made = MethodHandles.lookup().defineHiddenClass(writer.toByteArray(), true);
      return (Reserve) made.lookupClass().getDeclaredConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot generate the stack reserve", e);
    }
  }

  /** Writes {@code if (never) Thread.yield();} with a frame of so many bytes. */
  private static void write(ClassWriter writer, String name, int bytes, int padding) {
    MethodVisitor code = writer.visitMethod(0, name, "()V", null, null);
    Label end = new Label();
    code.visitVarInsn(ALOAD, 0);
    code.visitFieldInsn(GETFIELD, Type.getInternalName(Reserve.class), "never", "Z");
    code.visitJumpInsn(IFEQ, end);
    for (int i = 0; i < padding; i++) {
      code.visitInsn(NOP);
    }
    code.visitMethodInsn(INVOKESTATIC, "java/lang/Thread", "yield", "()V", false);
    code.visitLabel(end);
    code.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
    code.visitInsn(RETURN);
    code.visitMaxs(1, bytes / Long.BYTES);
  }
}
