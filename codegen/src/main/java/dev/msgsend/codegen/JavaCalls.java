package dev.msgsend.codegen;

import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.NEW;

import dev.msgsend.codegen.Node.Op;
import dev.msgsend.codegen.Node.Operand;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Records calls to Java: a plain instruction where the generated class may name the member, and
 * otherwise a constant method handle, which the JIT inlines just the same.
 */
final class JavaCalls {
  private JavaCalls() {}

  static Node callStatic(Recorder recorder, Class<?> owner, String name, List<Node> arguments) {
    List<Executable> found = new JavaMembers(recorder.unit.access).methods(owner, name, true);
    String what = "static method " + owner.getSimpleName() + "." + name;
    return call(recorder, null, Overloads.choose(recorder, what, found, arguments), arguments);
  }

  static Node callMethod(Recorder recorder, Node receiver, String name, List<Node> arguments) {
    Class<?> owner = Conversions.wrap(receiver.type);
    List<Executable> found = new JavaMembers(recorder.unit.access).methods(owner, name, false);
    String what = "method " + owner.getSimpleName() + "." + name;
    return call(recorder, receiver, Overloads.choose(recorder, what, found, arguments), arguments);
  }

  static Node construct(Recorder recorder, Class<?> type, List<Node> arguments) {
    if (Modifier.isAbstract(type.getModifiers())) {
      throw recorder.error("cannot construct " + type.getSimpleName() + ", which is abstract");
    }
    List<Executable> found = new JavaMembers(recorder.unit.access).constructors(type);
    String what = "constructor of " + type.getSimpleName();
    return call(recorder, null, Overloads.choose(recorder, what, found, arguments), arguments);
  }

  static Node callHandle(Recorder recorder, MethodHandle handle, List<Node> arguments) {
    MethodType type = handle.type();
    if (type.parameterCount() != arguments.size()) {
      throw recorder.error(
          "the handle " + type + " takes " + Recorder.count(type.parameterCount(), "argument")
              + " but is given " + arguments.size());
    }
    List<Operand> operands = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      operands.add(recorder.operand(
          arguments.get(i), type.parameterType(i), "argument " + i + " of the handle " + type));
    }
    return invoke(recorder, handle, operands);
  }

  static Node invoke(Recorder recorder, MethodHandle handle, List<Operand> operands) {
    recorder.checkSlots(operands, "a call");
    Class<?> result = handle.type().returnType();
    MethodType type = recorder.unit.loader.erase(
        result, operands.stream().<Class<?>>map(Operand::as).toList());
    MethodHandle exact = handle.asFixedArity().asType(type);
    Op call = recorder.effect(
        result,
        operands,
        code -> code.invoke(
            MethodHandle.class, "invokeExact", type.returnType(), type.parameterArray()));
    call.before = code -> code.constant(exact, MethodHandle.class);
    return call;
  }

  private static Node call(
      Recorder recorder, @Nullable Node receiver, Overloads.Match match, List<Node> arguments) {
    Executable member = match.member();
    Class<?> owner = member.getDeclaringClass();
    Class<?>[] parameters = member.getParameterTypes();
    List<Operand> operands = new ArrayList<>();
    if (receiver != null) {
      operands.add(new Operand(receiver, owner));
    }
    for (int i = 0; i < parameters.length; i++) {
      Node argument = match.collects() && i == parameters.length - 1
          ? ArrayOps.of(
              recorder, parameters[i].getComponentType(), arguments.subList(i, arguments.size()))
          : arguments.get(i);
      operands.add(new Operand(argument, parameters[i]));
    }
    CodeLoader loader = recorder.unit.loader;
    Class<?> result = member instanceof Method method ? method.getReturnType() : owner;
    if (!Modifier.isPublic(member.getModifiers())
        || !loader.canUse(owner)
        || !loader.canUse(result)
        || !Arrays.stream(parameters).allMatch(loader::canUse)) {
      return invoke(recorder, new JavaMembers(recorder.unit.access).handle(member), operands);
    }
    String ownerName = Type.getInternalName(owner);
    if (member instanceof Method method) {
      int opcode =
          receiver == null ? INVOKESTATIC : owner.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
      return recorder.effect(
          result,
          operands,
          code -> code.visitMethodInsn(
              opcode,
              ownerName,
              method.getName(),
              Type.getMethodDescriptor(method),
              owner.isInterface()));
    }
    String descriptor = Type.getConstructorDescriptor((Constructor<?>) member);
    Op creation = recorder.effect(
        owner,
        operands,
        code -> code.visitMethodInsn(INVOKESPECIAL, ownerName, "<init>", descriptor, false));
    creation.before = code -> {
      code.visitTypeInsn(NEW, ownerName);
      code.visitInsn(DUP);
    };
    return creation;
  }
}
