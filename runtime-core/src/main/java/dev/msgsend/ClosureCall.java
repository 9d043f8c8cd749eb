package dev.msgsend;

import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.args.CallShape;
import dev.msgsend.internal.Conversions;
import org.jspecify.annotations.Nullable;

/** Calls of a closure that its own {@code call} methods cannot make. */
final class ClosureCall {
  private ClosureCall() {}

  /** Calls with arguments in any shape. One that does not fit goes to {@link Policy#wrongCount}. */
  static @Nullable Object call(Closure closure, CallShape shape, @Nullable Object[] arguments) {
    Signature signature = closure.signature();
    ArgumentPlan plan = signature.parameters.plan(shape, arguments.length);
    if (plan == null) {
      return Linker.wrongCount(closure, shape, arguments).invoke(closure, arguments);
    } else if (closure instanceof BoundMethod bound) {
      return bound.invoke(shape, arguments);
    }
    @Nullable Object[] parameters = plan.parameters(arguments);
    for (int i = 0; i < signature.requiredCount(); i++) {
      Class<?> type = signature.type().parameterType(i);
      if (type != Object.class) {
        parameters[i] = Conversions.convertArgument(parameters[i], type, i, closure.name());
      }
    }
    return closure.run(parameters);
  }

  /** {@link LinkRequest#padded} for a closure, which is the receiver. */
  static Implementation padded(LinkRequest request, @Nullable Object filler) {
    ArgumentPlan plan = request
        .signature()
        .parameters
        .padding(request.selector().shape, request.argumentCount(), filler);
    CallShape shape = request.selector().shape;
    return plan == null
        ? Answers.refusal(request)
        : Implementation.of(
            call -> call(call.self(Closure.class), shape, plan.parameters(call.arguments())));
  }
}
