package dev.msgsend;

import static java.lang.invoke.MethodHandles.filterArguments;
import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * A target that makes another send through the method cache, with the same arguments. It is for
 * answers that the class at hand cannot know, or must not hold.
 */
final class Onward extends Target {
  /** One step: which target the call goes on to, and with which receiver. */
  private static final class Step implements Lambda {
    final Message message;
    final boolean unwraps;
    final @Nullable DynClass twinOf;

    Step(Message message, boolean unwraps, @Nullable DynClass twinOf) {
      this.message = message;
      this.unwraps = unwraps;
      this.twinOf = twinOf;
    }

    Target next(@Nullable Object receiver) {
      return twinOf == null
          ? message.target(receiver)
          : message.targetIn(requireNonNull(twinOf.javaKind).twin(twinOf));
    }

    @Override
    public @Nullable Object run(Call call) {
      Object receiver = unwraps ? StandIn.unwrap(call.self()) : call.self();
      return next(receiver).invoke(receiver, call.arguments());
    }
  }

  private final Step step;

  private Onward(MessageKey key, DynClass isa, Step step) {
    super(
        key,
        Implementation.of(step),
        Signature.anyCall(),
        isa.visible().ancestry.own.context(key.selector));
    this.step = step;
  }

  /**
   * The same message to the object that a {@link StandIn} stands for, before any policy sees it.
   */
  static Target toStoodFor(Message message, DynClass isa) {
    return new Onward(message.key, isa, new Step(message, true, null));
  }

  /** The same message, answered by the {@linkplain JavaKind#twin twin} of {@code isa}. */
  static Target throughTwin(Message message, DynClass isa) {
    return new Onward(message.key, isa, new Step(message, false, isa));
  }

  /** An ordinary send of {@code message} to the receiver. */
  static Target asSend(Message message, DynClass isa) {
    return new Onward(message.key, isa, new Step(message, false, null));
  }

  @Override
  MethodHandle fit(MethodType type) {
    MethodHandle onward = step.twinOf == null
        ? step.message.dispatcher()
        : Handles.callSelected(
            Handles.find(MethodHandles.lookup(), "nextHandle").bindTo(step), key.callType());
    if (step.unwraps) {
      onward =
          filterArguments(onward, 0, Handles.find(MethodHandles.lookup(), StandIn.class, "unwrap"));
    }
    return onward.asType(type);
  }

  static MethodHandle nextHandle(Step step, @Nullable Object receiver) {
    return step.next(receiver).handle();
  }

  @Override
  public boolean isPlain() {
    return false;
  }
}
