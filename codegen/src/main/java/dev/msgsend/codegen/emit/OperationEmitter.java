package dev.msgsend.codegen.emit;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.ISHR;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.IXOR;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.SWAP;
import static org.objectweb.asm.Opcodes.T_BOOLEAN;

import dev.msgsend.Home;
import dev.msgsend.codegen.ir.Header;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.IvarField;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.ir.Site;
import dev.msgsend.codegen.ir.StorageClass;
import dev.msgsend.codegen.support.Cell;
import dev.msgsend.codegen.support.Reserve;
import dev.msgsend.codegen.support.Unwinding;
import dev.msgsend.codegen.support.Values;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Writes one operation that is neither a jump nor a condition, and leaves its result on the stack.
 */
final class OperationEmitter {
  private final Emitter emitter;
  private final CallEmitter calls;

  OperationEmitter(Emitter emitter) {
    this.emitter = emitter;
    this.calls = new CallEmitter(emitter);
  }

  void emit(Instruction each) {
    Code code = emitter.code;
    Class<?> result = emitter.routine.resultType(each);
    switch (each.code) {
      case MOVE -> emitter.push(each, 0, result);
      case CALL -> calls.callAndTrace(each, ((Op.Call) each.op).callee());
      case SITE -> calls.site(each, (Site) each.op);
      case LINK -> calls.link(each, (Op.Link) each.op);
      case PART -> calls.part(each, (Op.Part) each.op);
      case GET_IVAR, SET_IVAR -> ivar(each, (Op.Ivar) each.op);
      case NEW_CLOSURE -> closure(each, ((Op.NewClosure) each.op).routine());
      case SET_ELEMENT -> {
        Class<?> array = emitter.routine.type(each.operand(0));
        emitter.push(each, 0, array);
        emitter.push(each, 1, int.class);
        emitter.push(each, 2, array.getComponentType());
        code.typed(IASTORE, array.getComponentType());
      }
      default -> {
        emitter.pushAll(each);
        withOperands(each, code, result);
      }
    }
  }

  private void withOperands(Instruction each, Code code, Class<?> result) {
    switch (each.code) {
      case INSTANCE_OF -> code.instanceOf(((Op.InstanceOf) each.op).type());
      case SAME_VALUE ->
        code.invokeOwn(Values.class, "same", boolean.class, Object.class, Object.class);
      case NEW_ARRAY -> newArray(code, result);
      case LENGTH -> code.visitInsn(ARRAYLENGTH);
      case GET_ELEMENT -> code.typed(IALOAD, result);
      case NEW_CELL -> code.invokeOwn(Cell.class, "of", Cell.class, Object.class);
      case GET_CELL, SET_CELL ->
        code.visitFieldInsn(
            each.code == Opcode.GET_CELL ? GETFIELD : PUTFIELD,
            code.file.use(Cell.class),
            "value",
            "Ljava/lang/Object;");
      case OPEN_HOME -> code.visitInsn(ACONST_NULL);
      case NEED_HOME -> {
        Reserve.prepare();
        code.loader.preload(Throwable.class);
        code.invokeOwn(Unwinding.class, "need", Home.class, Home.class);
      }
      case RESERVE -> code.invokeOwn(Reserve.class, "forHandler", void.class);
      case END_HOME -> code.invokeOwn(Unwinding.class, "end", void.class, Home.class);
      case IS_LIVE -> code.invoke(Home.class, "isLive", boolean.class);
      case LAND ->
        code.invokeOwn(Unwinding.class, "land", Object.class, Throwable.class, Home.class);
      case CATCH_ALL -> {}
      case CATCH -> {
        code.constant(((Op.Catch) each.op).type(), Class.class);
        code.invokeOwn(Unwinding.class, "admit", Throwable.class, Throwable.class, Class.class);
        code.convert(Throwable.class, result);
      }
      case ASM -> {
        if (each.handler != Instruction.NONE) {
          code.visitInsn(NOP); // A handler must cover something, even if the user writes nothing.
        }
        ((Op.Asm) each.op).instructions().accept(code.writer, emitter.firstFreeSlot());
      }
      default -> code.typed(intOpcode(each.code), result);
    }
  }

