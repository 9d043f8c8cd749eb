package dev.msgsend.codegen.specialize;

import dev.msgsend.codegen.ir.Assembler;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Opcode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A place where paths meet. A value that differs between them gets a register that each one sets.
 */
final class Junction {
  /** @param thrown the register for the exception, if the path is that of one */
  private record Edge(Mark mark, State state, int thrown) {}

  /** The value that each edge gives to one register. */
  private record Meeting(Known merged, List<Known> values) {}

  private static final int MANY_FACTS = 128;

  private final List<Edge> edges = new ArrayList<>(2);

  /** Takes a path with its state, and gives the mark that it must jump to. */
  Mark add(State state) {
    Edge edge = new Edge(new Mark(), state, Instruction.NONE);
    edges.add(edge);
    return edge.mark;
  }

  /** Takes the path of an exception, which becomes the state's result, and gives its handler. */
  Mark addThrown(Assembler out, State state) {
    Edge edge = new Edge(new Mark(), state, out.register(Throwable.class));
    state.result = Known.register(Throwable.class, edge.thrown);
    edges.add(edge);
    return edge.mark;
  }

  /**
   * Makes the walk go on from here, if any path leads here.
   *
   * @param live the registers that matter, or null if no path has changed any
   */
  void enter(Walk walk, int @Nullable [] live) {
    List<Meeting> meetings = new ArrayList<>();
    State merged = edges.isEmpty()
        ? null
        : edges.size() == 1 ? edges.get(0).state : merge(walk, live, meetings);
    Mark end = new Mark();
    for (int i = 0; i < edges.size(); i++) {
      Edge edge = edges.get(i);
      walk.out.place(edge.mark);
      if (edge.thrown != Instruction.NONE) {
        walk.out.assign(edge.thrown, Opcode.CATCH_ALL);
      }
      for (Meeting meeting : meetings) {
        walk.out.assign(
            meeting.merged.register,
            Opcode.MOVE,
            walk.use(edge.state, meeting.values.get(i), meeting.merged.type));
      }
      if (i < edges.size() - 1) {
        walk.out.jump(end);
      }
    }
    walk.out.place(end);
    walk.follow(merged);
  }

  private State merge(Walk walk, int @Nullable [] live, List<Meeting> meetings) {
    State merged = edges.get(0).state.copy();
    for (Edge edge : edges) {
      merged.unchecked |= edge.state.unchecked;
      merged.polled &= edge.state.polled;
      merged.reserved &= edge.state.reserved;
      merged.checkpoint = merged.checkpoint == edge.state.checkpoint ? merged.checkpoint : null;

      merged.facts = common(merged.facts, edge.state.facts);
      merged.contents.keySet().retainAll(edge.state.contents.keySet());
    }
    List<Known> values = new ArrayList<>();
    for (int register : live == null ? new int[0] : live) {
      values.clear();
      for (Edge edge : edges) {
        values.add(edge.state.registers.get(register));
      }
      merged.set(register, meet(walk, merged, values, meetings));
    }
    if (merged.result != null) {
      values.clear();
      for (Edge edge : edges) {
        values.add(Objects.requireNonNullElse(edge.state.result, Known.nil()));
      }
      merged.result = meet(walk, merged, values, meetings);
    }
    mergeContents(walk, merged, live, meetings);
    mergeIvars(walk, merged, meetings);
    return merged;
  }

  /**
   * An ivar stays remembered if every path has the same value for it, or a bare one of one type.
   */
  private void mergeIvars(Walk walk, State merged, List<Meeting> meetings) {
    Remembered common = Remembered.NOTHING;
    for (Remembered.Item item : merged.ivars.items) {
      Class<?> bare = walk.bareType(edges.get(0).state, item.value());
      List<Known> values = new ArrayList<>();
      for (Edge edge : edges) {
        Known value = edge.state.ivars.value(item.holder(), item.field());
        if (value != null
            && (value == item.value()
                || (bare.isPrimitive() && bare == walk.bareType(edge.state, value)))) {
          values.add(value);
        }
      }
      if (values.size() == edges.size()) {
        common = common.with(item.holder(), item.field(), meet(walk, merged, values, meetings));
      }
    }
    merged.ivars = common;
  }

