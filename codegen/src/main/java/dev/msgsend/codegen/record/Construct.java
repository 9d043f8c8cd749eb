package dev.msgsend.codegen.record;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Closure;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.support.Reserve;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A choice, a block, a handler, a clean-up or a closure while it is being recorded. Its user opens
 * each scope, runs the guest compiler's lambda, closes the scope, and at last calls
 * {@link #finish}. No lambda is called from here, so that deep nesting takes little stack.
 */
public final class Construct implements AutoCloseable {
  private final Recorder recorder;
  private final Scope outer;
  private final Region outerRegion;
  private final Assignments entry;
  private final boolean outerPruned;
  private final int outerLine;
  private final int firstStep;
  private final Local result;
  private final List<Local> results = new ArrayList<>(2);
  private final Mark end = new Mark();
  private Assignments after = Assignments.UNREACHABLE;

  /** The arms of a choice, with null for one that a constant rules out. */
  private @Nullable Mark[] arms = {};

  private @Nullable Region region;
  private boolean finished;

  /** Begins one at the recorder's cursor. */
  public Construct(Recorder recorder) {
    recorder.checkOpen();
    this.recorder = recorder;
    this.outer = recorder.scope;
    this.outerRegion = recorder.region;
    this.entry = recorder.flow;
    this.outerPruned = recorder.pruned;
    this.outerLine = recorder.line;
    this.firstStep = outer.draft.steps.size();
    this.result = recorder.newLocal(Object.class);
  }

  // Choices

  /** Makes this a choice whose arm 0 runs if the condition is true, and otherwise arm 1. */
  public void branchOn(Local condition) {
    Operand test = recorder.operand(condition, boolean.class, "a condition");
    Mark yes = new Mark();
    Mark no = new Mark();
    if (condition.value instanceof Boolean known) {
      arms = new Mark[] {known ? yes : null, known ? null : yes};
    } else {
      arms = new Mark[] {yes, no};
      recorder.jumps.add(Opcode.BRANCH, List.of(test), List.of(yes, no));
    }
  }

  /** Makes this a switch. Each key gives the number of its arm, and arm {@code count} the rest. */
  public void switchOn(Local value, Map<?, Integer> keys, int count) {
    Mark[] marks = new Mark[count + 1];
    for (int i = 0; i < marks.length; i++) {
      marks[i] = new Mark();
    }
    Switches.record(recorder, value, keys, marks);
    arms = marks;
  }

  public void openArm(int index) {
    Mark mark = arms[index];
    recorder.pruned = outerPruned || mark == null;
    if (mark != null) {
      recorder.jumps.place(mark);
    }
    open(new Scope(outer.draft));
  }

  // Labels

  /** Opens the one scope of a block or a loop, and gives its label. */
  public Region openLabel() {
    Region label = enter(Region.Kind.LABEL);
    recorder.addAlways(Step.on(Step.Kind.OPEN, label, List.of()));
    return label;
  }

  public void closeLabel(@Nullable Local value) {
    Region label = requireNonNull(region);
    give(value);
    recorder.endScope();
    recorder.addAlways(Step.on(Step.Kind.CLOSE, label, List.of()));
    after = recorder.flow.merge(label.exits.get(label)).merge(label.exitedByClosure ? entry : null);
    results.addAll(label.results);
    label.endTime = recorder.tick();
    leaveScope();
  }

  // Handlers and clean-ups

  /** Opens the scope that a handler covers. */
  public void openAttempt() {
    reserve();
    enter(Region.Kind.CATCH);
  }

  /** Opens the handler's scope, once the attempt's is closed, and gives the exception. */
  public Local openHandler(Class<? extends Throwable> type) {
    recorder.jumps.place(requireNonNull(region).handler);
    open(new Scope(outer.draft));
    Step step = new Step(Step.Kind.OP, List.of());
    step.op = new Op.Catch(type);
    step.result = recorder.newLocal(type);
    recorder.addAlways(step);
    return step.result;
  }

  /** Opens the scope that a clean-up covers. */
  public void openProtected() {
    reserve();
    enter(Region.Kind.FINALLY);
  }

  private void reserve() {
    Reserve.prepare();
    outer.draft.hasAttempts = true;
    recorder.add(Opcode.RESERVE, void.class, List.of());
  }

  /** Closes that scope, and opens the clean-up's. */
  public void openCleanup(@Nullable Local value) {
    give(value);
    recorder.endScope();
    after = recorder.flow;
    requireNonNull(region).endsNormally = after.reachable;
    leaveScope();
    recorder.addAlways(Step.on(Step.Kind.CLOSE, region, List.of()));
    open(new Scope(outer.draft));
    if (recorder.isStoppable() && !outerRegion.isInCleanup()) {
      recorder.region = new Region(Region.Kind.CLEANUP, recorder.scope, outerRegion, result);
      recorder.region.startTime = recorder.tick();
    }
  }

  /** Closes the clean-up's scope. */
  public void closeCleanup() {
    Region attempt = requireNonNull(region);
    Region cleanup = recorder.region;
    Assignments cleaned = recorder.flow;
    recorder.endScope();
    leaveScope();
    if (cleanup != outerRegion) {
      recorder.addAlways(Step.on(Step.Kind.CLOSE, cleanup, List.of()));
    }
    recorder.addAlways(Step.on(Step.Kind.CLEANED, attempt, List.of()));
    after = after.through(cleaned);
    for (Map.Entry<Region, Assignments> exit : attempt.exits.entrySet()) {
      recorder.jumps.noteExit(exit.getKey(), exit.getValue().through(cleaned));
    }
  }

  // Closures

  public void openClosure(Draft draft) {
    open(draft.scope);
    recorder.begin(draft);
  }

  /** Closes it, and gives the closure. This takes the place of {@link #finish}. */
  public Local closeClosure(Draft draft) {
    recorder.end(draft);
    leaveScope();
    recorder.flow = entry;
    Step step = new Step(Step.Kind.CLOSURE, List.of());
    step.nested = draft;
    step.result = recorder.newLocal(Closure.class);
    recorder.add(step);
    finished = true;
    return step.result;
  }

  // Steps that every kind of construct shares

  /**
   * Whether to take the value that a scope gave. One that ends in a jump needs none. But where the
   * whole construct is unreachable, a value that is given still decides the construct's type, so
   * that the code after it can be checked.
   */
  public boolean needsValue(boolean hasOne) {
    return recorder.flow.reachable || (hasOne && !entry.reachable);
  }

  /** Closes the scope of an arm, an attempt or a handler. */
  public void closeScope(@Nullable Local value) {
    give(value);
    recorder.endScope();
    recorder.jumps.add(Opcode.JUMP, List.of(), List.of(end));
    after = after.merge(recorder.flow);
    leaveScope();
  }

  public Local finish() {
    recorder.jumps.place(end);
    result.type = Compatibility.common(results);
    result.time = recorder.tick();
    recorder.flow = after;
    finished = true;
    return result;
  }

  /**
   * Takes back all that was recorded, unless the construct was finished. That undoes a construct
   * whose lambda threw.
   */
  @Override
  public void close() {
    if (finished) {
      return;
    }
    while (recorder.scope != outer) {
      leaveScope();
    }
    recorder.pruned = outerPruned;
    recorder.flow = entry;
    outer.draft.steps.subList(firstStep, outer.draft.steps.size()).clear();
  }

  private void give(@Nullable Local value) {
    if (value != null) {
      results.add(value);
      recorder.jumps.giveResult(result, value);
    }
  }

  private Region enter(Region.Kind kind) {
    Scope scope = new Scope(outer.draft);
    open(scope);
    region = new Region(kind, scope, outerRegion, result);
    region.startTime = recorder.tick();
    recorder.region = region;
    return region;
  }

  private void open(Scope scope) {
    if (outer.depth >= Recorder.MAX_NESTING) {
      throw recorder.error("scopes are nested more than " + Recorder.MAX_NESTING + " deep");
    }
    scope.outer = outer;
    scope.outerUnsent = recorder.unsent;
    scope.depth = outer.depth + 1;
    recorder.scope = scope;
    recorder.flow = entry;
  }

  private void leaveScope() {
    recorder.scope.open = false;
    recorder.scope = requireNonNull(recorder.scope.outer);
    recorder.region = outerRegion;
    recorder.pruned = outerPruned;
    recorder.line = outerLine;
  }
}
