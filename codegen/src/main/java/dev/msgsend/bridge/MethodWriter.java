package dev.msgsend.bridge;

import static java.lang.invoke.MethodType.methodType;
import static net.bytebuddy.jar.asm.Opcodes.ALOAD;
import static net.bytebuddy.jar.asm.Opcodes.CHECKCAST;
import static net.bytebuddy.jar.asm.Opcodes.F_SAME;
import static net.bytebuddy.jar.asm.Opcodes.GETFIELD;
import static net.bytebuddy.jar.asm.Opcodes.H_INVOKESTATIC;
import static net.bytebuddy.jar.asm.Opcodes.IFEQ;
import static net.bytebuddy.jar.asm.Opcodes.INVOKESPECIAL;
import static net.bytebuddy.jar.asm.Opcodes.INVOKESTATIC;
import static net.bytebuddy.jar.asm.Opcodes.INVOKEVIRTUAL;
import static net.bytebuddy.jar.asm.Opcodes.PUTFIELD;

import dev.msgsend.DynObject;
import dev.msgsend.Selector;
import dev.msgsend.StandIn;
import dev.msgsend.link.Bootstraps;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Function;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.method.ParameterDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.bytecode.StackManipulation;
import net.bytebuddy.implementation.bytecode.member.MethodReturn;
import net.bytebuddy.implementation.bytecode.member.MethodVariableAccess;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Type;

/** Writes the code of one method of a view or peer. */
final class MethodWriter {
  private static final Handle SEND = staticMethod(Handles.method(Bootstraps.class, "send"));
  private static final Handle CALL = staticMethod(Handles.method(Bootstraps.class, "callClosure"));
  private static final Handle UNWRAP = staticMethod(Handles.method(StandIn.class, "unwrap"));
  private static final String OBJECT = Object.class.descriptorString();

  private final StandInWriter owner;
  private final Implementation.Target target;
  private final Implementation.Context context;
  private final MethodDescription method;
  private final MethodVisitor code;

  MethodWriter(
      StandInWriter owner,
      Implementation.Target target,
      Implementation.Context context,
      MethodDescription method,
      MethodVisitor code) {
    this.owner = owner;
    this.target = target;
    this.context = context;
    this.method = method;
    this.code = code;
  }

  static Handle staticMethod(Method method) {
    Class<?> declarer = method.getDeclaringClass();
    return new Handle(
        H_INVOKESTATIC,
        Type.getInternalName(declarer),
        method.getName(),
        Type.getMethodDescriptor(method),
        declarer.isInterface());
  }

  /** The Java method being overridden. */
  Method overridden() {
    return JavaTypes.reflect(method);
  }

  /** Stores the object before the superclass's constructor runs, as that may call an override. */
  void construct(Constructor<?> inherited) {
    code.visitVarInsn(ALOAD, 0);
    code.visitVarInsn(ALOAD, 1);
    field(PUTFIELD);
    code.visitVarInsn(ALOAD, 0);
    method.getParameters().stream().skip(1).map(MethodVariableAccess::load).forEach(this::emit);
    code.visitMethodInsn(
        INVOKESPECIAL,
        Type.getInternalName(inherited.getDeclaringClass()),
        MethodDescription.CONSTRUCTOR_INTERNAL_NAME,
        Type.getConstructorDescriptor(inherited),
        false);
    answer();
  }

  /**
   * Sends the first of the method's selectors whose test, of type {@code (StandIn)boolean}, passes.
   * The code written next runs if none does.
   */
  void sendIf(Function<Selector, MethodHandle> test) {
    owner.selectors(overridden()).forEach(selector -> sendIf(test, selector));
  }

  /** As {@link #sendIf}, but sends the last selector regardless, so that it can be forwarded. */
  void sendAlways(Function<Selector, MethodHandle> test) {
    List<Selector> selectors = owner.selectors(overridden());
    selectors.subList(0, selectors.size() - 1).forEach(selector -> sendIf(test, selector));
    send(selectors.get(selectors.size() - 1));
  }

  private void sendIf(Function<Selector, MethodHandle> test, Selector selector) {
    Label otherwise = new Label();
    code.visitLdcInsn(owner.constant(test.apply(selector)));
    code.visitVarInsn(ALOAD, 0);
    invokeHandle(methodType(boolean.class, StandIn.class));
    code.visitJumpInsn(IFEQ, otherwise);
    send(selector);
    code.visitLabel(otherwise);
    code.visitFrame(F_SAME, 0, null, 0, null);
  }

  private void send(Selector selector) {
    site(selector.name(), SEND, owner.runtime(), selector.name());
  }

  void callClosure() {
    site("a closure for " + method.getName(), CALL);
  }

  /** Runs a handle of type {@code (StandIn)void} and goes on. */
  void run(MethodHandle action) {
    code.visitLdcInsn(owner.constant(action));
    code.visitVarInsn(ALOAD, 0);
    invokeHandle(methodType(void.class, StandIn.class));
  }

  /** Answers with a handle that takes this stand-in and the arguments. */
  void answerWith(MethodHandle handle) {
    code.visitLdcInsn(owner.constant(handle));
    emit(MethodVariableAccess.allArgumentsOf(method).prependThisReference());
    invokeHandle(handle.type());
    answer();
  }

  /** Answers with the superclass's code, or the interface's default. */
  void answerWithSuper() {
    emit(MethodVariableAccess.allArgumentsOf(method).prependThisReference());
    emit(target.invokeDominant(method.asSignatureToken()));
    answer();
  }

  /**
   * The site converts a result to a primitive or final type by itself. Any other may call for a
   * view or peer, and so comes back as an object.
   */
  private void site(String name, Handle bootstrap, Object... constants) {
    TypeDescription result = method.getReturnType().asErasure();
    if (!result.isFinal()) {
      code.visitLdcInsn(owner.resultConverter(name));
    }
    code.visitVarInsn(ALOAD, 0);
    field(GETFIELD);
    StringBuilder type = new StringBuilder("(" + OBJECT);
    for (ParameterDescription parameter : method.getParameters()) {
      TypeDescription passed = parameter.getType().asErasure();
      emit(MethodVariableAccess.load(parameter));
      if (!passed.isFinal()) {
        code.visitMethodInsn(
            INVOKESTATIC, UNWRAP.getOwner(), UNWRAP.getName(), UNWRAP.getDesc(), true);
      }
      type.append(passed.isPrimitive() ? passed.getDescriptor() : OBJECT);
    }
    type.append(")").append(result.isFinal() ? result.getDescriptor() : OBJECT);
    code.visitInvokeDynamicInsn(bootstrap.getName(), type.toString(), bootstrap, constants);
    if (!result.isFinal()) {
      code.visitLdcInsn(Type.getType(result.getDescriptor()));
      invokeHandle(methodType(Object.class, Object.class, Class.class));
      code.visitTypeInsn(CHECKCAST, result.getInternalName());
    }
    answer();
  }

  private void field(int opcode) {
    code.visitFieldInsn(
        opcode,
        target.getInstrumentedType().getInternalName(),
        StandInWriter.FIELD,
        DynObject.class.descriptorString());
  }

  private void invokeHandle(MethodType type) {
    code.visitMethodInsn(
        INVOKEVIRTUAL,
        Type.getInternalName(MethodHandle.class),
        "invokeExact",
        type.toMethodDescriptorString(),
        false);
  }

  private void answer() {
    emit(MethodReturn.of(method.getReturnType()));
  }

  private void emit(StackManipulation instructions) {
    instructions.apply(code, context);
  }
}
