package dev.msgsend;

import static java.lang.invoke.MethodType.genericMethodType;
import static java.util.Objects.requireNonNull;

import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.args.CallShape;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.Types;
import dev.msgsend.spi.Answer;
import dev.msgsend.spi.BuiltIn;
import dev.msgsend.spi.MethodCode;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** The kinds of code that run closures, and the calls that a closure's own methods cannot make. */
final class ClosureCall {
  private ClosureCall() {}

  /** A closure as a method. Its first parameter gets {@code self}. */
  static final class AsMethod implements BuiltIn.RunsClosure {
    private final Closure closure;
    private final boolean takesContext;

    AsMethod(Closure closure, boolean takesContext) {
      this.closure = closure;
      this.takesContext = takesContext;
    }

    @Override
    public Closure closure() {
      return closure;
    }

    @Override
    public boolean takesContext() {
      return takesContext;
    }

    @Override
    public Class<?> selfType() {
      return selfIsInRest() ? Object.class : closure.signature().type().parameterType(0);
    }

    @Override
    public MethodHandle handle() {
      Signature signature = closure.signature();
      MethodHandle code =
          Conversions.adapt(entry(signature).bindTo(closure), signature.type(), closure.name());
      return selfIsInRest()
          ? MethodHandles.collectArguments(
              code, 0, Handles.find(MethodHandles.lookup(), AsMethod.class, "withSelf"))
          : code;
    }

    @Override
    public boolean selfIsInRest() {
      return !closure.signature().parameters.all[0].isPositional();
    }

    static @Nullable Object[] withSelf(@Nullable Object self, @Nullable Object[] rest) {
      return MethodCode.inputs(self, false, null, rest);
    }

    @Override
    public @Nullable Object run(
        @Nullable Object self, @Nullable MethodContext context, @Nullable Object[] parameters) {
      @Nullable Object[] inputs;
      if (selfIsInRest()) {
        inputs = parameters.clone();
        inputs[0] = withSelf(self, (Object[]) requireNonNull(parameters[0]));
      } else {
        inputs = MethodCode.inputs(self, takesContext, context, parameters);
      }
      Object result = closure.run(inputs);
      return Conversions.convertResult(result, closure.signature().resultType(), closure.name());
    }
  }

  /** Runs its receiver, which has a known signature. */
  private static final class Known implements BuiltIn.RunsClosure {
    private final Signature signature;

    Known(Signature signature) {
      this.signature = signature;
    }

    @Override
    public @Nullable Closure closure() {
      return null;
    }

    @Override
    public MethodHandle handle() {
      MethodType type = signature.untyped().callType();
      MethodHandle code = signature.isUntyped()
          ? entry(signature)
          : Handles.find(MethodHandles.lookup(), ClosureCall.class, "convertAndRun")
              .asCollector(Object[].class, signature.type().parameterCount());
      return code.asType(type);
    }

    @Override
    public @Nullable Object run(
        @Nullable Object self, @Nullable MethodContext context, @Nullable Object[] parameters) {
      return convertAndRun((Closure) requireNonNull(self), parameters);
    }
  }

  /** Calls its receiver, which may be any closure. */
  static final class Any extends BuiltInCode {
    Any(MessageKey key) {
      super(key);
    }

    @Override
    @Nullable
    Object call(@Nullable Object self, @Nullable Object[] a) {
      Closure closure = (Closure) requireNonNull(self);
      return switch (key.selector.shape == CallShape.PLAIN ? a.length : -1) {
        case 0 -> closure.call();
        case 1 -> closure.call(a[0]);
        case 2 -> closure.call(a[0], a[1]);
        case 3 -> closure.call(a[0], a[1], a[2]);
        case 4 -> closure.call(a[0], a[1], a[2], a[3]);
        default -> ClosureCall.call(closure, key.selector.shape, a);
      };
    }

    @Override
    public MethodHandle handle() {
      int count = key.argumentCount;
      return key.selector.shape == CallShape.PLAIN && count <= Closure.MAX_DIRECT_ARGUMENTS
          ? fit(entry(Signature.objects(count)))
          : super.handle();
    }
  }

  /** Takes a closure with the signature, and one object for each parameter. */
  private static MethodHandle entry(Signature signature) {
    int count = signature.type().parameterCount();
    if (count > signature.requiredCount() || count > Closure.MAX_DIRECT_ARGUMENTS) {
      return Handles.find(MethodHandles.lookup(), Closure.class, "run")
          .asCollector(Object[].class, count);
    }
    try {
      return MethodHandles.lookup().findVirtual(Closure.class, "call", genericMethodType(count));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Closure.call", e);
    }
  }

  /** Calls with arguments in any shape. One that does not fit goes to {@link Policy#wrongCount}. */
  static @Nullable Object call(Closure closure, CallShape shape, @Nullable Object[] arguments) {
    ArgumentPlan plan = closure.signature().parameters.plan(shape, arguments.length);
    if (plan == null) {
      return misfit(closure, shape, arguments.length)
          .targetIn(closure.isa())
          .invoke(closure, arguments);
    }
    return closure instanceof Binder.Bound bound
        ? bound.invoke(shape, arguments)
        : convertAndRun(closure, plan.parameters(arguments));
  }

  static @Nullable Object convertAndRun(Closure closure, @Nullable Object[] parameters) {
    Signature signature = closure.signature();
    for (int i = 0; i < signature.requiredCount(); i++) {
      Class<?> type = signature.type().parameterType(i);
      if (type != Object.class) {
        parameters[i] = Conversions.convertArgument(parameters[i], type, i, closure.name());
      }
    }
    return closure.run(parameters);
  }

  /** See {@link Internals#linkCall}. A call that fits rests on nothing that can end. */
  static Answer.@Nullable Linked link(Message call, Closure closure, boolean mayLink) {
    CallShape shape = call.selector().shape;
    Signature signature = closure.signature();
    if (signature.parameters.misfit(shape, call.argumentCount) == null) {
      return new Answer.Linked(target(call.key, signature), null, true);
    }
    MethodCache.Entry entry =
        Linker.entry(misfit(closure, shape, call.argumentCount), closure.isa(), mayLink);
    return entry == null ? null : entry.linked();
  }

  /** What a call that fits runs, for closures with the signature. */
  static Target target(MessageKey call, Signature signature) {
    Signature untyped = signature.untyped();
    return new Target(call, new Implementation(new Known(signature), untyped), untyped, null);
  }

  private static Message misfit(Closure closure, CallShape shape, int count) {
    Message plain = closure.isa().runtime().selector(closure.name()).with(shape).message(count);
    return plain.as(Message.Kind.MISFIT, closure.signature());
  }

  /**
   * A Java object is named only by its class, since its own text may be out of the guest's reach.
   */
  static ClassCastException notAClosure(@Nullable Object callee) {
    boolean showsItself = callee instanceof DynObject
        || callee instanceof String
        || (callee != null && Types.unboxed(callee.getClass()).isPrimitive());
    Object shown =
        callee == null ? "nil" : showsItself ? callee : "a " + callee.getClass().getTypeName();
    return new ClassCastException("cannot call " + shown + ": it is not a closure");
  }
}
