package dev.msgsend;

import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.args.CallShape;
import dev.msgsend.spi.Answer;
import dev.msgsend.spi.Instantiation;
import dev.msgsend.spi.MethodCode;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry of a method cache, as the body compiler sees it. */
record CachedAnswer(MethodCache.Entry entry) implements Answer {
  @Override
  public @Nullable Assumption assumption() {
    return entry.assumption;
  }

  @Override
  public boolean runsTheSameAs(Answer other) {
    return other instanceof CachedAnswer that && entry.target == that.entry.target;
  }

  @Override
  public @Nullable Object invoke(@Nullable Object receiver, @Nullable Object[] arguments) {
    return entry.target.invoke(receiver, arguments);
  }

  @Override
  public @Nullable MethodCode code() {
    Target target = entry.target;
    if (target.getClass() != Target.class) {
      return null;
    }
    // A method whose code was replaced may convert to types of its own on the way.
    MethodType declared = target.signature.type();
    boolean plain = declared == declared.generic()
        || declared == target.implementation.signature().type();
    for (ArgumentPlan.Source source : target.plan.sources) {
      plain &= source instanceof ArgumentPlan.Argument || source instanceof ArgumentPlan.Constant;
    }
    return plain ? target.implementation.code : null;
  }

  @Override
  public @Nullable Closure closure() {
    return code() instanceof ClosureCode code ? code.closure : null;
  }

  @Override
  public @Nullable MethodContext context() {
    return entry.target.context;
  }

  @Override
  public int argumentFor(int parameter) {
    return entry.target.plan.sources[parameter] instanceof ArgumentPlan.Argument argument
        ? argument.index()
        : CONSTANT;
  }

  @Override
  public @Nullable Object constantFor(int parameter) {
    return ((ArgumentPlan.Constant) entry.target.plan.sources[parameter]).value();
  }

  @Override
  public List<Method> variants() {
    Target target = entry.target;
    boolean asGiven = target.getClass() == Target.class
        && target.key.selector.shape == CallShape.PLAIN
        && target.passesArgumentsOn();
    return asGiven ? target.implementation.variants : List.of();
  }

  @Override
  public @Nullable Instantiation instantiation(DynClass receiver) {
    if (code() instanceof Construction construction && construction.key == entry.target.key) {
      return OpenView.instantiation(construction, receiver);
    }
    return code() instanceof Allocation ? OpenView.instantiation(null, receiver) : null;
  }
}
