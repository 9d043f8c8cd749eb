package dev.msgsend.codegen.record;

import dev.msgsend.codegen.ir.Opcode;
import java.util.List;

/** Records operations on Java arrays. */
public final class ArrayOps {
  private ArrayOps() {}

  /** An array of zeros or nils. */
  public static Local create(Recorder recorder, Class<?> element, Local length) {
    Class<?> type = recorder.checkValueType(element, "an array's element").arrayType();
    return recorder.add(
        Opcode.NEW_ARRAY, type, List.of(recorder.operand(length, int.class, "an array's length")));
  }

  public static Local of(Recorder recorder, Class<?> element, List<Local> elements) {
    Local array = create(recorder, element, Local.constant(int.class, elements.size()));
    for (int i = 0; i < elements.size(); i++) {
      set(recorder, array, Local.constant(int.class, i), elements.get(i));
    }
    return array;
  }

  public static Local length(Recorder recorder, Local array) {
    return recorder.add(Opcode.LENGTH, int.class, List.of(array(recorder, array)));
  }

  /** Reads an element. */
  public static Local get(Recorder recorder, Local array, Local index) {
    List<Operand> operands = List.of(array(recorder, array), index(recorder, index));
    return recorder.add(Opcode.GET_ELEMENT, array.type.getComponentType(), operands);
  }

  /** Writes an element. */
  public static void set(Recorder recorder, Local array, Local index, Local value) {
    Operand target = array(recorder, array);
    Operand stored = recorder.operand(
        value, array.type.getComponentType(), "an element of " + array.type.getSimpleName());
    recorder.add(Opcode.SET_ELEMENT, void.class, List.of(target, index(recorder, index), stored));
  }

  private static Operand array(Recorder recorder, Local array) {
    if (!array.type.isArray()) {
      throw recorder.error(array.describe() + " is not an array type; cast it first");
    }
    return new Operand(array, array.type);
  }

  private static Operand index(Recorder recorder, Local index) {
    return recorder.operand(index, int.class, "an array index");
  }
}
