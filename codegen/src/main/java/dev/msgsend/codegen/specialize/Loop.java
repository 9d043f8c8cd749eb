package dev.msgsend.codegen.specialize;

import static java.util.Objects.requireNonNull;

import dev.msgsend.codegen.interpret.Activation;
import dev.msgsend.codegen.ir.Assembler;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Operator;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The start of a loop, which is written before its later rounds are known. It assumes that each
 * value keeps its kind, and that each virtual cell keeps its value. Each jump back checks that;
 * where it does not hold, the walk notes a lesson and is repeated.
 */
final class Loop {
  private final Walk walk;
  private final Lessons.Header lessons;
  private final int[] live;
  private final Mark start = new Mark();

  /** The state at the start of every round. */
  private final State hoped;

  /** The values that have a register of the loop's own, which each jump back sets. */
  private final Set<Known> carried = new HashSet<>();

  /** Starts the loop at the walk's position. */
  Loop(Walk walk) {
    this.walk = walk;
    this.lessons = walk.frame.lessons.header(walk.position);
    this.live = walk.frame.outline.liveness.before(walk.position);
    State state = walk.state();
    BitSet written = walk.frame.outline.writtenInLoop(walk.position);
    for (int register : live) {
      Known value = state.registers.get(register);
      state.set(register, carry(register, value, written.get(register) && !value.isVirtual()));
    }
    for (Map.Entry<Known, Known> cell : state.contents.entrySet()) {
      cell.setValue(carry(requireNonNull(cell.getKey().allocation), cell.getValue(), false));
    }
    // Another thread may change anything while the loop runs.
    state.unknownCode();
    state.facts = lessons.forgetsFacts ? Map.of() : state.facts;
    this.hoped = state.copy();
    if (walk.specializer.isLoop() && walk.frame.call == null && walk.position == walk.frame.start) {
      startInTurns();
    } else {
      walk.out.place(start);
    }
  }

  /**
   * Starts the loop that is being compiled on its own. It counts its rounds and pauses after a
   * turn; see {@link dev.msgsend.codegen.interpret.Entry#runLoop}.
   */
  private void startInTurns() {
    Assembler out = walk.out;
    int left = out.compute(int.class, SharedState.getter(Activation.class, "turnLength"), 0);
    out.place(start);
    out.assign(left, Operator.SUBTRACT, left, out.constant(1));
    int isOver = out.compute(boolean.class, Operator.LESS, left, out.constant(0));
    walk.guards.passUnless(isOver, walk.exits.pause());
  }

  private Known carry(Object place, Known first, boolean written) {
    Class<?> learnt = lessons.changing.get(place);
    if (learnt == null && !written) {
      return first;
    }
    Class<?> bare = walk.bareType(first);
    Class<?> type =
        learnt == null || learnt == bare ? bare : first == Known.DEAD ? learnt : Object.class;
    Known register = walk.compute(type, Opcode.MOVE, walk.use(walk.state(), first, type));
    carried.add(register);
    return register;
  }

  /** Ends the walk's path with a jump back to here. */
  void repeat() {
    State state = walk.state();
    Map<Known, Known> moves = new LinkedHashMap<>();
    for (int register : live) {
      check(register, hoped.registers.get(register), state.registers.get(register), moves);
    }
    for (Map.Entry<Known, Known> cell : hoped.contents.entrySet()) {
      // A cell that is missing here can no longer be reached.
      Known content = state.contents.getOrDefault(cell.getKey(), cell.getValue());
      check(requireNonNull(cell.getKey().allocation), cell.getValue(), content, moves);
    }
    for (Map.Entry<Known, Facts> each : hoped.facts.entrySet()) {
      if (!state.facts(each.getKey()).implies(each.getValue())) {
        lessons.forgetsFacts = true;
        walk.mustRepeat = true;
      }
    }
    move(moves);
    walk.out.jump(start);
    walk.follow(null);
  }

  private void check(Object place, Known expected, Known actual, Map<Known, Known> moves) {
    if (actual.isSame(expected) || actual == Known.DEAD) {
      return;
    }
    Class<?> bare = walk.bareType(actual);
    if (carried.contains(expected) && (expected.type == bare || expected.type == Object.class)) {
      moves.put(expected, actual);
    } else {
      lessons.changing.put(place, carried.contains(expected) ? Object.class : bare);
      walk.mustRepeat = true;
    }
  }

  /**
   * Sets the loop's registers for the next round. All sources are read first, since one register
   * may be the source of another.
   */
  private void move(Map<Known, Known> moves) {
    List<Integer> sources = new ArrayList<>();
    for (Map.Entry<Known, Known> move : moves.entrySet()) {
      int source = walk.use(walk.state(), move.getValue(), move.getKey().type);
      boolean overwritten = false;
      for (Known target : moves.keySet()) {
        overwritten |= target.register == source;
      }
      sources.add(overwritten ? walk.out.compute(move.getKey().type, Opcode.MOVE, source) : source);
    }
    int next = 0;
    for (Known target : moves.keySet()) {
      walk.out.assign(target.register, Opcode.MOVE, sources.get(next++));
    }
  }
}
