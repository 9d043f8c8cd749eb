package dev.msgsend;

import dev.msgsend.args.CallShape;
import dev.msgsend.args.Resend;
import dev.msgsend.internal.Handles;
import dev.msgsend.spi.SharedClosure;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/**
 * A method with its receiver, as a closure. A linked site does not call it but takes it apart, so
 * that the JIT inlines the method, and drops a closure that was made only to be called.
 */
final class BoundMethod extends SharedClosure {
  final @Nullable Object self;

  BoundMethod(DynClass closureClass, Binder binder, @Nullable Object self) {
    super(closureClass, binder);
    this.self = self;
  }

  static Object of(DynClass closureClass, Binder binder, @Nullable Object self) {
    return new BoundMethod(closureClass, binder, self);
  }

  Binder binder() {
    return (Binder) code;
  }

  @Override
  public Signature signature() {
    return binder().signature;
  }

  @Override
  public String name() {
    return binder().selector.name();
  }

  @Override
  protected @Nullable Object run(@Nullable Object[] parameters) {
    Resend call = new Resend(CallShape.PLAIN, binder().signature.parameters, parameters);
    return invoke(call.shape, call.arguments);
  }

  /** The call must fit the signature. */
  @Nullable
  Object invoke(CallShape shape, @Nullable Object[] arguments) {
    return binder()
        .target(binder().selector.with(shape).message(arguments))
        .invoke(self, arguments);
  }

  @Override
  public @Nullable Object call() {
    MethodHandle method = binder().whenHot(0);
    try {
      return method == null ? super.call() : (Object) method.invokeExact(self);
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }

  @Override
  public @Nullable Object call(@Nullable Object a) {
    MethodHandle method = binder().whenHot(1);
    try {
      return method == null ? super.call(a) : (Object) method.invokeExact(self, a);
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }

  @Override
  public @Nullable Object call(@Nullable Object a, @Nullable Object b) {
    MethodHandle method = binder().whenHot(2);
    try {
      return method == null ? super.call(a, b) : (Object) method.invokeExact(self, a, b);
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }
}
