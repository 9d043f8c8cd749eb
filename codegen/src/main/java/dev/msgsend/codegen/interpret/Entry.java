package dev.msgsend.codegen.interpret;

import static java.lang.invoke.MethodHandles.filterReturnValue;

import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * The way into a body. This class interprets it; a compiled subclass overrides {@link #enter} and
 * the {@code call} method that fits. They take the values of the routine's parameters, boxed.
 */
public class Entry {
  /** The most values that a {@code call} method takes. */
  public static final int MAX_DIRECT = 6;

  private static final int FIRST_TURN = 16;
  private static final int TURNS_PER_DOUBLING = 200;
  private static final int MAX_DOUBLINGS = 14;

  /** The body. */
  public final AdaptiveBody body;

  /** The compiled code with its own types, for a caller that has just those. */
  @Nullable
  MethodHandle direct;

  /** How often it has been called, if it is a compiled loop. A lost count is harmless. */
  private int turns;

  /** An entry that interprets. */
  public Entry(AdaptiveBody body) {
    this.body = body;
  }

  /** Called once, before the entry is used. */
  public final void setDirect(MethodHandle code) {
    direct = code;
  }

  /** Runs the body. */
  public @Nullable Object enter(@Nullable Object[] inputs) {
    Entry compiled = body.tiering.onCall(this);
    return compiled != null
        ? compiled.enter(inputs)
        : Interpreter.start(new Activation(body, inputs));
  }

  /**
   * Runs a compiled loop in place of the activation, a few rounds at a time. HotSpot compiles a
   * method that is called often after some 2,000 rounds, but one that never returns after 60,000.
   * The turns grow longer, so that in the end their cost is nothing.
   */
  final @Nullable Object runLoop(Activation frame) {
    Object answer;
    do {
      frame.isPaused = false;
      frame.turnLength = FIRST_TURN << (turns / TURNS_PER_DOUBLING);
      turns = Math.min(turns + 1, MAX_DOUBLINGS * TURNS_PER_DOUBLING);
      answer = call(frame);
    } while (frame.isPaused);
    return answer;
  }

  /** About how many rounds it has run, if it is a compiled loop. */
  final long roundsRun() {
    return (long) turns * (FIRST_TURN << (turns / TURNS_PER_DOUBLING));
  }

  /** Interprets a call whose values the compiled code was not made for. */
  public final @Nullable Object refuse(@Nullable Object[] inputs) {
    body.tiering.discard(
        this,
        Instruction.NONE,
        body.profile().routine.header.position(),
        "an argument of another kind");
    return Interpreter.start(new Activation(body, inputs));
  }

  /** Runs the body. */
  public @Nullable Object call(@Nullable Object a) {
    return enter(new Object[] {a});
  }

  /** Runs the body. */
  public @Nullable Object call(@Nullable Object a, @Nullable Object b) {
    return enter(new Object[] {a, b});
  }

  /** Runs the body. */
  public @Nullable Object call(@Nullable Object a, @Nullable Object b, @Nullable Object c) {
    return enter(new Object[] {a, b, c});
  }

  /** Runs the body. */
  public @Nullable Object call(
      @Nullable Object a, @Nullable Object b, @Nullable Object c, @Nullable Object d) {
    return enter(new Object[] {a, b, c, d});
  }

  /** Runs the body. */
  public @Nullable Object call(
      @Nullable Object a,
      @Nullable Object b,
      @Nullable Object c,
      @Nullable Object d,
      @Nullable Object e) {
    return enter(new Object[] {a, b, c, d, e});
  }

  /** Runs the body. */
  public @Nullable Object call(
      @Nullable Object a,
      @Nullable Object b,
      @Nullable Object c,
      @Nullable Object d,
      @Nullable Object e,
      @Nullable Object f) {
    return enter(new Object[] {a, b, c, d, e, f});
  }

  /** This entry as a handle of the type. */
  final MethodHandle handle(MethodType type) {
    if (direct != null && direct.type() == type) {
      return direct;
    }
    MethodHandle boxing = boxingHandle(type);
    return BareResult.isUsed(body, type.returnType())
        ? filterReturnValue(boxing, BareResult.packer(type.returnType()).handle())
            .asType(type)
        : boxing.asType(type);
  }

  /** A handle that can take the type's parameters, and gives its answer as an object. */
  private MethodHandle boxingHandle(MethodType type) {
    Class<?> returned = direct == null ? Object.class : direct.type().returnType();
    if (direct != null && direct.type() == type.changeReturnType(returned)) {
      return BareResult.isUsed(body, returned)
          ? filterReturnValue(direct, BareResult.unpacker(returned).handle())
          : direct;
    }
    int count = type.parameterCount();
    try {
      Lookup lookup = MethodHandles.lookup();
      return count <= MAX_DIRECT
          ? lookup.findVirtual(Entry.class, "call", type.generic()).bindTo(this)
          : Handles.find(lookup, "enter").bindTo(this).asCollector(Object[].class, count);

    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Entry.call", e);
    }
  }
}
