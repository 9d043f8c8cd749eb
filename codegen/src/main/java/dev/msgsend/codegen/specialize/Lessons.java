package dev.msgsend.codegen.specialize;

import static java.util.Objects.requireNonNull;

import dev.msgsend.codegen.interpret.AdaptiveBody;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What earlier walks have found out about one frame. Each lesson only ever makes code more general.
 */
final class Lessons {
  /** An instruction that makes a closure, a cell, a home or an open object. */
  static final class Allocation {
    /** Whether the object is needed for real. */
    boolean escapes;

    private final List<Allocation> slots = new ArrayList<>(0);

    /** What stands for one slot of an open object. */
    Allocation slot(int index) {
      while (slots.size() <= index) {
        slots.add(new Allocation());
      }
      return slots.get(index);
    }
  }

  /** The start of a loop. */
  static final class Header {
    /**
     * The values that the loop changes, each by its register or its allocation, with the type that
     * can hold it in every round.
     */
    final Map<Object, Class<?>> changing = new HashMap<>();

    /** Whether some jump back knows less about a value than was known before the loop. */
    boolean forgetsFacts;
  }

  /** Whether the frame turned out to run long loops, so that its call is not worth inlining. */
  boolean runsLong;

  private final Map<Integer, Allocation> allocations = new HashMap<>();
  private final Map<Integer, Header> headers = new HashMap<>();
  private final Map<List<Object>, Lessons> callees = new HashMap<>();

  Allocation allocation(int position) {
    allocations.putIfAbsent(position, new Allocation());
    return requireNonNull(allocations.get(position));
  }

  Header header(int position) {
    headers.putIfAbsent(position, new Header());
    return requireNonNull(headers.get(position));
  }

  Lessons callee(int position, AdaptiveBody body) {
    List<Object> key = List.of(position, body);
    callees.putIfAbsent(key, new Lessons());
    return requireNonNull(callees.get(key));
  }
}
