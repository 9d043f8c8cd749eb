package dev.msgsend.bridge;

import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.PUTFIELD;

import dev.msgsend.DynObject;
import dev.msgsend.Selector;
import dev.msgsend.StandIn;
import dev.msgsend.java.Member;
import dev.msgsend.link.Bootstraps;
import dev.msgsend.marshal.Marshal;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Writes the code of one method of a view or peer. A method named "answer…" ends a path. */
final class MethodWriter {
  private final StandInWriter owner;
  private final String name;
  private final MethodType type;
  private final MethodVisitor code;

  MethodWriter(StandInWriter owner, String name, MethodType type, MethodVisitor code) {
    this.owner = owner;
    this.name = name;
    this.type = type;
    this.code = code;
  }

  static Handle bootstrap(Class<?> declarer, String method, MethodType type) {
    return new Handle(
        H_INVOKESTATIC,
        Type.getInternalName(declarer),
        method,
        type.toMethodDescriptorString(),
        false);
  }

  /** Loads parameters from {@code firstSlot} on, and shows each to {@code then} while on top. */
  static void load(
      MethodVisitor code, MethodType type, int firstSlot, BiConsumer<Integer, Class<?>> then) {
    int slot = firstSlot;
    for (int i = 0; i < type.parameterCount(); i++) {
      Type parameter = Type.getType(type.parameterType(i));
      code.visitVarInsn(parameter.getOpcode(ILOAD), slot);
      slot += parameter.getSize();
      then.accept(i, type.parameterType(i));
    }
  }

  /** Stores the object before the superclass's constructor runs, as that may call an override. */
  void construct(boolean isPeer) {
    MethodType inherited = type.dropParameterTypes(0, 1);
    code.visitVarInsn(ALOAD, 0);
    code.visitVarInsn(ALOAD, 1);
    code.visitFieldInsn(
        PUTFIELD, owner.name, StandInWriter.FIELD, DynObject.class.descriptorString());
    code.visitVarInsn(ALOAD, 0);
    load(code, inherited, 2, (index, parameter) -> {});
    invoke(INVOKESPECIAL, owner.superclass(), name, inherited);
    if (isPeer) {
      code.visitVarInsn(ALOAD, 0);
      code.visitVarInsn(ALOAD, 0);
      code.visitFieldInsn(
          PUTFIELD, owner.name, StandInWriter.SELF, Object.class.descriptorString());
    }
    answer();
  }

  /** Passes the call on to the method's own descriptor. */
  void bridgeTo(Member method) {
    code.visitVarInsn(ALOAD, 0);
    load(code, type, 1, (index, parameter) -> cast(parameter, method.type().parameterType(index)));
    code.visitMethodInsn(
        INVOKEVIRTUAL, owner.name, name, method.type().toMethodDescriptorString(), false);
    cast(method.result(), type.returnType());
    answer();
  }

  /** Runs a {@code (StandIn,DynObject)void} if this peer is a clone, or is being made. */
  void unlessSettled(MethodHandle action) {
    Label done = new Label();
    code.visitVarInsn(ALOAD, 0);
    code.visitFieldInsn(GETFIELD, owner.name, StandInWriter.SELF, Object.class.descriptorString());
    code.visitVarInsn(ALOAD, 0);
    code.visitJumpInsn(IF_ACMPEQ, done);
    code.visitLdcInsn(owner.constant(action));
    code.visitVarInsn(ALOAD, 0);
    loadObject();
    invokeExact(action);
    code.visitLabel(done);
  }

  /** Writes {@code answer} for when a {@code (DynObject)boolean} passes. */
  void when(MethodHandle test, Runnable answer) {
    Label otherwise = new Label();
    code.visitLdcInsn(owner.constant(test));
    loadObject();
    invokeExact(test);
    code.visitJumpInsn(IFEQ, otherwise);
    answer.run();
    code.visitLabel(otherwise);
  }

  void answerBySending(Selector selector) {
    send(selector);
    answer();
  }

