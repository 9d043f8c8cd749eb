package dev.msgsend.codegen;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.H_GETSTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import dev.msgsend.DynRuntime;
import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.LimitExceededException;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Type;

/**
 * One JVM class being written, with its constants. Those are static final fields and not dynamic
 * constants, because JDK 17 will not compile a method while one of the latter is unresolved, as it
 * is in any branch that has not run yet.
 */
final class ClassFile {
  /** What the static initializer, at up to 11 bytes for each, has room for. */
  static final int MAX_CONSTANTS = 5000;

  /** A third of the 65,535 bytes that a string in the constant pool can have. */
  private static final int MAX_POOL_STRING = 21_845;

  private static final Handle GET_STATIC_FINAL = new Handle(
      H_INVOKESTATIC,
      Type.getInternalName(ConstantBootstraps.class),
      "getStaticFinal",
      MethodType.methodType(Object.class, Lookup.class, String.class, Class.class, Class.class)
          .toMethodDescriptorString(),
      false);

  private record Constant(String field, Object value, Class<?> type) {}

  final Unit unit;
  final String name;
  private final Origin origin;
  private final ClassWriter writer = new FramesWithoutLoading();
  private final List<Constant> constants = new ArrayList<>();
  private final Map<Class<?>, IdentityHashMap<Object, Constant>> constantsByType = new HashMap<>();
  private final Map<String, Routine> routines = new HashMap<>();
  private final JvmNames methodNames = new JvmNames();
  private final JvmNames fieldNames = new JvmNames();
  private @Nullable Stubs stubs;
  private @Nullable Handle paddedBootstrap;

  ClassFile(Unit unit, Origin origin, String name, Class<?> superclass, int access) {
    this.unit = unit;
    this.origin = origin;
    this.name = name;
    writer.visit(
        V17, ACC_PUBLIC | ACC_SUPER | access, name, null, Type.getInternalName(superclass), null);
    if (origin.sourceFile() != null && origin.sourceFile().length() <= MAX_POOL_STRING) {
      writer.visitSource(origin.sourceFile(), null);
    }
    // A static equals(Object) would hide the one that every object has.
    methodNames.unique("equals");
  }

  /** Whether {@code ldc} would load this very object. */
  @SuppressWarnings("ReferenceEquality")
  static boolean isPoolString(Object value) {
    return value instanceof String text
        && text.length() <= MAX_POOL_STRING
        && text == text.intern();
  }

  String methodName(String wanted) {
    return methodNames.unique(wanted);
  }

  Handle paddedBootstrap() {
    if (paddedBootstrap == null) {
      OwnBootstrap link = Padding::link;
      paddedBootstrap = link.declareIn(this, "$padded");
    }
    return paddedBootstrap;
  }

  Stubs stubs() {
    if (stubs == null) {
      stubs = new Stubs(this);
    }
    return stubs;
  }

  /** Declares a field under a name close to the wanted one, and returns that name. */
  String field(int access, String wanted, String descriptor) {
    String field = fieldNames.unique(wanted);
    writer.visitField(access, field, descriptor, null, null).visitEnd();
    return field;
  }

  Code method(int access, String method, String descriptor) {
    return new Code(this, writer.visitMethod(access, method, descriptor, null, null));
  }

  /** Starts a method that holds a routine, which is to blame if the method is too large. */
  Code method(int access, String method, String descriptor, Routine routine) {
    routines.put(method, routine);
    return method(access, method, descriptor);
  }

  void loadConstant(Code code, Object value, Class<?> type) {
    code.visitFieldInsn(GETSTATIC, name, constant(value, type).field, Type.getDescriptor(type));
  }

  Handle runtimeGetter() {
    String field = constant(unit.runtime, DynRuntime.class).field;
    return new Handle(H_GETSTATIC, name, field, Type.getDescriptor(DynRuntime.class), false);
  }

  /** Any object, in a form that a bootstrap can take. */
  Object bootstrapArgument(Object value) {
    if (value instanceof String text && text.length() <= MAX_POOL_STRING) {
      return text;
    }
    String field = constant(value, Object.class).field;
    return new ConstantDynamic(
        field, "Ljava/lang/Object;", GET_STATIC_FINAL, Type.getObjectType(name));
  }

  private Constant constant(Object value, Class<?> type) {
    return constantsByType
        .computeIfAbsent(type, t -> new IdentityHashMap<>())
        .computeIfAbsent(value, v -> {
          if (constants.size() == MAX_CONSTANTS) {
            throw origin.error(
                0, "the code has more than " + MAX_CONSTANTS + " constant objects; split it");
          }
          String field = field(
              ACC_PRIVATE | ACC_STATIC | ACC_FINAL,
              "$" + constants.size(),
              Type.getDescriptor(type));
          constants.add(new Constant(field, value, type));
          return constants.get(constants.size() - 1);
        });
  }

  Object[] constants() {
    return constants.stream().map(Constant::value).toArray();
  }

  byte[] toBytes() {
    try {
      if (stubs != null) {
        stubs.finish(unit.workshop);
      }
      writeInitializer();
      return writer.toByteArray();
    } catch (MethodTooLargeException e) {
      Routine routine = routines.get(e.getMethodName());
      throw routine == null
          ? origin.error(0, Emitter.TOO_LARGE)
          : routine.error(routine.line, Emitter.TOO_LARGE);
    } catch (LimitExceededException e) {
      throw origin.error(0, Emitter.TOO_COMPLEX);
    } catch (ClassTooLargeException e) {
      throw origin.error(
          0, "the code exceeds the JVM's limit of 65,535 constants in one class; split it");
    }
  }

  private void writeInitializer() {
    Code code = method(ACC_STATIC, "<clinit>", "()V");
    code.visitLdcInsn(Type.getObjectType(name));
    code.invoke(Class.class, "getClassLoader", ClassLoader.class);
    code.convert(Object.class, Function.class);
    code.invokeStatic(MethodHandles.class, "lookup", Lookup.class);
    code.invoke(Function.class, "apply", Object.class, Object.class);
    code.convert(Object.class, Object[].class);
    for (int i = 0; i < constants.size(); i++) {
      Constant constant = constants.get(i);
      code.visitInsn(DUP);
      code.integer(i);
      code.visitInsn(AALOAD);
      code.convert(Object.class, constant.type);
      code.visitFieldInsn(PUTSTATIC, name, constant.field, Type.getDescriptor(constant.type));
    }
    code.visitInsn(RETURN);
    code.finish();
  }

  /** See {@link Code#settle} for why Object is always good enough. */
  private static final class FramesWithoutLoading extends ClassWriter {
    FramesWithoutLoading() {
      super(COMPUTE_FRAMES);
      // ASM's own limits would refuse a long script with a thousand variables.
      setComputeLimits(64 << 20, 500_000_000);
    }

    @Override
    protected String getCommonSuperClass(String first, String second) {
      return "java/lang/Object";
    }
  }
}
