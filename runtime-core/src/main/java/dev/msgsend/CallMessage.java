package dev.msgsend;

import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.genericMethodType;
import static java.util.Objects.requireNonNull;

import dev.msgsend.args.CallShape;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * A call of its receiver. A closure is called as it is, whatever its class or runtime. Only for
 * another value does this act as other messages do, and run the answer in the class's method cache.
 */
final class CallMessage extends Message {
  // Racy caches: the loser's work is dropped.
  private @Nullable MethodHandle anyClosure;
  private @Nullable MethodHandle general;

  CallMessage(MessageKey key, @Nullable Object tag) {
    super(key, tag);
  }

  @Override
  public @Nullable Object send(@Nullable Object callee, @Nullable Object... arguments) {
    if (!(callee instanceof Closure closure)) {
      return super.send(callee, arguments);
    }
    checkCount(arguments);
    CallShape shape = selector().shape;
    Object result = shape == CallShape.PLAIN
        ? callDirectly(closure, arguments)
        : ClosureCall.call(closure, shape, arguments);
    return Conversions.convertResult(result, key.resultType(), "a closure call");
  }

  private static @Nullable Object callDirectly(Closure closure, @Nullable Object[] a) {
    return switch (a.length) {
      case 0 -> closure.call();
      case 1 -> closure.call(a[0]);
      case 2 -> closure.call(a[0], a[1]);
      case 3 -> closure.call(a[0], a[1], a[2]);
      case 4 -> closure.call(a[0], a[1], a[2], a[3]);
      default -> closure.callWith(a);
    };
  }

  @Override
  boolean needsAnswer(@Nullable Object callee) {
    return !(callee instanceof Closure);
  }

  @Override
  public MethodHandle handleFor(@Nullable Object callee) {
    return callee instanceof Closure ? anyClosure() : super.handleFor(callee);
  }

  @Override
  public MethodHandle dispatcher() {
    if (key.receiverType().isPrimitive()) {
      return super.dispatcher();
    }
    MethodHandle known = general;
    if (known == null) {
      MethodHandle isClosure =
          Handles.find(MethodHandles.lookup(), Class.class, "isInstance").bindTo(Closure.class);
      known = guardWithTest(isClosure, anyClosure(), super.dispatcher());
      general = known;
    }
    return known;
  }

  @Override
  public Binding bind(@Nullable Object callee) {
    if (!(callee instanceof Closure closure)) {
      Binding answer = super.bind(callee);
      // A policy may give closures a class that has other instances too.
      return callee instanceof DynObject && !(callee instanceof DynClass)
          ? answer.narrowed(Guards.test("isNoClosure"), answer.handle())
          : answer;
    }
    if (closure instanceof BoundMethod bound) {
      CachedAnswer answer = bound.binder.answer(this);
      if (answer != null) {
        return Binding.uncached(
            this,
            inBoundMethod("isOf").bindTo(bound.binder),
            filterArguments(answer.entry().target.handle(), 0, inBoundMethod("selfOf")),
            requireNonNull(answer.assumption()));
      }
    }
    // The cast tells the JIT the class, so that it binds the virtual call.
    Class<?> code = closure.getClass();
    MethodHandle call = virtualCall();
    return Binding.lasting(
        this, Guards.exactClass(code), fit(call.asType(call.type().changeParameterType(0, code))));
  }

  private MethodHandle anyClosure() {
    MethodHandle known = anyClosure;
    if (known == null) {
      known = fit(virtualCall());
      anyClosure = known;
    }
    return known;
  }

  /** Takes a closure and objects. */
  private MethodHandle virtualCall() {
    CallShape shape = selector().shape;
    if (shape == CallShape.PLAIN && argumentCount <= Closure.MAX_DIRECT_ARGUMENTS) {
      try {
        return MethodHandles.lookup()
            .findVirtual(Closure.class, "call", genericMethodType(argumentCount));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("Closure.call", e);
      }
    }
    MethodHandle call = Handles.find(MethodHandles.lookup(), ClosureCall.class, "call");
    return insertArguments(call, 1, shape).asCollector(Object[].class, argumentCount);
  }

  private MethodHandle fit(MethodHandle handle) {
    return Conversions.adapt(handle, callType(), "a closure call");
  }

  private static MethodHandle inBoundMethod(String name) {
    return Handles.find(MethodHandles.lookup(), BoundMethod.class, name);
  }
}
