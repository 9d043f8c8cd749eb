package dev.msgsend.codegen.emit;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DCONST_0;
import static org.objectweb.asm.Opcodes.FCONST_0;
import static org.objectweb.asm.Opcodes.I2B;
import static org.objectweb.asm.Opcodes.I2C;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.I2S;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.SIPUSH;
import static org.objectweb.asm.Opcodes.SWAP;

import dev.msgsend.codegen.ir.Casts;
import dev.msgsend.codegen.load.CodeLoader;
import dev.msgsend.codegen.support.LineTable;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Types;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * The instructions of one JVM method, written in terms of Java classes. A type that the generated
 * class may not name is {@linkplain CodeLoader#erase erased}, and tested through its {@code Class}
 * object.
 */
final class Code extends MethodVisitor {
  final String name;
  final ClassFile file;
  final CodeLoader loader;
  final MethodVisitor writer;
  private final SortedMap<Integer, Map.Entry<Label, Integer>> lines = new TreeMap<>();

  /** How many sends have been written; see {@link Stubs}. */
  int sends;

  /** Null unless the method holds a body. */
  @Nullable
  LineTable lineTable;

  private @Nullable List<Class<?>> padding;

  Code(ClassFile file, String name, MethodVisitor writer) {
    super(ASM9, writer);
    this.name = name;
    this.file = file;
    this.loader = file.unit.loader;
    this.writer = writer;
    writer.visitCode();
  }

  /**
   * This method's {@link Padding}. It is chosen at the first send, so a method with none uses up
   * none.
   */
  List<Class<?>> padding() {
    if (padding == null) {
      padding = Padding.choose(file.unit.state.turns.getAndIncrement());
    }
    return padding;
  }

  Label here() {
    Label label = new Label();
    writer.visitLabel(label);
    return label;
  }

  void load(int slot, Class<?> type) {
    visitVarInsn(Type.getType(type).getOpcode(ILOAD), slot);
  }

  void store(int slot, Class<?> type) {
    visitVarInsn(Type.getType(type).getOpcode(ISTORE), slot);
  }

  /** Writes the variant of an int instruction that suits the type. */
  void typed(int opcode, Class<?> type) {
    visitInsn(Type.getType(type).getOpcode(opcode));
  }

  void pop(Class<?> type) {
    if (type != void.class) {
      visitInsn(Casts.slots(type) == 2 ? POP2 : POP);
    }
  }

  void invoke(Class<?> owner, String method, Class<?> result, Class<?>... parameters) {
    visitMethodInsn(
        owner.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL,
        Type.getInternalName(owner),
        method,
        MethodType.methodType(result, parameters).toMethodDescriptorString(),
        owner.isInterface());
  }

  void invokeStatic(Class<?> owner, String method, Class<?> result, Class<?>... parameters) {
    String descriptor = MethodType.methodType(result, parameters).toMethodDescriptorString();
    visitMethodInsn(INVOKESTATIC, Type.getInternalName(owner), method, descriptor, false);
  }

  void constant(@Nullable Object value, Class<?> type) {
    if (value == null) {
      visitInsn(ACONST_NULL);
    } else if (type.isPrimitive()) {
      primitive(requireNonNull(Casts.convert(value, value.getClass(), type)), type);
    } else if (ClassFile.isPoolString(value) && file.hasRoomInPool()) {
      visitLdcInsn(value);
    } else {
      file.loadConstant(this, value, loader.erase(type));
    }
  }

  private void primitive(Object value, Class<?> type) {
    if (value.equals(0L) || value.equals(1L)) {
      visitInsn(LCONST_0 + ((Long) value).intValue());
    } else if (value.equals(0.0) || value.equals(1.0)) {
      visitInsn(DCONST_0 + ((Double) value).intValue());
    } else if (value.equals(0f) || value.equals(1f)) {
      visitInsn(FCONST_0 + ((Float) value).intValue());
    } else if (value instanceof Long || value instanceof Float || value instanceof Double) {
      literal(value, type);
    } else if (value instanceof Boolean truth) {
      integer(truth ? 1 : 0);
    } else {
      integer((Integer) requireNonNull(Casts.convert(value, type, int.class)));
    }
  }

  void integer(int value) {
    if (value >= -1 && value <= 5) {
      visitInsn(ICONST_0 + value);
    } else if (value == (short) value) {
      visitIntInsn(value == (byte) value ? BIPUSH : SIPUSH, value);
    } else {
      literal(value, int.class);
    }
  }

  private void literal(Object value, Class<?> type) {
    if (file.hasRoomInPool()) {
      visitLdcInsn(value);
    } else {
      file.loadConstant(this, value, Object.class);
      convert(Object.class, type);
    }
  }

  /** Pushes zero, false or nil. */
  void zero(Class<?> type) {
    constant(Conversions.zero(type), type);
  }

  /** Calls a method of the library's own. */
  void invokeOwn(Class<?> owner, String method, Class<?> result, Class<?>... parameters) {
    file.use(owner);
    invokeStatic(owner, method, result, parameters);
  }

  void instanceOf(Class<?> type) {
    if (loader.canUse(type)) {
      visitTypeInsn(INSTANCEOF, Type.getInternalName(type));
    } else {
      askClass(type, "isInstance", boolean.class);
    }
  }

  void convert(Class<?> from, Class<?> to) {
    if (from == to) {
      return;
    }
    if (from.isPrimitive() && to.isPrimitive()) {
      convertNumber(Type.getType(from), Type.getType(to));
    } else if (from.isPrimitive()) {
      invokeStatic(Types.boxed(from), "valueOf", Types.boxed(from), from);
    } else if (to.isPrimitive()) {
      Class<?> held = Casts.held(from, to);
      convert(from, Types.boxed(held));
      invoke(Types.boxed(held), held.getName() + "Value", held);
      convert(held, to);
    } else if (to != Object.class) {
      Class<?> known = loader.erase(from);
      if (!to.isAssignableFrom(from) && !loader.canUse(to)) {
        askClass(to, "cast", Object.class);
        known = Object.class;
      }
      if (!loader.erase(to).isAssignableFrom(known)) {
        visitTypeInsn(CHECKCAST, Type.getInternalName(loader.erase(to)));
      }
    }
  }

  /**
   * Makes the verifier see exactly this type where paths will meet. Frames merge any two different
   * classes to Object, which spares us loading classes to find a common superclass.
   */
  void settle(Class<?> type) {
    Class<?> erased = loader.erase(type);
    Class<?> element = erased;
    while (element.isArray()) {
      element = element.getComponentType();
    }
    if (erased != Object.class && !Modifier.isFinal(element.getModifiers())) {
      visitTypeInsn(CHECKCAST, Type.getInternalName(erased));
    }
  }

  private void askClass(Class<?> type, String method, Class<?> result) {
    constant(type, Class.class);
    visitInsn(SWAP);
    invoke(Class.class, method, result, Object.class);
  }

  private void convertNumber(Type from, Type to) {
    // The JVM numbers int, long, float and double 0 to 3, and has three conversions from each.
    int source = from.getOpcode(IADD) - IADD;
    int target = to.getOpcode(IADD) - IADD;
    if (source != target) {
      visitInsn(I2L + 3 * source + (target > source ? target - 1 : target));
    }
    switch (to.getSort()) {
      case Type.BYTE -> visitInsn(I2B);
      case Type.CHAR -> visitInsn(I2C);
      case Type.SHORT -> visitInsn(I2S);
      default -> {}
    }
  }

  /** Notes where a line starts. Of several that start at one instruction, the last is its own. */
  void lineAt(Label start, int line) {
    lines.put(start.getOffset(), Map.entry(start, line));
  }

  void finish() {

    for (Map.Entry<Label, Integer> line : lines.headMap(here().getOffset()).values()) {
      writer.visitLineNumber(requireNonNull(lineTable).number(line.getValue()), line.getKey());
    }
    writer.visitMaxs(0, 0);
    writer.visitEnd();
  }
}
