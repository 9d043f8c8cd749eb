package dev.msgsend.codegen.specialize;

import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.codegen.emit.EntryClass;
import dev.msgsend.codegen.interpret.AdaptiveBody;
import dev.msgsend.codegen.interpret.BareResult;
import dev.msgsend.codegen.interpret.Entry;
import dev.msgsend.codegen.interpret.Kinds;
import dev.msgsend.codegen.interpret.Speculation;
import dev.msgsend.codegen.ir.Assembler;
import dev.msgsend.codegen.ir.Header;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.load.CompilerState;
import dev.msgsend.codegen.pass.JumpThreading;
import dev.msgsend.codegen.support.Position;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes one specialized version of a body or of a loop, by walking it until a walk is good. */
final class Specializer {
  /** Each walk but the last learns something, so this is reached only by very strange code. */
  private static final int MAX_WALKS = 64;

  final CompilerState state;
  final Speculation speculation;
  final boolean unboxes;

  /** The type of the new routine. */
  final MethodType type;

  final Budget budget = new Budget();

  /** Null unless the runtime tracks its sites. */
  final @Nullable Remarks remarks;

  private final AdaptiveBody body;
  private final int loop;
  private final Lessons lessons = new Lessons();
  private final Map<AdaptiveBody, Outline> outlines = new HashMap<>();

  /**
   * Specializes the loop that starts at {@code loop}, or the whole body if that is
   * {@link Instruction#NONE}.
   */
  Specializer(CompilerState state, AdaptiveBody body, int loop) {
    this.state = state;
    this.body = body;
    this.loop = loop;
    this.speculation = new Speculation(body, loop);
    this.unboxes = state.unboxes();
    this.remarks = state.runtime.options().siteTracking() ? new Remarks() : null;
    this.type = isLoop() ? MethodType.genericMethodType(1) : entryType(body);
  }

  /** The compiled code, or null if even with nothing inlined it would be too long. */
  @Nullable
  Entry compile() {
    for (int walks = 0; walks < MAX_WALKS; walks++) {
      Walk walk = walk();
      boolean isTooLong = budget.isExceededBy(walk);
      if (walk.mustRepeat && !isTooLong) {
        continue;
      }
      Routine routine = isTooLong ? null : finish(walk);
      if (routine != null && budget.admits(routine, walk)) {
        return install(walk, routine);
      } else if (!budget.shrink(walk)) {
        return null;
      }
    }
    return null;
  }

  private Walk walk() {
    int start = Math.max(loop, 0);
    double frequency = Math.max(1.0, body.profile().counts[start]) / outline(body).mostRuns;
    Walk walk = new Walk(
        this, new Frame(body, outline(body), lessons, null, start, isLoop() ? 1 : frequency));
    List<Known> inputs = new ArrayList<>();
    for (Class<?> parameter : type.parameterList()) {
      inputs.add(Known.register(parameter, walk.out.register(parameter)));
    }
    if (remarks != null) {
      remarks.startWalk(walk, isLoop() ? List.of() : inputs);
    }
    if (isLoop()) {
      enterLoop(walk);
    } else {
      walk.state().learn(inputs.get(0), body.isClosure ? Facts.ofClosure(body) : Facts.NONE);
      walk.inlining.enter(inputs);
    }
    walk.control.walkFrame();
    return walk;
  }

  /**
   * Takes the live registers from the activation, and expects the kinds that they have had there.
   */
  private void enterLoop(Walk walk) {
    Assembler out = walk.out;
    int registers = SharedState.registers(out, 0);
    int[] live = walk.frame.outline.liveness.before(loop);
    for (int register : live) {
      Class<?> declared = walk.frame.routine.type(register);
      int boxed = out.compute(Object.class, Opcode.GET_ELEMENT, registers, out.constant(register));
      walk.state().set(register, Known.register(declared, out.convert(boxed, declared)));
    }
    SharedState.handOver(out, 0);
    byte[] kinds = walk.frame.profile.loopKinds(loop);
    for (int i = 0; i < live.length; i++) {
      if (walk.mayGuess() && walk.frame.routine.type(live[i]) == Object.class) {
        walk.guards.expectKinds(walk.state().registers.get(live[i]), kinds[i], loop);
      }
    }
  }

  private Routine finish(Walk walk) {
    walk.tracers.write();
    walk.exits.write();
    Header header = body.profile().routine.header.derived(type.returnType(), type.parameterCount());
    return JumpThreading.apply(walk.out.build(header));
  }

  private Entry install(Walk walk, Routine routine) {
    Entry entry = EntryClass.compile(state, body, routine, List.copyOf(walk.lines));
    walk.assumptions.add(Tiers.of(state).whileUnwatched());
    speculation.watch(entry, walk.assumptions);
    List<Position> inlined = new ArrayList<>();
    for (AdaptiveBody each : walk.inlining.bodies) {
      inlined.add(each.profile().routine.header.position());
    }
    body.tiering.made(inlined, isLoop() ? 0 : routine.size());
    if (remarks != null) {
      RemarkLog.of(state.runtime).put(body, loop, remarks.texts());
    }
    return entry;
  }

  /** Whether it returns a {@link BareResult}. */
  boolean returnsBare() {
    return BareResult.isUsed(body, type.returnType());
  }

  boolean isLoop() {
    return loop != Instruction.NONE;
  }

  /** Whether a position is past the loop that is being compiled, or before it. */
  boolean isOutside(Frame frame, int position) {
    return isLoop()
        && frame.call == null
        && (position < loop || position > frame.outline.loopEnds[loop]);
  }

  Outline outline(AdaptiveBody of) {
    Outline known = outlines.get(of);
    if (known == null) {
      known = new Outline(of.profile());
      outlines.put(of, known);
    }
    return known;
  }

  /**
   * The type that a specialized version takes: a parameter that has always been a number is bare,
   * and so is such a result.
   */
  MethodType entryType(AdaptiveBody of) {
    Class<?>[] parameters = of.type.erase().parameterArray();
    for (int i = 0; unboxes && of.isRecorded() && i < parameters.length; i++) {
      if (of.type.parameterType(i) == Object.class) {
        parameters[i] = Kinds.numberType(of.profile().inputKinds[i]);
      }
    }
    Class<?> result = of.type.erase().returnType();
    boolean mayBeBare = unboxes && of.isRecorded() && result == Object.class;
    return methodType(mayBeBare ? Kinds.numberType(of.profile().answerKinds) : result, parameters);
  }
}
