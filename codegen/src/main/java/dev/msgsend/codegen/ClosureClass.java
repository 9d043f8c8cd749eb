package dev.msgsend.codegen;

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
import dev.msgsend.codegen.Node.Given;
import java.lang.invoke.MethodType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

  final ClassFile file;
  private final Routine routine;
  private final String prefix;
  private final Signature signature;
  private final Map<Node, Capture> captures = new LinkedHashMap<>();

  /** Closures nested in this one have names that start with the prefix. */
  ClosureClass(Unit unit, Routine routine, String name, String prefix) {
    this.routine = routine;
    this.prefix = prefix;
    this.signature = routine.closureSignature();
    this.file =
        new ClassFile(unit, routine.origin, unit.loader.reserve(name), Closure.class, ACC_FINAL);
    for (Node node : routine.captures) {
      Type type = node instanceof Given given && given.selfOf != null
          ? given.selfOf.jvmType()
          : Type.getType(unit.loader.erase(Cells.storageType(unit, node)));
      String wanted = node instanceof Node.Local local ? local.name : "captured";
      captures.put(
          node,
          new Capture(file.field(ACC_PRIVATE | ACC_FINAL, wanted, type.getDescriptor()), type));
    }
    if (captures.values().stream().mapToInt(c -> c.type.getSize()).sum() > Recorder.MAX_SLOTS) {
      throw routine.error(
          routine.line, "a closure captures more than " + Recorder.MAX_SLOTS + " values");
    }
  }

  /**
   * Makes a closure of the captures on the stack. A factory is shorter than {@code new}, and does
   * not make the verifier load the class.
   */
  void create(Code code) {
    code.visitMethodInsn(INVOKESTATIC, file.name, FACTORY, taking(Closure.class), false);
  }

  void loadCapture(Code code, Node node) {
    Capture capture = Objects.requireNonNull(captures.get(node));
    code.visitVarInsn(ALOAD, 0);
    code.visitFieldInsn(GETFIELD, file.name, capture.field, capture.type.getDescriptor());
  }

  ClassFile write() {
    writeConstructor();
    writeFactory();
    writeGetter("signature", signature, Signature.class);
    writeGetter("name", routine.name, String.class);
    List<Given> parameters = routine.parameters();
    if (parameters.size() == signature.requiredCount() && parameters.size() <= MAX_DIRECT) {
      writeCall(parameters);
    } else {
      writeRun(parameters);
    }
    return file;
  }

  private void writeConstructor() {
    Code code = file.method(ACC_PRIVATE, "<init>", taking(void.class));
    code.visitVarInsn(ALOAD, 0);
    code.constant(isa(file.unit.runtime, signature), DynClass.class);
    String descriptor = Type.getMethodDescriptor(Type.VOID_TYPE, Type.getType(DynClass.class));
    code.visitMethodInsn(
        INVOKESPECIAL, Type.getInternalName(Closure.class), "<init>", descriptor, false);
    int slot = 1;
    for (Capture capture : captures.values()) {
      code.visitVarInsn(ALOAD, 0);
      code.visitVarInsn(capture.type.getOpcode(ILOAD), slot);
      code.visitFieldInsn(PUTFIELD, file.name, capture.field, capture.type.getDescriptor());
      slot += capture.type.getSize();
    }
    code.visitInsn(RETURN);
    code.finish();
  }

  /** A language's first methods are compiled before the class of their closures exists. */
  private static CodeLoader.Deferred isa(DynRuntime runtime, Signature signature) {
    return () -> runtime.closureClass(signature);
  }

  private void writeFactory() {
    Code code = file.method(ACC_PUBLIC | ACC_STATIC, FACTORY, taking(Closure.class));
    code.visitTypeInsn(NEW, file.name);
    code.visitInsn(DUP);
    int slot = 0;
    for (Capture capture : captures.values()) {
      code.visitVarInsn(capture.type.getOpcode(ILOAD), slot);
      slot += capture.type.getSize();
    }
    code.visitMethodInsn(INVOKESPECIAL, file.name, "<init>", taking(void.class), false);
    code.visitInsn(ARETURN);
    code.finish();
  }

  private void writeGetter(String name, Object value, Class<?> type) {
    Code code = file.method(ACC_PUBLIC, name, Type.getMethodDescriptor(Type.getType(type)));
    code.constant(value, type);
    code.visitInsn(ARETURN);
    code.finish();
  }

  private void writeCall(List<Given> parameters) {
    String descriptor = MethodType.genericMethodType(parameters.size()).toMethodDescriptorString();
    Code call = file.method(ACC_PUBLIC, "call", descriptor, routine);
    Emitter emitter = new Emitter(routine, call, this, prefix);
    routine.thisClosure.slot = call.allocate(Closure.class);
    parameters.forEach(parameter -> parameter.slot = call.allocate(Object.class));
    if (parameters.stream().anyMatch(parameter -> parameter.type != Object.class)) {
      emitter.line(routine.line);
      divertMisfits(call, parameters);
    }
    for (Given parameter : parameters) {
      if (parameter.type != Object.class) {
        call.load(parameter.slot, Object.class);
        call.free(parameter.slot, Object.class);
        receive(call, parameter);
      }
    }
    emitter.emit();

    Code run = file.method(ACC_PROTECTED | ACC_SYNTHETIC, "run", RUN);
    run.visitVarInsn(ALOAD, 0);
    for (int i = 0; i < parameters.size(); i++) {
      element(run, i);
    }
    run.visitMethodInsn(INVOKEVIRTUAL, file.name, "call", descriptor, false);
    run.visitInsn(ARETURN);
    run.finish();
  }

  /**
   * Leaves arguments of other types to {@code callWith}, which converts them or explains why not.
   */
  private static void divertMisfits(Code call, List<Given> parameters) {
    Code.Mark misfit = new Code.Mark();
    Code.Mark body = new Code.Mark();
    for (Given parameter : parameters) {
      if (parameter.type != Object.class) {
        Code.Mark fits = new Code.Mark();
        if (!parameter.type.isPrimitive()) {
          call.load(parameter.slot, Object.class);
          call.jump(IFNULL, fits);
        }
        call.load(parameter.slot, Object.class);
        call.instanceOf(Conversions.wrap(parameter.type));
        call.jump(IFEQ, misfit);
        call.place(fits);
      }
    }
    call.jump(GOTO, body);
    call.place(misfit);
    call.visitVarInsn(ALOAD, 0);
    call.integer(parameters.size());
    call.visitTypeInsn(ANEWARRAY, "java/lang/Object");
    for (int i = 0; i < parameters.size(); i++) {
      call.visitInsn(DUP);
      call.integer(i);
      call.load(parameters.get(i).slot, Object.class);
      call.visitInsn(AASTORE);
    }
    call.invoke(Closure.class, "callWith", Object.class, Object[].class);
    call.visitInsn(ARETURN);
    call.place(body);
  }

  private void writeRun(List<Given> parameters) {
    Code run = file.method(ACC_PROTECTED, "run", RUN, routine);
    Emitter emitter = new Emitter(routine, run, this, prefix);
    routine.thisClosure.slot = run.allocate(Closure.class);
    int array = run.allocate(Object[].class);
    emitter.line(routine.line);
    for (int i = 0; i < parameters.size(); i++) {
      element(run, i);
      receive(run, parameters.get(i));
    }
    run.free(array, Object[].class);
    emitter.emit();
  }

  private static void element(Code code, int index) {
    code.visitVarInsn(ALOAD, 1);
    code.integer(index);
    code.visitInsn(AALOAD);
  }

  private static void receive(Code code, Given parameter) {
    code.convert(Object.class, parameter.type);
    parameter.slot = code.allocate(parameter.type);
    code.store(parameter.slot, parameter.type);
  }

  private String taking(Class<?> result) {
    Type[] types = captures.values().stream().map(Capture::type).toArray(Type[]::new);
    return Type.getMethodDescriptor(Type.getType(result), types);
  }
}
