package dev.msgsend.codegen.emit;

import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynRuntime;
import dev.msgsend.Signature;
import dev.msgsend.codegen.ir.Casts;
import dev.msgsend.codegen.ir.Header;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.load.CodeLoader;
import dev.msgsend.codegen.support.LineTable;
import dev.msgsend.codegen.support.Rebindable;
import dev.msgsend.internal.Types;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/**
 * The final subclass of {@link Closure} for one body, with a field for each capture. The body goes
 * straight into the {@code call} method that fits, or else into {@code run}, so that a stack trace
 * shows it once.
 */
final class ClosureClass {
  static final String FACTORY = "of";

  /** The most arguments that a {@code call} method takes. */
  private static final int MAX_DIRECT = 4;

  private static final String RUN = "([Ljava/lang/Object;)Ljava/lang/Object;";

  private record Capture(String field, Type type) {}

  /**
   * The class of the closures, which is asked for only when the first one is made: a language's
   * first methods are compiled before that class exists.
   */
  private record Isa(DynRuntime runtime, Signature signature) implements CodeLoader.Deferred {
    @Override
    public Object get() {
      return runtime.closureClass(signature);
    }
  }

  final ClassFile file;

  /** Closures nested in this one have names that start with it. */
  final String prefix;

  private final Routine routine;
  private final Header header;
  private final Signature signature;
  private final List<Capture> captures = new ArrayList<>();

  ClosureClass(Unit unit, Routine routine, String name, String prefix) {
    this.routine = routine;
    this.header = routine.header;
    this.prefix = prefix;
    this.signature = header.closureSignature();
    this.file = capturesSelf()
        ? unit.newFile(header.origin(), name, Closure.class, ACC_FINAL, Rebindable.class)
        : unit.newFile(header.origin(), name, Closure.class, ACC_FINAL);
    for (int register = header.parameters(); register < header.inputs(); register++) {
      boolean isSelf = register == header.self();
      Type type = isSelf
          ? unit.jvmType(header.selfType())
          : Type.getType(unit.loader.erase(routine.type(register)));
      String wanted =
          isSelf ? "self" : Objects.requireNonNullElse(routine.name(register), "captured");
      captures.add(
          new Capture(file.field(ACC_PRIVATE | ACC_FINAL, wanted, type.getDescriptor()), type));
    }
  }

  private boolean capturesSelf() {
    return header.self() >= header.parameters();
  }

  /**
   * Makes a closure of the captures on the stack. A factory is shorter than {@code new}, and does
   * not make the verifier load the class.
   */
  void create(Code code) {
    code.visitMethodInsn(INVOKESTATIC, file.name, FACTORY, taking(Closure.class), false);
  }

  void loadCapture(Code code, int register) {
    Capture capture = captures.get(register - header.parameters());
    code.visitVarInsn(ALOAD, 0);
    code.visitFieldInsn(GETFIELD, file.name, capture.field, capture.type.getDescriptor());
  }

  void write() {
    writeConstructor();
    writeFactory();
    writeGetter("signature", signature, Signature.class);
    writeGetter("name", header.name(), String.class);
    if (capturesSelf()) {
      writeWithSelf();
    }
    int count = header.parameters() - 1;
    if (count == signature.requiredCount() && count <= MAX_DIRECT) {
      writeCall(count);
    } else {
      Code run = file.method(ACC_PROTECTED, "run", RUN);
      writeBody(run, true, 2);
    }
  }

  private void writeConstructor() {
    Code code = file.method(ACC_PRIVATE, "<init>", taking(void.class));
    code.visitVarInsn(ALOAD, 0);
    code.constant(new Isa(file.unit.state.runtime, signature), DynClass.class);
    String descriptor = Type.getMethodDescriptor(Type.VOID_TYPE, Type.getType(DynClass.class));
    code.visitMethodInsn(
        INVOKESPECIAL, Type.getInternalName(Closure.class), "<init>", descriptor, false);
    int slot = 1;
    for (Capture capture : captures) {
      code.visitVarInsn(ALOAD, 0);
      code.visitVarInsn(capture.type.getOpcode(ILOAD), slot);
      code.visitFieldInsn(PUTFIELD, file.name, capture.field, capture.type.getDescriptor());
      slot += capture.type.getSize();
    }
    code.visitInsn(RETURN);
    code.finish();
  }

