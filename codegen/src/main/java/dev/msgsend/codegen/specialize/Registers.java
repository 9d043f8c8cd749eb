package dev.msgsend.codegen.specialize;

import java.util.Arrays;

/**
 * The values of a frame's registers, as an immutable tree of short arrays. Every path of a walk has
 * its own, and a long body has both many paths and many registers, so they share what is the same.
 */
final class Registers {
  private static final int BITS = 5;
  private static final int WIDTH = 1 << BITS;

  private final Object[] root;

  /** How many of a register's low bits are used below the root. */
  private final int shift;

  private Registers(Object[] root, int shift) {
    this.root = root;
    this.shift = shift;
  }

  static Registers of(Known[] values) {
    Object[] level = Arrays.copyOf(values, values.length, Object[].class);
    int shift = 0;
    for (; level.length > WIDTH; shift += BITS) {
      Object[] above = new Object[(level.length + WIDTH - 1) / WIDTH];
      for (int i = 0; i < above.length; i++) {
        above[i] = Arrays.copyOfRange(level, i * WIDTH, (i + 1) * WIDTH);
      }
      level = above;
    }
    return new Registers(level, shift);
  }

  Known get(int register) {
    Object found = root;
    for (int below = shift; below >= 0; below -= BITS) {
      found = ((Object[]) found)[(register >> below) % WIDTH];
    }
    return (Known) found;
  }

  Registers with(int register, Known value) {
    return new Registers(with(root, shift, register, value), shift);
  }

  private static Object[] with(Object[] node, int below, int register, Known value) {
    int index = (register >> below) % WIDTH;
    Object[] copy = Arrays.copyOf(node, node.length);
    copy[index] = below == 0 ? value : with((Object[]) node[index], below - BITS, register, value);
    return copy;
  }
}