  /**
   * Sends between two handles: a {@code (DynObject)Object}, and an {@code (Object)void} that gets
   * its result however the send ends.
   */
  void answerBySending(Selector selector, MethodHandle enter, MethodHandle leave) {
    int token = Type.getArgumentsAndReturnSizes(type.toMethodDescriptorString()) >> 2;
    Label start = new Label();
    Label end = new Label();
    Label thrown = new Label();
    Object leaving = owner.constant(leave);
    Runnable callLeave = () -> {
      code.visitLdcInsn(leaving);
      code.visitVarInsn(ALOAD, token);
      invokeExact(leave);
    };
    code.visitTryCatchBlock(start, end, thrown, null);
    code.visitLdcInsn(owner.constant(enter));
    loadObject();
    invokeExact(enter);
    code.visitVarInsn(ASTORE, token);
    code.visitLabel(start);
    send(selector);
    code.visitLabel(end);
    callLeave.run();
    answer();
    code.visitLabel(thrown);
    callLeave.run();
    code.visitInsn(ATHROW);
  }

  void answerByCallingClosure() {
    site("a closure for " + name, "callClosure", methodType(CallSite.class));
    answer();
  }

  /** Answers with a handle that takes the object and the arguments, with erased types. */
  void answerWith(MethodHandle handle) {
    MethodHandle erased = handle.asType(type.erase().insertParameterTypes(0, DynObject.class));
    code.visitLdcInsn(owner.constant(erased));
    loadObject();
    load(code, type, 1, (index, parameter) -> {});
    invokeExact(erased);
    cast(erased.type().returnType(), type.returnType());
    answer();
  }

  /**
   * Answers with the superclass's code, or the interface's default. A {@code filter} takes the
   * result, this peer and the first few arguments, and gives the answer.
   */
  void answerWithSuper(@Nullable MethodHandle filter) {
    if (filter != null) {
      code.visitLdcInsn(owner.constant(filter));
    }
    code.visitVarInsn(ALOAD, 0);
    load(code, type, 1, (index, parameter) -> {});
    invoke(INVOKESPECIAL, owner.supertype, name, type);
    if (filter != null) {
      code.visitVarInsn(ALOAD, 0);
      int taken = filter.type().parameterCount() - 2;
      load(code, type.dropParameterTypes(taken, type.parameterCount()), 1, (index, each) -> {});
      invokeExact(filter);
      cast(filter.type().returnType(), type.returnType());
    }
    answer();
  }

  void answerWithObject() {
    loadObject();
    answer();
  }

  private void send(Selector selector) {
    MethodType rest = methodType(CallSite.class, MethodHandle.class, String.class, Object[].class);
    site(selector.name(), "send", rest, owner.runtime, selector.name());
  }

  /**
   * The site converts a result to a primitive or final type by itself. Any other may call for a
   * view or peer, and so comes back as an object.
   */
  private void site(String what, String bootstrap, MethodType rest, Object... constants) {
    Class<?> result = type.returnType();
    boolean converts = Marshal.isOpen(result) || !Doors.isAccessible(result);
    if (converts) {
      code.visitLdcInsn(owner.constant(owner.bridge.converter.forResult(what, result)));
    }
    loadObject();
    load(code, type, 1, (index, parameter) -> {
      if (Marshal.isOpen(parameter)) {
        invoke(INVOKESTATIC, StandIn.class, "unwrap", MethodType.genericMethodType(1));
      }
    });
    MethodType site = type.erase().insertParameterTypes(0, Object.class);
    MethodType linker = rest.insertParameterTypes(0, Lookup.class, String.class, MethodType.class);
    code.visitInvokeDynamicInsn(
        bootstrap,
        (converts ? site : site.changeReturnType(result)).toMethodDescriptorString(),
        bootstrap(Bootstraps.class, bootstrap, linker),
        constants);
    if (converts) {
      invoke(INVOKEVIRTUAL, MethodHandle.class, "invokeExact", MethodType.genericMethodType(1));
      cast(Object.class, result);
    }
  }

  private void loadObject() {
    code.visitVarInsn(ALOAD, 0);
    code.visitFieldInsn(
        GETFIELD, owner.name, StandInWriter.FIELD, DynObject.class.descriptorString());
  }

  private void cast(Class<?> from, Class<?> to) {
    if (!to.isAssignableFrom(from)) {
      Doors.cast(code, to, owner.loader);
    }
  }

  private void invokeExact(MethodHandle handle) {
    invoke(INVOKEVIRTUAL, MethodHandle.class, "invokeExact", handle.type());
  }

  private void invoke(int opcode, Class<?> declarer, String method, MethodType descriptor) {
    code.visitMethodInsn(
        opcode,
        owner.loader.name(declarer),
        method,
        descriptor.toMethodDescriptorString(),
        declarer.isInterface());
  }

  private void answer() {
    code.visitInsn(Type.getType(type.returnType()).getOpcode(IRETURN));
  }
}
