package dev.msgsend.codegen.interpret;

import static java.util.Objects.requireNonNull;

import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.support.Position;
import dev.msgsend.codegen.support.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One run of a body in the interpreter: a position, and the registers with their values boxed. */
public final class Activation {
  /** The body. */
  public final AdaptiveBody body;

  /** The registers. */
  public final @Nullable Object[] registers;

  /** The instruction that is running, or is next. */
  public int position;

  /**
   * A call that the instruction had begun when compiled code gave up. The interpreter finishes it,
   * and takes its answer as the instruction's.
   */
  public @Nullable Activation callee;

  /**
   * What the caller takes in place of this one's answer: the object, if this is its initializer.
   */
  public @Nullable Object instead;

  /** The nearest interpreted activation further out on this thread. */
  @Nullable
  Activation outer;

  /** How many interpreted activations are further out. */
  int depth;

  /** The exception for the handler that is next. */
  @Nullable
  Throwable thrown;

  /** Rounds of its loops. */
  int rounds;

  /** The loop whose round came last, unless that was inside another. */
  @Nullable
  Region outermostLoop;

  /** Whether a compiled loop is running in its place. */
  boolean inCompiledLoop;

  /** How many rounds a specialized loop runs before it pauses. See {@link Entry#runLoop}. */
  public int turnLength;

  /**
   * Whether compiled code has run in its place, so that it may be past its start even at position
   * 0.
   */
  boolean wasCompiled;

  /** What a tool keeps for it. */
  @Nullable
  Watch watch;

  /** Whether it has paused. */
  boolean isPaused;

  /** An activation with blank registers. */
  public Activation(AdaptiveBody body) {
    this.body = body;
    // Until C2 has compiled this, clone would be a native call.
    @Nullable Object[] blank = body.profile().blank;
    this.registers = Arrays.copyOf(blank, blank.length);
  }

  /** An activation at the start of a call. */
  Activation(AdaptiveBody body, @Nullable Object[] inputs) {
    this(body);
    byte[] kinds = body.profile().inputKinds;
    for (int i = 0; i < kinds.length; i++) {
      registers[i] = i < inputs.length
          ? inputs[i]
          : ((BodyClosure) requireNonNull(inputs[0])).capture(i - inputs.length);
      kinds[i] |= Kinds.of(registers[i]);
    }
  }

  /**
   * Called by a compiled loop once it has read the registers. They would otherwise keep the values
   * of its first round alive. The loop runs the handlers too from here on, until it exits.
   */
  public void handOver() {
    System.arraycopy(body.profile().blank, 0, registers, 0, registers.length);
    inCompiledLoop = true;
    wasCompiled = true;
  }

  /** Called by a compiled loop that has put the registers back as they are at its start. */
  public void takeBack() {
    inCompiledLoop = false;
  }

  /** Whether its instruction runs other code than the interpreter's. */
  boolean isCalling() {
    Opcode code = body.profile().routine.at(position).code;
    return code == Opcode.CALL || code == Opcode.SITE;
  }

  /** The nearest activation further out that no compiled loop has taken over. */
  public @Nullable Activation interpretedCaller() {
    Activation next = outer;
    while (next != null && next.inCompiledLoop) {
      next = next.outer;
    }
    return next;
  }

  public Position guestPosition() {
    Routine routine = body.profile().routine;
    return routine.header.position().at(routine.at(position).line, null);
  }

  /** Goes on at a handler. */
  void handle(Throwable exception, int handler) {
    Values.clear(registers, body.profile().dead()[position]);
    callee = null;
    thrown = exception;
    position = handler;
  }
}
