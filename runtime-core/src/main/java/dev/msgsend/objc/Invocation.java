package dev.msgsend.objc;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Message;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.RawSlots;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/**
 * A message as an object: what {@code forwardInvocation:} gets. The hook may read and change it,
 * invoke it, set its result, or keep it and invoke it later, any number of times. The sender gets
 * the result that it holds when the hook returns. Values are converted to the types of its
 * signature. A program can make one too, with {@link #of}. Not thread-safe.
 */
public class Invocation {
  /** How many arguments are held in fields, each in its {@code object} or its {@code raw} one. */
  static final int SLOTS = 4;

  @Nullable
  Object object0;

  @Nullable
  Object object1;

  @Nullable
  Object object2;

  @Nullable
  Object object3;

  long raw0;
  long raw1;
  long raw2;
  long raw3;

  @Nullable
  Object result;

  long rawResult;
  boolean redirected;

  /** Arguments beyond the signature that the sender only {@linkplain ExtraArguments offered}. */
  @Nullable
  Object @Nullable [] spare;

  private final Signature signature;
  private final Route route;
  private @Nullable Object @Nullable [] further;
  private @Nullable Object target;
  private Selector selector;

  Invocation(Selector selector, Signature signature, Route route) {
    this.selector = selector;
    this.signature = signature;
    this.route = route;
  }

  /**
   * An invocation whose target is nil and whose arguments are nil or zero. The signature has a
   * required parameter for each colon of the selector, or more for a variadic method.
   */
  public static Invocation of(Signature signature, Selector selector) {
    if (!(requireNonNull(selector, "selector").runtime() instanceof ObjcRuntime)) {
      throw new IllegalArgumentException(selector + " does not belong to an ObjcRuntime");
    }
    int colons = selector.arity().orElseThrow();
    if (!isFixed(requireNonNull(signature, "signature")) || signature.requiredCount() < colons) {
      throw new IllegalArgumentException("an invocation of " + selector + " needs a signature with "
          + colons + " or more parameters, all of them required, not " + signature);
    }
    Invocation invocation = new Invocation(selector, signature, Route.start());
    for (int i = 0; i < signature.requiredCount(); i++) {
      invocation.setArgument(i, Conversions.zero(signature.parameterTypes().get(i)));
    }
    return invocation;
  }

  static boolean isFixed(Signature signature) {
    return signature.requiredCount() == signature.parameterTypes().size();
  }

  final Invocation fill(
      @Nullable Object self,
      @Nullable Object o0,
      long r0,
      @Nullable Object o1,
      long r1,
      @Nullable Object o2,
      long r2,
      @Nullable Object o3,
      long r3) {
    target = self;
    object0 = o0;
    raw0 = r0;
    object1 = o1;
    raw1 = r1;
    object2 = o2;
    raw2 = r2;
    object3 = o3;
    raw3 = r3;
    return this;
  }

  /** The object that {@link #invoke} sends to; at first the original receiver. */
  public final @Nullable Object target() {
    return target;
  }

  /** Sets the {@link #target}. */
  public final void setTarget(@Nullable Object newTarget) {
    target = newTarget;
  }

  /** The selector that {@link #invoke} sends. */
  public final Selector selector() {
    return selector;
  }

  /**
   * Sets the {@link #selector}. One that takes fewer arguments gets the first ones; one that takes
   * more is refused.
   */
  public final void setSelector(Selector newSelector) {
    if (requireNonNull(newSelector, "selector").runtime() != selector.runtime()) {
      throw new IllegalArgumentException(newSelector + " belongs to another runtime");
    }
    if (newSelector.arity().orElseThrow() > signature.requiredCount()) {
      throw new IllegalArgumentException(newSelector + " takes more arguments than the "
          + signature.requiredCount() + " in this invocation");
    }
    redirected |= newSelector != selector;
    selector = newSelector;
  }

  /** The signature that {@code methodSignatureForSelector:} answered. */
  public final Signature signature() {
    return signature;
  }

  /** An argument. Argument 0 is the first explicit one, not the receiver. */
  public final @Nullable Object argument(int index) {
    Class<?> type = typeOf(index);
    return switch (index) {
      case 0 -> read(type, object0, raw0);
      case 1 -> read(type, object1, raw1);
      case 2 -> read(type, object2, raw2);
      case 3 -> read(type, object3, raw3);
      default -> requireNonNull(further)[index - SLOTS];
    };
  }

  /** Sets an {@link #argument}. */
  public final void setArgument(int index, @Nullable Object value) {
    Class<?> type = typeOf(index);
    Object object = Conversions.convert(value, type, () -> "argument " + index + " of " + selector);
    long raw = type.isPrimitive() ? RawSlots.encode(requireNonNull(object)) : 0;
    switch (index) {
      case 0 -> {
        object0 = object;
        raw0 = raw;
      }
      case 1 -> {
        object1 = object;
        raw1 = raw;
      }
      case 2 -> {
        object2 = object;
        raw2 = raw;
      }
      case 3 -> {
        object3 = object;
        raw3 = raw;
      }
      default -> {
        if (further == null) {
          further = new Object[signature.requiredCount() - SLOTS];
        }
        further[index - SLOTS] = object;
      }
    }
  }

  /** The result: nil or zero until the invocation has been invoked or given one. */
  public final @Nullable Object result() {
    return read(signature.resultType(), result, rawResult);
  }

  /**
   * Sets the {@link #result}. Nil stands for zero, and a {@code void} signature drops the value.
   */
  public final void setResult(@Nullable Object value) {
    Class<?> type = signature.resultType();
    if (type == void.class) {
      return;
    }
    Object converted =
        value == null ? null : Conversions.convert(value, type, () -> "the result of " + selector);
    result = converted;
    rawResult = converted != null && type.isPrimitive() ? RawSlots.encode(converted) : 0;
  }

  /** Makes a complete new send to the target, and keeps its result. */
  public final void invoke() {
    send(target);
  }

  /** Sets the target, and invokes. */
  public final void invokeWithTarget(@Nullable Object newTarget) {
    target = newTarget;
    send(newTarget);
  }

  /** The arguments that {@link #invoke} sends. */
  final @Nullable Object[] arguments() {
    @Nullable
    Object[] arguments =
        new Object[redirected ? selector.arity().orElseThrow() : signature.requiredCount()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = argument(i);
    }
    return arguments;
  }

  void send(@Nullable Object receiver) {
    @Nullable Object[] arguments = arguments();
    MethodType type = signature.callType();
    type = type.dropParameterTypes(arguments.length + 1, type.parameterCount());
    if (spare != null && !redirected) {
      int named = arguments.length;
      arguments = Arrays.copyOf(arguments, named + spare.length);
      System.arraycopy(spare, 0, arguments, named, spare.length);
      type = type.appendParameterTypes(Collections.nCopies(spare.length, Object.class));
    }
    Message message = route.onward(selector, type);
    setResult(Route.send(message, route.explanation(), receiver, arguments));
  }

  private Class<?> typeOf(int index) {
    if (index < 0 || index >= signature.requiredCount()) {
      throw new IndexOutOfBoundsException("an invocation of " + selector + " has no argument "
          + index + ": it has " + signature.requiredCount());
    }
    return signature.parameterTypes().get(index);
  }

  private static @Nullable Object read(Class<?> type, @Nullable Object object, long raw) {
    return RawSlots.isRaw(type) ? RawSlots.decode(raw, type) : object;
  }

  /** The selector and signature. */
  @Override
  public final String toString() {
    return "invocation of " + selector + " " + signature;
  }
}
