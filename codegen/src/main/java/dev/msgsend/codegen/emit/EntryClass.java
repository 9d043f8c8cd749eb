package dev.msgsend.codegen.emit;

import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.msgsend.codegen.interpret.AdaptiveBody;
import dev.msgsend.codegen.interpret.BareResult;
import dev.msgsend.codegen.interpret.Entry;
import dev.msgsend.codegen.ir.Casts;
import dev.msgsend.codegen.ir.Header;
import dev.msgsend.codegen.ir.Origin;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.load.CompilerState;
import dev.msgsend.codegen.load.JvmNames;
import dev.msgsend.codegen.support.Position;
import dev.msgsend.internal.Types;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/**
 * The compiled {@link Entry} of an adaptive body. The routine is a static method, and the entry's
 * own methods unbox its parameters, or refuse values of other kinds than it was made for.
 */
public final class EntryClass {
  private static final String ENTER = "([Ljava/lang/Object;)Ljava/lang/Object;";

  /** A number keeps a class's name apart from that of the class whose ivars it uses. */
  private static final AtomicInteger COUNT = new AtomicInteger();

  private final ClassFile file;
  private final MethodType type;
  private final String method;
  private final AdaptiveBody body;

  private EntryClass(Unit unit, AdaptiveBody body, Routine routine, boolean guestLines) {
    this.body = body;
    Header header = routine.header;
    Position position = header.position();
    String owner =
        JvmNames.identifier(Objects.requireNonNullElse(position.className(), "function"));
    Origin origin = header.origin();
    if (!guestLines) {
      origin = new Origin(
          origin.mistakes(), origin.className(), origin.classSide(), origin.selector(), null);
    }
    this.file = unit.newFile(origin, COUNT.incrementAndGet() + "$" + owner, Entry.class, ACC_FINAL);
    file.methodName("call");
    file.methodName("enter");
    file.methodName("refuse");
    this.method = file.methodName(position.name() + (position.inClosure() ? "$closure" : ""));
    Class<?>[] parameters = new Class<?>[header.parameters()];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = routine.type(i);
    }
    this.type = methodType(header.result(), parameters);
  }

  /**
   * Compiles a routine that names no class but Object in its type, in a loader of its own.
   *
   * @param lines what its line numbers stand for, or null if they are the guest's
   */
  public static Entry compile(
      CompilerState state, AdaptiveBody body, Routine routine, @Nullable List<Position> lines) {
    Unit unit = new Unit(state, state.newLoader());
    EntryClass entry = new EntryClass(unit, body, routine, lines == null);
    entry.write(routine, lines);
    unit.finish();
    try {
      Lookup lookup = unit.loader.initialize(entry.file.name);
      Entry made =
          (Entry) lookup.lookupClass().getConstructor(AdaptiveBody.class).newInstance(body);
      made.setDirect(lookup.findStatic(lookup.lookupClass(), entry.method, entry.type));
      return made;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot make the entry of " + routine.header.position(), e);
    }
  }

  private void write(Routine routine, @Nullable List<Position> lines) {
    file.use(AdaptiveBody.class);
    String descriptor = methodType(void.class, AdaptiveBody.class).toMethodDescriptorString();
    Code constructor = file.method(ACC_PUBLIC, "<init>", descriptor);
    constructor.visitVarInsn(ALOAD, 0);
    constructor.visitVarInsn(ALOAD, 1);
    constructor.visitMethodInsn(
        INVOKESPECIAL, Type.getInternalName(Entry.class), "<init>", descriptor, false);
    constructor.visitInsn(RETURN);
    constructor.finish();

    int[] slots = new int[type.parameterCount() + 1];
    for (int i = 0; i < type.parameterCount(); i++) {
      slots[i + 1] = slots[i] + Casts.slots(type.parameterType(i));
    }
    file.unit.writeBody(
        routine,
        file.method(ACC_STATIC, method, type.toMethodDescriptorString()),
        slots,
        null,
        lines);
    writeBridge(file.method(ACC_PUBLIC, "enter", ENTER), true);
    if (type.parameterCount() <= Entry.MAX_DIRECT) {
      writeBridge(
          file.method(ACC_PUBLIC, "call", type.generic().toMethodDescriptorString()), false);
    }
  }

  private void writeBridge(Code code, boolean fromArray) {
    Label misfit = new Label();
    boolean checks = false;
    for (int i = 0; i < type.parameterCount(); i++) {
      if (type.parameterType(i).isPrimitive()) {
        checks = true;
        load(code, i, fromArray);
        code.instanceOf(Types.boxed(type.parameterType(i)));
        code.visitJumpInsn(IFEQ, misfit);
      }
    }
    for (int i = 0; i < type.parameterCount(); i++) {
      load(code, i, fromArray);
      code.convert(Object.class, type.parameterType(i));
    }
    code.visitMethodInsn(INVOKESTATIC, file.name, method, type.toMethodDescriptorString(), false);
    if (type.returnType() == void.class) {
      code.visitInsn(ACONST_NULL);
    } else if (BareResult.isUsed(body, type.returnType())) {
      code.invokeOwn(
          BareResult.class,
          BareResult.unpacker(type.returnType()).name,
          Object.class,
          type.returnType());
    } else {
      code.convert(type.returnType(), Object.class);
    }
    code.visitInsn(ARETURN);
    if (checks) {
      code.visitLabel(misfit);
      writeRefusal(code, fromArray);
    }
    code.finish();
  }

  /**
   * Writes the path for values that the code was not made for. {@code enter} calls
   * {@link Entry#refuse}. A {@code call} method calls the one that it overrides, which goes to
   * {@code enter}.
   */
  private void writeRefusal(Code code, boolean fromArray) {
    int count = fromArray ? 1 : type.parameterCount();
    for (int slot = 0; slot <= count; slot++) {
      code.visitVarInsn(ALOAD, slot);
    }
    code.visitMethodInsn(
        INVOKESPECIAL,
        Type.getInternalName(Entry.class),
        fromArray ? "refuse" : "call",
        fromArray ? ENTER : type.generic().toMethodDescriptorString(),
        false);
    code.visitInsn(ARETURN);
  }

  private static void load(Code code, int index, boolean fromArray) {
    code.visitVarInsn(ALOAD, fromArray ? 1 : index + 1);
    if (fromArray) {
      code.integer(index);
      code.visitInsn(AALOAD);
    }
  }
}
