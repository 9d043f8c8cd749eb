package dev.msgsend.codegen;

import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.T_BOOLEAN;

import dev.msgsend.codegen.Node.Constant;
import dev.msgsend.codegen.Node.Operand;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.objectweb.asm.Type;

/** Records operations on Java arrays. */
final class ArrayOps {
  private ArrayOps() {}

  static Node create(Recorder recorder, Class<?> element, Node length) {
    Class<?> type = recorder.checkValueType(element, "an array's element").arrayType();
    List<Operand> operands = List.of(recorder.operand(length, int.class, "an array's length"));
    if (!recorder.unit.loader.canUse(element)) {
      return JavaCalls.invoke(recorder, MethodHandles.arrayConstructor(type), operands);
    }
    return recorder.effect(type, operands, code -> {
      if (element.isPrimitive()) {
        code.visitIntInsn(NEWARRAY, T_BOOLEAN + "ZCFDBSIJ".indexOf(Type.getDescriptor(element)));
      } else {
        code.visitTypeInsn(ANEWARRAY, Type.getInternalName(element));
      }
    });
  }

  static Node of(Recorder recorder, Class<?> element, List<Node> elements) {
    Node array = create(recorder, element, new Constant(int.class, elements.size()));
    for (int i = 0; i < elements.size(); i++) {
      set(recorder, array, new Constant(int.class, i), elements.get(i));
    }
    return array;
  }

  static Node length(Recorder recorder, Node array) {
    return recorder.effect(
        int.class, List.of(array(recorder, array)), code -> code.visitInsn(ARRAYLENGTH));
  }

  static Node get(Recorder recorder, Node array, Node index) {
    List<Operand> operands = List.of(array(recorder, array), index(recorder, index));
    Class<?> element = array.type.getComponentType();
    return recorder.effect(element, operands, code -> code.typed(IALOAD, element));
  }

  static void set(Recorder recorder, Node array, Node index, Node value) {
    Operand target = array(recorder, array);
    Class<?> element = array.type.getComponentType();
    Operand stored =
        recorder.operand(value, element, "an element of " + array.type.getSimpleName());
    recorder.effect(
        void.class,
        List.of(target, index(recorder, index), stored),
        code -> code.typed(IASTORE, element));
  }

  private static Operand array(Recorder recorder, Node array) {
    if (!array.type.isArray()) {
      throw recorder.error(Recorder.describe(array) + " is not an array type; cast it first");
    }
    return new Operand(array, array.type);
  }

  private static Operand index(Recorder recorder, Node index) {
    return recorder.operand(index, int.class, "an array index");
  }
}
