package dev.msgsend.codegen.emit;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import dev.msgsend.codegen.ir.Origin;
import dev.msgsend.codegen.ir.Site;
import dev.msgsend.codegen.load.JvmNames;
import dev.msgsend.codegen.support.SiteFactory;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * One JVM class being written, with its constants. Those are static final fields and not dynamic
 * constants, because JDK 17 will not compile a method while one of the latter is unresolved, as it
 * is in any branch that has not run yet.
 */
final class ClassFile {
  /**
   * How many constants get a field: the static initializer takes up to 11 bytes to set each, and is
   * limited in size like any method. Further constants are read from an array, so they are not
   * constants to the JIT.
   */
  private static final int MAX_FIELDS = 4000;

  /** How many numbers and strings go in the constant pool, which the sites need too. */
  private static final int MAX_LITERALS = 8000;

  /** A string in the constant pool has at most 65,535 bytes, and a character takes up to three. */
  private static final int MAX_POOL_STRING = 21_845;

  private static final String ALL_CONSTANTS = "$constants";
  private static final String LINK =
      "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;I)Ljava/lang/invoke/CallSite;";

  private record Constant(int index, @Nullable String field, Class<?> type) {}

  final Unit unit;
  final String name;
  final Origin origin;
  private final ClassWriter writer = new FramesWithoutLoading();
  private final List<Object> values = new ArrayList<>();
  private final List<Constant> fields = new ArrayList<>();
  private final IdentityHashMap<Object, Constant> constants = new IdentityHashMap<>();
  private final Map<Object, Object> numbers = new HashMap<>();
  private final List<SiteFactory> linkers = new ArrayList<>();
  private final Map<String, SiteLinker> siteLinkers = new HashMap<>();
  private final IdentityHashMap<SiteFactory, Integer> linkerNumbers = new IdentityHashMap<>();
  private final JvmNames methodNames = new JvmNames();
  private final JvmNames fieldNames = new JvmNames();
  private @Nullable Stubs stubs;
  private int literals;

  ClassFile(
      Unit unit,
      Origin origin,
      String name,
      Class<?> superclass,
      int access,
      Class<?>... interfaces) {
    this.unit = unit;
    this.origin = origin;
    this.name = name;
    String[] implemented = new String[interfaces.length];
    for (int i = 0; i < implemented.length; i++) {
      implemented[i] = use(interfaces[i]);
    }
    writer.visit(V17, ACC_PUBLIC | ACC_SUPER | access, name, null, use(superclass), implemented);
    if (origin.sourceFile() != null && origin.sourceFile().length() <= MAX_POOL_STRING) {
      writer.visitSource(origin.sourceFile(), null);
    }
    // A static equals(Object) would hide the one that every object has.
    methodNames.unique("equals");
  }

  /** Whether {@code ldc} would load this very object. */
  static boolean isPoolString(Object value) {
    return value instanceof String text
        && text.length() <= MAX_POOL_STRING
        && text == text.intern();
  }

  /** Counts a literal, and tells whether it may go in the constant pool. */
  boolean hasRoomInPool() {
    return ++literals <= MAX_LITERALS;
  }

  /** The JVM name of a class that this one cannot do without. */
  String use(Class<?> type) {
    if (!unit.loader.canUse(type)) {
      throw new IllegalStateException("the name " + type.getName() + " is taken by another class");
    }
    return Type.getInternalName(type);
  }

  String methodName(String wanted) {
    return methodNames.unique(wanted);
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
    exactField(access, field, descriptor);
    return field;
  }

  /** Adds a field under a name that no other can have. */
  void exactField(int access, String field, String descriptor) {
    writer.visitField(access, field, descriptor, null, null).visitEnd();
  }

  Code method(int access, String method, String descriptor) {
    return new Code(this, method, writer.visitMethod(access, method, descriptor, null, null));
  }

  void loadConstant(Code code, Object value, Class<?> type) {
    Object shared = shared(value);
    Constant constant = constants.get(shared);
    if (constant == null) {
      constant = addConstant(shared, type);
    }
    if (constant.field != null) {
      code.visitFieldInsn(GETSTATIC, name, constant.field, Type.getDescriptor(constant.type));
    } else {
      code.visitFieldInsn(GETSTATIC, name, ALL_CONSTANTS, "[Ljava/lang/Object;");
      // In two halves, so that the index needs no room in the pool either.
      code.integer(constant.index >> 15);
      code.integer(15);
      code.visitInsn(ISHL);
      code.integer(constant.index & Short.MAX_VALUE);
      code.visitInsn(IOR);
      code.visitInsn(AALOAD);
    }
    code.convert(constant.type, type);
  }

