package dev.msgsend.codegen.pass;

import dev.msgsend.codegen.ir.Assembler;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.support.Values;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Places in three arrays for registers that must outlast a JVM frame: one array for references and
 * booleans, one for integers and one for floating-point numbers.
 */
public final class HeapSlots {
  /** The types of the arrays, in the order in which routines take them. */
  public static final List<Class<?>> ARRAYS = List.of(Object[].class, long[].class, double[].class);

  private final int[] lengths = new int[ARRAYS.size()];
  private final Map<Integer, Integer> indexes = new HashMap<>();

  /** Adds instructions that make the arrays, once every place is known, and gives them. */
  public int[] allocate(Assembler out) {
    int[] arrays = new int[lengths.length];
    for (int i = 0; i < arrays.length; i++) {
      arrays[i] = out.compute(ARRAYS.get(i), Opcode.NEW_ARRAY, out.constant(lengths[i]));
    }
    return arrays;
  }

  /**
   * Reads the place with this key into a register, which must have the type that was stored. The
   * arrays are in the registers from {@code arrays} on.
   */
  void load(Assembler out, int arrays, int key, int register) {
    int array = arrayFor(out.type(register));
    Class<?> element = ARRAYS.get(array).getComponentType();
    int value = out.compute(element, Opcode.GET_ELEMENT, arrays + array, index(out, key, array));
    if (out.type(register) == boolean.class) {
      // A place that was never written holds nil, which must read as false.
      out.assign(register, Opcode.IDENTICAL, value, out.constant(Object.class, true));
    } else {
      out.assign(register, Opcode.MOVE, value);
    }
  }

  /** Lets go of the object in the place with this key. */
  void clear(Assembler out, int arrays, int key) {
    store(out, arrays, key, out.constant(Object.class, null));
  }

  /** Lets go of the objects of those dead registers that are kept here. */
  void clear(Assembler out, int arrays, int[] dead, BitSet kept) {
    int[] places = new int[dead.length];
    int count = 0;
    for (int register : dead) {
      if (kept.get(register)) {
        places[count++] = place(register, 0);
      }
    }
    if (count == 1) {
      out.run(
          Opcode.SET_ELEMENT, arrays, out.constant(places[0]), out.constant(Object.class, null));
    } else if (count > 1) {
      out.call(
          JavaCallee.quiet(Values.class, "clear", void.class, Object[].class, int[].class),
          arrays,
          out.constant(int[].class, Arrays.copyOf(places, count)));
    }
  }

  /** Writes an operand to the place with this key. A key gets its place when it is first used. */
  void store(Assembler out, int arrays, int key, int operand) {
    int array = arrayFor(out.type(operand));
    int value = out.convert(operand, ARRAYS.get(array).getComponentType());
    out.run(Opcode.SET_ELEMENT, arrays + array, index(out, key, array), value);
  }

  private int index(Assembler out, int key, int array) {
    return out.constant(place(key, array));
  }

  private int place(int key, int array) {
    Integer index = indexes.get(key);
    if (index == null) {
      index = lengths[array]++;
      indexes.put(key, index);
    }
    return index;
  }

  private static int arrayFor(Class<?> type) {
    if (type == float.class || type == double.class) {
      return 2;
    }
    return type.isPrimitive() && type != boolean.class ? 1 : 0;
  }
}