  /** Only the cells that can still be reached matter. What one holds may make another reachable. */
  private void mergeContents(
      Walk walk, State merged, int @Nullable [] live, List<Meeting> meetings) {
    if (merged.contents.isEmpty()) {
      return;
    }
    Map<Known, Known> contents = new LinkedHashMap<>();
    Deque<Known> reached = new ArrayDeque<>(roots(walk, merged, live));
    while (!reached.isEmpty()) {
      Known next = reached.remove();
      if (next.isVirtual() && !next.captures.isEmpty()) {
        reached.addAll(next.captures);
      } else if (merged.contents.containsKey(next) && !contents.containsKey(next)) {
        List<Known> values = new ArrayList<>();
        for (Edge edge : edges) {
          values.add(edge.state.content(next));
        }
        Known content = meet(walk, merged, values, meetings);
        contents.put(next, content);
        reached.add(content);
      }
    }
    merged.contents = contents;
  }

  /**
   * Each new fact copies the rest, so those about dead values would make a long walk quadratic.
   * Looking for them costs as much, so it waits until the facts have doubled.
   */
  static void forgetDeadValues(Walk walk) {
    State state = walk.state();
    if (state.facts.size() > Math.max(MANY_FACTS, 2 * state.factsKept)) {
      state.facts = new HashMap<>(state.facts);
      state.facts.keySet().retainAll(new HashSet<>(roots(walk, state, null)));
      state.factsKept = state.facts.size();
    }
  }

  private static List<Known> roots(Walk walk, State state, int @Nullable [] live) {
    List<Known> roots = new ArrayList<>();
    for (int register : live == null ? walk.frame.outline.liveness.before(walk.position) : live) {
      roots.add(state.registers.get(register));
    }
    if (state.result != null) {
      roots.add(state.result);
    }
    for (Frame.Call call = walk.frame.call; call != null; call = call.frame().call) {
      if (call.instead() != null) {
        roots.add(call.instead());
      }
      for (int register : call.live()) {
        roots.add(call.registers().get(register));
      }
    }
    return roots;
  }

  private Known meet(Walk walk, State merged, List<Known> values, List<Meeting> meetings) {
    int start = 0;
    while (start < values.size() - 1 && values.get(start) == Known.DEAD) {
      start++;
    }
    Known first = values.get(start);
    boolean same = true;
    for (Known value : values) {
      same &= value.isSame(first) || (value == Known.DEAD && first.isConstant());
    }
    if (same) {
      return first;
    }
    Class<?> bare = walk.bareType(edges.get(start).state, first);
    Class<?> type = first.type.isPrimitive() ? Object.class : first.type;
    Facts facts = edges.get(start).state.facts(first);
    for (int i = start + 1; i < values.size(); i++) {
      if (values.get(i) == Known.DEAD) {
        continue;
      }
      bare = bare == walk.bareType(edges.get(i).state, values.get(i)) ? bare : Object.class;
      type = type == values.get(i).type ? type : Object.class;
      facts = facts.or(edges.get(i).state.facts(values.get(i)));
    }
    Class<?> held = bare.isPrimitive() ? bare : type;
    Known register = Known.register(held, walk.out.register(held));
    merged.learn(register, bare.isPrimitive() ? Facts.NONE : facts);
    meetings.add(new Meeting(register, List.copyOf(values)));
    return register;
  }

  private static Map<Known, Facts> common(Map<Known, Facts> some, Map<Known, Facts> others) {
    if (some == others) {
      return some;
    }
    Map<Known, Facts> common = new HashMap<>();
    for (Map.Entry<Known, Facts> each : some.entrySet()) {
      Facts other = others.get(each.getKey());
      if (other != null) {
        common.put(each.getKey(), each.getValue().or(other));
      }
    }
    return common;
  }
}
