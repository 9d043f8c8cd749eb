package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * What one message runs: an implementation fitted to the call's type. Classes that inherit a method
 * share its target, which lets a single guard cover them all.
 */
final class Target {
  /** Marks a struck-out slot of a method cache. It matches no message. */
  static final Target REMOVED = new Target();

  /**
   * Below the 127 calls after which the JDK spins a class of its own for a handle that is not a
   * constant.
   */
  private static final int CALLS_BEFORE_THUNK = 100;

  final Message message;
  final MethodHandle handle;
  final @Nullable Implementation implementation;
  final @Nullable Signature signature;
  final @Nullable MethodContext context;
  /** What a {@code FIND} message found. */
  final @Nullable DynMethod method;

  // Racy caches: the loser's work is dropped.
  private @Nullable Thunk thunk;

  private @Nullable MethodHandle spreader;
  private int calls;

  Target(
      Message message,
      Implementation implementation,
      Signature signature,
      @Nullable MethodContext context) {
    this.message = message;
    this.implementation = implementation;
    this.signature = signature;
    this.context = context;
    this.handle = implementation.fit(signature, message, context);
    this.method = null;
  }

  @SuppressWarnings("NullAway") // Never called, so it needs no handle.
  private Target(Message message, @Nullable DynMethod method) {
    this.message = message;
    this.implementation = null;
    this.signature = null;
    this.context = null;
    this.handle = null;
    this.method = method;
  }

  @SuppressWarnings("NullAway")
  private Target() {
    this(null, null);
  }

  /**
   * The handle for receivers that a guard has shown to be of {@code jvmClass}. One cast takes the
   * place of the checks, which spares the JIT work and tells it the class.
   */
  MethodHandle handleFor(Class<?> jvmClass) {
    MethodType type = message.callType();
    return requireNonNull(implementation)
        .fit(requireNonNull(signature), message, context, type.changeParameterType(0, jvmClass))
        .asType(type);
  }

  static Target finding(Message message, @Nullable DynMethod method) {
    return new Target(message, method);
  }

  /** Counts a megamorphic call, and gives the thunk once there have been enough to pay for one. */
  @Nullable
  Thunk thunkIfHot() {
    Thunk known = thunk;
    if (known == null && ++calls >= CALLS_BEFORE_THUNK) {
      known = Thunk.of(message, handle);
      thunk = known;
    }
    return known;
  }

  @Nullable
  Object invoke(@Nullable Object receiver, @Nullable Object[] arguments) {
    MethodHandle spread = spreader;
    if (spread == null) {
      int count = message.argumentCount;
      spread = Conversions.adapt(
              handle, handle.type().generic(), message.selector().name())
          .asSpreader(Object[].class, count);
      spreader = spread;
    }
    try {
      return (Object) spread.invokeExact(receiver, arguments);
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }
}