  private void writeFactory() {
    Code code = file.method(ACC_PUBLIC | ACC_STATIC, FACTORY, taking(Closure.class));
    code.visitTypeInsn(NEW, file.name);
    code.visitInsn(DUP);
    int slot = 0;
    for (Capture capture : captures) {
      code.visitVarInsn(capture.type.getOpcode(ILOAD), slot);
      slot += capture.type.getSize();
    }
    code.visitMethodInsn(INVOKESPECIAL, file.name, "<init>", taking(void.class), false);
    code.visitInsn(ARETURN);
    code.finish();
  }

  private void writeWithSelf() {
    Code code = file.method(
        ACC_PUBLIC, "withSelf", methodType(Closure.class, Object.class).toMethodDescriptorString());
    for (int register = header.parameters(); register < header.inputs(); register++) {
      if (register == header.self()) {
        code.visitVarInsn(ALOAD, 1);
        file.unit.castSelf(code, header.selfType());
      } else {
        loadCapture(code, register);
      }
    }
    create(code);
    code.visitInsn(ARETURN);
    code.finish();
  }

  private void writeGetter(String name, Object value, Class<?> type) {
    Code code = file.method(ACC_PUBLIC, name, Type.getMethodDescriptor(Type.getType(type)));
    code.constant(value, type);
    code.visitInsn(ARETURN);
    code.finish();
  }

  private void writeCall(int count) {
    String descriptor = MethodType.genericMethodType(count).toMethodDescriptorString();
    Code call = file.method(ACC_PUBLIC, "call", descriptor);
    divertMisfits(call, count);
    writeBody(call, false, count + 1);

    Code run = file.method(ACC_PROTECTED | ACC_SYNTHETIC, "run", RUN);
    run.visitVarInsn(ALOAD, 0);
    for (int i = 0; i < count; i++) {
      element(run, i);
    }
    run.visitMethodInsn(INVOKEVIRTUAL, file.name, "call", descriptor, false);
    run.visitInsn(ARETURN);
    run.finish();
  }

  /**
   * Leaves arguments of other types to {@code callWith}, which converts them or explains why not.
   */
  private void divertMisfits(Code call, int count) {
    Label misfit = null;
    for (int slot = 1; slot <= count; slot++) {
      Class<?> type = routine.type(slot);
      if (type != Object.class) {
        misfit = misfit == null ? new Label() : misfit;
        Label fits = new Label();
        if (!type.isPrimitive()) {
          call.visitVarInsn(ALOAD, slot);
          call.visitJumpInsn(IFNULL, fits);
        }
        call.visitVarInsn(ALOAD, slot);
        call.instanceOf(Types.boxed(type));
        call.visitJumpInsn(IFEQ, misfit);
        call.visitLabel(fits);
      }
    }
    if (misfit == null) {
      return;
    }
    Label body = new Label();
    call.visitJumpInsn(GOTO, body);
    call.visitLabel(misfit);
    call.lineAt(misfit, LineTable.NO_FRAME);
    call.visitVarInsn(ALOAD, 0);
    call.integer(count);
    call.visitTypeInsn(ANEWARRAY, "java/lang/Object");
    for (int i = 0; i < count; i++) {
      call.visitInsn(DUP);
      call.integer(i);
      call.visitVarInsn(ALOAD, i + 1);
      call.visitInsn(AASTORE);
    }
    call.invoke(Closure.class, "callWith", Object.class, Object[].class);
    call.visitInsn(ARETURN);
    call.visitLabel(body);
    call.lineAt(body, 0);
  }

  /** Gives each parameter a slot of its own type, and writes the routine. */
  private void writeBody(Code code, boolean fromArray, int firstFree) {
    int[] slots = new int[header.parameters() + 1];
    int free = firstFree;
    for (int register = 1; register < header.parameters(); register++) {
      Class<?> type = routine.type(register);
      slots[register] = register;
      if (fromArray || type != Object.class) {
        if (fromArray) {
          element(code, register - 1);
        } else {
          code.visitVarInsn(ALOAD, register);
        }
        code.convert(Object.class, type);
        code.store(free, type);
        slots[register] = free;
        free += Casts.slots(type);
      }
    }
    slots[header.parameters()] = free;
    file.unit.writeBody(routine, code, slots, this, null);
  }

  private static void element(Code code, int index) {
    code.visitVarInsn(ALOAD, 1);
    code.integer(index);
    code.visitInsn(AALOAD);
  }

  private String taking(Class<?> result) {
    Type[] types = new Type[captures.size()];
    for (int i = 0; i < types.length; i++) {
      types[i] = captures.get(i).type;
    }
    return Type.getMethodDescriptor(Type.getType(result), types);
  }
}