  /** One box stands for all that are equal to it, unless the language can tell them apart. */
  private Object shared(Object value) {
    boolean isNumber = value instanceof Long || value instanceof Double;
    return isNumber && !unit.state.runtime.options().numberIdentity()
        ? Objects.requireNonNullElse(numbers.putIfAbsent(value, value), value)
        : value;
  }

  private Constant addConstant(Object value, Class<?> type) {
    Constant constant = new Constant(values.size(), null, Object.class);
    if (fields.size() < MAX_FIELDS) {
      String field = field(
          ACC_PRIVATE | ACC_STATIC | ACC_FINAL, "$" + fields.size(), Type.getDescriptor(type));
      constant = new Constant(values.size(), field, type);
      fields.add(constant);
    }
    values.add(value);
    constants.put(value, constant);
    return constant;
  }

  /** The linker of a site. Sites that are alike share one, and so their room in the pool. */
  SiteFactory linker(Site site, int padding) {
    SiteLinker linker = new SiteLinker(unit.state.runtime, site, padding);
    return site.tag() != null
        ? linker
        : Objects.requireNonNullElse(
            siteLinkers.putIfAbsent(site.kind().name() + padding + site.name(), linker), linker);
  }

  void invokeDynamic(MethodVisitor code, String label, MethodType type, SiteFactory linker) {
    if (linkerNumbers.putIfAbsent(linker, linkers.size()) == null) {
      linkers.add(linker);
    }
    Handle bootstrap = new Handle(
        H_INVOKESTATIC, Type.getInternalName(SiteFactory.class), "bootstrap", LINK, true);
    code.visitInvokeDynamicInsn(
        JvmNames.legal(label),
        type.toMethodDescriptorString(),
        bootstrap,
        linkerNumbers.get(linker));
  }

  byte[] toBytes() {
    try {
      if (stubs != null) {
        stubs.finish();
      }
      writeInitializer();
      return writer.toByteArray();
    } catch (ClassTooLargeException e) {
      throw origin.error(
          0,
          "the code uses more names than the 65,535 constants of one JVM class can hold; split it");
    }
  }

  void offer(byte[] bytes) {
    unit.loader.offer(name, bytes, values.toArray(), List.copyOf(linkers));
  }

  private void writeInitializer() {
    Code code = method(ACC_STATIC, "<clinit>", "()V");
    code.visitLdcInsn(Type.getObjectType(name));
    code.invoke(Class.class, "getClassLoader", ClassLoader.class);
    code.convert(Object.class, Function.class);
    code.invokeStatic(MethodHandles.class, "lookup", Lookup.class);
    code.invoke(Function.class, "apply", Object.class, Object.class);
    code.convert(Object.class, Object[].class);
    for (Constant constant : fields) {
      code.visitInsn(DUP);
      code.integer(constant.index);
      code.visitInsn(AALOAD);
      code.convert(Object.class, constant.type);
      code.visitFieldInsn(PUTSTATIC, name, constant.field, Type.getDescriptor(constant.type));
    }
    if (values.size() > fields.size()) {
      writer
          .visitField(
              ACC_PRIVATE | ACC_STATIC | ACC_FINAL,
              ALL_CONSTANTS,
              "[Ljava/lang/Object;",
              null,
              null)
          .visitEnd();
      code.visitFieldInsn(PUTSTATIC, name, ALL_CONSTANTS, "[Ljava/lang/Object;");
    }
    code.visitInsn(RETURN);
    code.finish();
  }

  /** See {@link Code#settle} for why Object is always good enough. */
  private static final class FramesWithoutLoading extends ClassWriter {
    FramesWithoutLoading() {
      super(COMPUTE_FRAMES);
      try {
        // Splitting bounds a method well within these, but not within ASM's defaults.
        setComputeLimits(256 << 20, 2_000_000_000);
      } catch (NoSuchMethodError noLimits) {
        // The user's own ASM is older than 9.11, and has no limits to raise.
      }
    }

    @Override
    protected String getCommonSuperClass(String first, String second) {
      return "java/lang/Object";
    }
  }
}
