package dev.msgsend.codegen.specialize;

import static java.util.Objects.requireNonNull;

import dev.msgsend.codegen.interpret.AdaptiveBody;
import dev.msgsend.codegen.interpret.BareResult;
import dev.msgsend.codegen.interpret.BodyClosure;
import dev.msgsend.codegen.interpret.Cause;
import dev.msgsend.codegen.interpret.Kinds;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Operator;
import dev.msgsend.codegen.support.SiteFactory;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Calls a body whose identity is known: by walking it, or else with no lookup and no boxes. */
final class Inlining {

  /** The bodies that were inlined. */
  final Set<AdaptiveBody> bodies = new LinkedHashSet<>();

  private final Walk walk;

  /** Links a call to whatever code the body has, now and later. */
  private record DirectCall(AdaptiveBody body) implements SiteFactory {
    @Override
    public CallSite link(Lookup caller, MethodType type) {
      return body.tiering.site(type);
    }
  }

  Inlining(Walk walk) {
    this.walk = walk;
  }

  /**
   * Gives the answer. {@code share} is how many of the site's calls come here. After an exit from
   * the callee, the site gives {@code instead} if there is one.
   */
  Known call(AdaptiveBody body, List<Known> values, double share, @Nullable Known instead) {
    List<Known> inputs = new ArrayList<>();
    for (Known value : values) {
      Class<?> type = body.type.parameterType(inputs.size());
      inputs.add(type.isPrimitive() ? walk.guards.unboxed(value, type) : walk.as(type, value));
    }
    double frequency = walk.frame.frequency(walk.position) * share;
    String refusal = InliningPolicy.refusal(walk, body, inputs, frequency);
    if (refusal == null) {
      return inline(body, inputs, frequency, instead);
    } else if (walk.remarks != null) {
      walk.remarks.refused(walk, body, frequency, refusal);
    }
    return InliningPolicy.links(body, frequency)
        ? callDirectly(body, inputs, instead == null)
        : callEntry(body, inputs);
  }

  private Known inline(
      AdaptiveBody body, List<Known> inputs, double frequency, @Nullable Known instead) {
    bodies.add(body);
    Frame caller = walk.frame;
    int position = walk.position;
    Frame.Call call = new Frame.Call(
        caller, position, walk.state().registers, caller.outline.liveAfter(position), instead);
    Frame callee = new Frame(
        body,
        walk.specializer.outline(body),
        caller.lessons.callee(position, body),
        call,
        0,
        frequency);
    walk.frame = callee;
    walk.position = 0;
    enter(inputs);
    walk.control.walkFrame();

    if (InliningPolicy.runsLong(inputs, frequency, callee.busiestLoop)) {
      callee.lessons.runsLong = true;
      walk.mustRepeat = true;
    } else {
      caller.busiestLoop = Math.max(caller.busiestLoop, callee.busiestLoop);
    }
    walk.frame = caller;
    walk.position = position;
    callee.returns.enter(walk, null);
    walk.markLine();
    return walk.isReachable() ? requireNonNull(walk.state().result) : Known.nil();
  }

  /** Gives the walk's frame its parameters and its captures. */
  void enter(List<Known> inputs) {
    Frame frame = walk.frame;
    walk.state().registers = frame.outline.blank;
    List<Integer> loaded = new ArrayList<>();
    for (int register : frame.outline.liveness.before(0)) {
      int index = register - inputs.size();
      if (index < 0) {
        walk.state().set(register, inputs.get(register));
      } else if (register < frame.routine.header.inputs()) {
        Known captured = capture(inputs.get(0), index, frame.routine.type(register));
        walk.state().set(register, captured);
        loaded.add(register);
      }
    }
    for (int register : loaded) {
      if (walk.mayGuess()
          && frame.routine.type(register) == Object.class
          && inputs.get(0).code == null) {
        walk.guards.expectKinds(
            walk.state().registers.get(register), frame.profile.inputKinds[register], 0);
      }
    }
  }

  private Known capture(Known closure, int index, Class<?> type) {
    if (closure.code != null) {
      return closure.captures.get(index);
    } else if (walk.simplest(closure).value instanceof BodyClosure constant) {
      return Known.constant(type, constant.capture(index));
    }
    int boxed = SharedState.capture(walk.out, walk.use(closure, Object.class), index);
    return Known.register(type, walk.out.convert(boxed, type));
  }

  /** Calls through the body's current entry, with boxed values and no call site. */
  private Known callEntry(AdaptiveBody body, List<Known> inputs) {
    int[] operands = new int[inputs.size() + 1];
    operands[0] = walk.out.constant(AdaptiveBody.class, body);
    for (int i = 0; i < inputs.size(); i++) {
      operands[i + 1] = walk.use(inputs.get(i), Object.class);
    }
    Class<?>[] parameters = MethodType.genericMethodType(inputs.size()).parameterArray();
    Known answer = walk.computeOrThrow(
        Object.class,
        new Op.Call(JavaCallee.quietMethod(AdaptiveBody.class, "call", Object.class, parameters)),
        operands);
    walk.state().calledBody();
    walk.helperBytes += HelperBytes.ENTRY_CALL;
    return answer;
  }

  /** Calls through a site that is linked to the body's code, with numbers unboxed. */
  private Known callDirectly(AdaptiveBody body, List<Known> inputs, boolean givesAnswer) {
    MethodType wanted = walk.specializer.entryType(body);
    int[] operands = new int[inputs.size()];
    for (int i = 0; i < operands.length; i++) {
      Class<?> type = wanted.parameterType(i);
      boolean isBare = type == walk.bareType(inputs.get(i));
      operands[i] = walk.use(inputs.get(i), isBare ? type : Object.class);
    }
    Class<?> result = wanted.returnType();
    if (BareResult.isUsed(body, result) && !(givesAnswer && expects(result))) {
      result = Object.class;
    }
    Known answer =
        walk.computeOrThrow(result, new Op.Link(body.name, new DirectCall(body), true), operands);
    walk.state().calledBody();
    walk.helperBytes += HelperBytes.linkedCall(body.tiering.size());
    if (BareResult.isUsed(body, result)) {
      exitIfMarker(answer);
    }
    return answer;
  }

  /** Whether the site has only ever given numbers of the type. */
  private boolean expects(Class<?> number) {
    return walk.resultType() == Object.class
        && walk.mayGuess()
        && walk.frame.profile.kinds[walk.position] == Kinds.ofType(number);
  }

  /**
   * Exits if the callee returned the marker of {@link BareResult}, which stands for an answer of
   * another kind. The interpreter goes on with that answer.
   */
  private void exitIfMarker(Known answer) {
    Mark usual = new Mark();
    int marker = walk.out.constant(answer.type, BareResult.marker(answer.type));
    walk.guards.passIf(
        walk.out.compute(boolean.class, Operator.EQUAL, answer.register, marker), usual);
    State state = walk.state();
    walk.follow(state.copy());
    int other = walk.out.call(BareResult.unpacker(answer.type), answer.register);
    walk.exits.leaveWith(Known.register(Object.class, other), Cause.OTHER_KIND);
    walk.out.place(usual);
    walk.follow(state);
  }
}