  private static int intOpcode(Opcode operator) {
    return switch (operator) {
      case ADD -> IADD;
      case SUBTRACT -> ISUB;
      case MULTIPLY -> IMUL;
      case DIVIDE -> IDIV;
      case REMAINDER -> IREM;
      case NEGATE -> INEG;
      case AND -> IAND;
      case OR -> IOR;
      case XOR -> IXOR;
      case SHIFT_LEFT -> ISHL;
      case SHIFT_RIGHT -> ISHR;
      case SHIFT_RIGHT_UNSIGNED -> IUSHR;
      default -> throw new IllegalStateException(operator + " cannot be emitted");
    };
  }

  private static void newArray(Code code, Class<?> type) {
    Class<?> element = type.getComponentType();
    if (element.isPrimitive()) {
      code.visitIntInsn(NEWARRAY, T_BOOLEAN + "ZCFDBSIJ".indexOf(Type.getDescriptor(element)));
    } else if (code.loader.canUse(element)) {
      code.visitTypeInsn(ANEWARRAY, Type.getInternalName(element));
    } else {
      code.constant(element, Class.class);
      code.visitInsn(SWAP);
      code.invokeStatic(Array.class, "newInstance", Object.class, Class.class, int.class);
      code.convert(Object.class, code.loader.erase(type));
    }
  }

  private void ivar(Instruction each, Op.Ivar access) {
    Code code = emitter.code;
    IvarField field = access.field();
    StorageClass owner = field.owner;
    if (owner.isDefined()
        && !(code.loader.canUse(owner.type()) && code.loader.canUse(field.type))) {
      calls.call(each, JavaCallee.of(handle(field, access.writes())));
      return;
    }
    String ownerName = owner.isDefined() ? Type.getInternalName(owner.type()) : owner.name();
    pushObject(each, 0, ownerName, owner.isDefined() ? owner.type() : null);
    if (access.writes()) {
      emitter.push(each, 1, field.type);
    }
    code.visitFieldInsn(
        access.writes() ? PUTFIELD : GETFIELD,
        ownerName,
        field.name,
        Type.getDescriptor(field.type));
  }

  private static MethodHandle handle(IvarField field, boolean writes) {
    try {
      Lookup lookup = MethodHandles.publicLookup();
      return writes ? lookup.unreflectSetter(field.field()) : lookup.unreflectGetter(field.field());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot reach the ivar " + field.name, e);
    }
  }

  /**
   * Pushes an operand as a class that may not exist yet. Self usually needs no cast, since its
   * parameter is declared with that class.
   */
  private void pushObject(
      Instruction each, int index, String className, @Nullable Class<?> defined) {
    Header header = emitter.routine.header;
    if (each.operand(index) >= 0
        && each.operand(index) == header.self()
        && emitter.code.file.unit.canNarrow(header)) {
      emitter.push(each, index, Object.class);
    } else if (defined != null) {
      emitter.push(each, index, defined);
    } else {
      emitter.push(each, index, Object.class);
      emitter.code.visitTypeInsn(CHECKCAST, className);
    }
  }

  private void closure(Instruction each, Routine nested) {
    Unit unit = emitter.code.file.unit;
    Header header = nested.header;
    for (int i = 0; i < each.operandCount(); i++) {
      int register = header.parameters() + i;
      if (register == header.self()
          && !unit.jvmType(header.selfType()).equals(Type.getType(Object.class))) {
        pushObject(each, i, unit.jvmType(header.selfType()).getInternalName(), null);
      } else {
        emitter.push(each, i, nested.type(register));
      }
    }
    emitter.at(each);
    unit.closureClass(nested, emitter.closurePrefix()).create(emitter.code);
  }
}
