package dev.msgsend.codegen.specialize;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the walk knows at one point of one path. */
final class State {
  /** The values of the innermost frame's registers. */
  Registers registers;

  /** The value on its way to a register: an answer, or an exception. */
  @Nullable
  Known result;

  /** The content of each virtual cell, and for each virtual home whether it is live. */
  Map<Known, Known> contents = new LinkedHashMap<>();

  /** What guards and branches have shown. It is never changed, so that states can share it. */
  Map<Known, Facts> facts = Map.of();

  /** How many facts were left when those about dead values were last dropped. */
  int factsKept;

  Remembered ivars = Remembered.NOTHING;

  /** Whether an assumption may have ended since the code last asked. */
  boolean unchecked = true;

  /**
   * Whether a stop would have landed: the code has polled since it last ran Java code or looped.
   */
  boolean polled;

  /** Whether the stack is known to have room for a handler. */
  boolean reserved;

  /** An earlier point that an exit can go back to, since nothing has had an effect after it. */
  Exits.@Nullable Checkpoint checkpoint;

  State(Registers registers) {
    this.registers = registers;
  }

  State copy() {
    State copy = new State(registers);
    copy.result = result;
    copy.contents = new LinkedHashMap<>(contents);
    copy.facts = facts;
    copy.factsKept = factsKept;
    copy.ivars = ivars;
    copy.unchecked = unchecked;
    copy.polled = polled;
    copy.reserved = reserved;
    copy.checkpoint = checkpoint;
    return copy;
  }

  void set(int register, Known value) {
    registers = registers.with(register, value);
  }

  Facts facts(Known value) {
    Facts learnt = facts.get(value);
    return learnt != null ? learnt : value.born();
  }

  void learn(Known value, Facts more) {
    if (!more.isEmpty() && value.instance == null) {
      Map<Known, Facts> extended = new HashMap<>(facts);
      extended.put(value, facts(value).and(more));
      facts = extended;
    }
  }

  Known content(Known virtual) {
    // It is missing only in a walk that will be repeated, whose code is thrown away.
    return contents.getOrDefault(virtual, Known.nil());
  }

  /** Notes an effect, which an exit must not repeat. */
  void effect() {
    checkpoint = null;
  }

  /** Notes that any code may have run, on this thread or on one that it now sees the work of. */
  void unknownCode() {
    effect();
    ivars = Remembered.NOTHING;
    unchecked = true;
    polled = false;
    Map<Known, Facts> kept = facts;
    for (Map.Entry<Known, Facts> each : facts.entrySet()) {
      if (each.getValue().lasting() != each.getValue()) {
        kept = kept == facts ? new HashMap<>(facts) : kept;
        kept.put(each.getKey(), each.getValue().lasting());
      }
    }
    facts = kept;
  }

  /** As {@link #unknownCode}, after a call of a body, which has polled before it answered. */
  void calledBody() {
    unknownCode();
    polled = true;
  }
}
