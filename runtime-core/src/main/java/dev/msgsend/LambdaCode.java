package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Handles;
import dev.msgsend.spi.BuiltIn;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * The code of an implementation that is a {@link Lambda}. It is a record, because HotSpot trusts a
 * record's fields: where this is a constant, the lambda is inlined.
 *
 * @param signature null if the lambda takes any arguments, as its implementation's rest parameter
 */
record LambdaCode(Lambda lambda, @Nullable Signature signature) implements BuiltIn.RunsLambda {
  LambdaCode {
    requireNonNull(lambda, "lambda");
  }

  @Override
  public boolean takesContext() {
    return true;
  }

  @Override
  public boolean isUntyped() {
    return signature == null || signature.isUntyped();
  }

  @Override
  public boolean takesAnyCall() {
    return signature == null;
  }

  @Override
  public MethodHandle handle() {
    MethodHandle call = Handles.find(MethodHandles.lookup(), "call").bindTo(this);
    if (signature == null) {
      return call;
    }
    MethodType type = signature.type();
    return Conversions.adapt(
        call.asCollector(Object[].class, type.parameterCount()),
        type.insertParameterTypes(0, Object.class, MethodContext.class),
        "a lambda");
  }

  @Override
  public @Nullable Object run(
      @Nullable Object self, @Nullable MethodContext context, @Nullable Object[] parameters)
      throws Throwable {
    @Nullable Object[] arguments = signature == null ? (Object[]) parameters[0] : parameters;
    Object result = call(self, requireNonNull(context), requireNonNull(arguments));
    return Conversions.convertResult(
        result, signature == null ? Object.class : signature.resultType(), "a lambda");
  }

  @Override
  public @Nullable Object call(
      @Nullable Object self, MethodContext context, @Nullable Object[] arguments) throws Throwable {
    return lambda.run(new Call(self, context, arguments, signature));
  }

  /** By identity, since a lambda's {@code equals} is the user's code. */
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }
}
