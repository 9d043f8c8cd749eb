package dev.msgsend.codegen.pass;

import dev.msgsend.codegen.ir.Instruction;
import java.util.Arrays;

/**
 * A set of registers that can be cleared and listed in time for its size, however many there are.
 */
final class RegisterSet {
  final int[] members;
  int size;

  /** Where each register is among the members, if it is one. */
  private final int[] places;

  RegisterSet(int registers) {
    members = new int[registers];
    places = new int[registers];
  }

  boolean contains(int register) {
    return places[register] < size && members[places[register]] == register;
  }

  void add(int register) {
    if (!contains(register)) {
      places[register] = size;
      members[size++] = register;
    }
  }

  void addAll(int[] registers) {
    for (int register : registers) {
      add(register);
    }
  }

  void addReadBy(Instruction instruction) {
    for (int i = Liveness.reads(instruction) - 1; i >= 0; i--) {
      if (instruction.operand(i) >= 0) {
        add(instruction.operand(i));
      }
    }
  }

  void remove(int register) {
    if (contains(register)) {
      members[places[register]] = members[--size];
      places[members[size]] = places[register];
    }
  }

  void clear() {
    size = 0;
  }

  int[] sorted() {
    int[] all = Arrays.copyOf(members, size);
    Arrays.sort(all);
    return all;
  }
}
