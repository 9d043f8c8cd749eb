package dev.msgsend.cases;

import static dev.msgsend.spi.Internals.MODEL;
import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.util.Objects.requireNonNull;

import dev.msgsend.Message;
import dev.msgsend.MethodContext;
import dev.msgsend.internal.GuardChain;
import java.lang.invoke.MethodHandle;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A send that depends on where the running method stands: a super send, or one that tells its
 * caller.
 */
final class ContextAccess extends Access {
  private final Message message;
  private final boolean toSuper;

  /** The context that the site has met, until it meets a second. Racing threads do no harm. */
  private @Nullable WeakReference<MethodContext> only;

  private boolean hasMetMany;

  /** Gives each context a site of its own. */
  private final class Sites implements Function<MethodContext, MethodHandle> {
    private final Function<Message, MethodHandle> newSite;

    Sites(Function<Message, MethodHandle> newSite) {
      this.newSite = newSite;
    }

    @Override
    public MethodHandle apply(MethodContext context) {
      return dropArguments(newSite.apply(sentIn(context)), 0, MethodContext.class);
    }
  }

  ContextAccess(Message message, boolean toSuper) {
    super(message, message.callType().insertParameterTypes(0, Object.class), 1);
    this.message = message;
    this.toSuper = toSuper;
  }

  private Message sentIn(@Nullable Object context) {
    MethodContext known = (MethodContext) requireNonNull(context, "the method context is null");
    return toSuper ? message.toSuperOf(known) : message.from(known);
  }

  @Override
  @Nullable
  Action describe(CaseBuilder out) {
    if (out.sample(0) instanceof CaseBuilder.Unknown) {
      return null;
    }
    Message placed = sentIn(out.sample(0));
    MethodContext context = (MethodContext) requireNonNull(out.sample(0));
    hasMetMany |= only != null && !only.refersTo(context);
    only = new WeakReference<>(context);
    out.test(new Test.Same(0, context));
    out.distinguish(context);
    return SendCases.of(out, placed, range(1, type.parameterCount()));
  }

  @Override
  public MethodHandle general(Function<Message, MethodHandle> newSite) {
    MethodHandle cold = boxed().asType(type.changeParameterType(0, MethodContext.class));
    MethodHandle any = MODEL.perContext(cold, new Sites(newSite)).asType(type);
    MethodContext context = hasMetMany || only == null ? null : only.get();
    return context == null
        ? any
        : guardWithTest(
            GuardChain.identical(context),
            dropArguments(sentIn(context).dispatcher(), 0, Object.class),
            any);
  }

  @Override
  public @Nullable Object run(@Nullable Object[] operands) {
    return sentIn(operands[0])
        .send(operands[1], Arrays.copyOfRange(operands, 2, type.parameterCount()));
  }

  @Override
  public MethodHandle handleForOneCall(@Nullable Object[] operands) {
    return dropArguments(MODEL.handleForOneCall(sentIn(operands[0]), operands[1]), 0, Object.class);
  }

  @Override
  boolean delegates() {
    return hasMetMany;
  }
}
