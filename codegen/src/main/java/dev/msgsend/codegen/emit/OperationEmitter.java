package dev.msgsend.codegen.emit;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.SWAP;
import static org.objectweb.asm.Opcodes.T_BOOLEAN;

import dev.msgsend.Home;
import dev.msgsend.codegen.interpret.Traces;
import dev.msgsend.codegen.ir.Header;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.IvarField;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Operator;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.ir.Site;
import dev.msgsend.codegen.ir.StorageClass;
import dev.msgsend.codegen.support.Cell;
import dev.msgsend.codegen.support.Reserve;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Writes one operation that is no condition, and leaves any result on the stack. */
final class OperationEmitter {
  private final Emitter emitter;
  private final CallEmitter calls;

  OperationEmitter(Emitter emitter) {
    this.emitter = emitter;
    this.calls = new CallEmitter(emitter);
  }

  /** Only a branch needs its {@code position}. */
  void emit(Instruction each, int position) {
    Code code = emitter.code;
    Class<?> result = emitter.routine.resultType(each);
    switch (each.code) {
      case MOVE -> emitter.push(each, 0, result);
      case OPERATOR -> pushed(each).typed(((Operator) each.op).instruction, result);
      case INSTANCE_OF -> pushed(each).instanceOf(((Op.InstanceOf) each.op).type());
      case NEW_ARRAY -> newArray(pushed(each), result);
      case LENGTH -> pushed(each).visitInsn(ARRAYLENGTH);
      case GET_ELEMENT -> pushed(each).typed(IALOAD, result);
      case SET_ELEMENT -> setElement(each);
      case GET_CELL, SET_CELL ->
        pushed(each)
            .visitFieldInsn(
                each.code == Opcode.GET_CELL ? GETFIELD : PUTFIELD,
                code.file.use(Cell.class),
                "value",
                "Ljava/lang/Object;");
      case GET_IVAR, SET_IVAR -> ivar(each, (Op.Ivar) each.op);
      case NEW_CLOSURE -> closure(each, ((Op.NewClosure) each.op).routine());
      case OPEN_HOME -> pushed(each).visitInsn(ACONST_NULL);
      case SAME_VALUE, NEW_CELL, NEED_HOME, END_HOME, IS_LIVE, RESERVE, CATCH, LAND ->
        callOwn(each, result);
      case CATCH_ALL -> emitter.at(each);
      case CALL -> calls.callAndTrace(each, ((Op.Call) each.op).callee());
      case SITE -> calls.site(each, (Site) each.op);
      case LINK -> calls.link(each, (Op.Link) each.op);
      case PART -> calls.part(each, (Op.Part) each.op);
      case ASM -> asm(each);
      case JUMP -> pushed(each).visitJumpInsn(GOTO, emitter.label(each.target(0)));
      case BRANCH -> emitter.branches.branch(each, position);
      case SWITCH -> emitter.branches.select(each, ((Op.Switch) each.op).keys());
      case RETURN -> emitter.branches.answer(each);
      case THROW, TRACE, UNWIND -> raise(each);
      case IDENTICAL, YIELD, END_SCOPE ->
        throw new IllegalStateException(each + " is written elsewhere");
    }
  }

  private Code pushed(Instruction each) {
    emitter.pushAll(each);
    return emitter.code;
  }

  /** Writes an operation that is only a call of the method in its row. */
  private void callOwn(Instruction each, Class<?> result) {
    Code code = pushed(each);
    Method method = each.code.method();
    if (each.op instanceof Op.Catch clause) {
      code.constant(clause.type(), Class.class);
    } else if (each.code == Opcode.NEED_HOME || each.code == Opcode.RESERVE) {
      Reserve.prepare();
      // A handler must not have to ask the loader for its type, at the very end of the stack.
      code.loader.preload(Throwable.class);
    }
    if (Modifier.isStatic(method.getModifiers())) {
      code.invokeOwn(
          method.getDeclaringClass(),
          method.getName(),
          method.getReturnType(),
          method.getParameterTypes());
    } else {
      code.invoke(method.getDeclaringClass(), method.getName(), method.getReturnType());
    }
    code.convert(method.getReturnType(), result);
  }

  private void setElement(Instruction each) {
    Class<?> array = emitter.routine.type(each.operand(0));
    emitter.push(each, 0, array);
    emitter.push(each, 1, int.class);
    emitter.push(each, 2, array.getComponentType());
    emitter.code.typed(IASTORE, array.getComponentType());
  }

  private void asm(Instruction each) {
    Code code = pushed(each);
    if (each.handler != Instruction.NONE) {
      code.visitInsn(NOP); // A handler must cover something, even if the user writes nothing.
    }
    ((Op.Asm) each.op).instructions().accept(code.writer, emitter.firstFreeSlot());
  }

  private void raise(Instruction each) {
    if (each.code == Opcode.THROW) {
      emitter.push(each, 0, Throwable.class);
    } else if (each.code == Opcode.TRACE) {
      pushed(each).invokeOwn(Traces.class, "caught", Throwable.class, Throwable.class);
    } else {
      pushed(each).invoke(Home.class, "unwind", Home.Return.class, Object.class);
    }
    emitter.code.visitInsn(ATHROW);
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
