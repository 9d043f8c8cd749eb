package dev.msgsend.cases;

import static dev.msgsend.spi.Internals.MODEL;

import dev.msgsend.DynClass;
import dev.msgsend.MethodContext;
import dev.msgsend.MethodTable;
import dev.msgsend.Selector;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** Takes a class or a mixin, and a receiver. Gives the context for a super send from there. */
final class AncestorAccess extends Access {
  private final Selector selector;

  AncestorAccess(Selector selector) {
    super(
        selector.runtime(),
        MethodType.genericMethodType(2),
        "send",
        "the super for " + selector,
        1);
    this.selector = selector;
  }

  @Override
  public Object run(@Nullable Object[] operands) {
    if (operands[0] instanceof MethodTable mixin) {
      return MethodContext.of(mixin, selector, operands[1]);
    } else if (operands[0] instanceof DynClass owner) {
      return MethodContext.of(owner.methods(), selector, operands[1]);
    }
    throw new ClassCastException("cannot send " + selector + " to the super of "
        + (operands[0] == null ? "nil" : "a " + operands[0].getClass().getSimpleName())
        + ": it is no class or mixin");
  }

  @Override
  @Nullable
  Action describe(CaseBuilder out) {
    if (out.sample(0) instanceof CaseBuilder.Unknown
        || out.sample(1) instanceof CaseBuilder.Unknown) {
      return null;
    }
    DynClass isa = MODEL.isaOf(runtime, out.sample(1));
    out.relyOn(MODEL.whileSameAncestors(isa));
    Object context;
    try {
      context = run(out.values());
    } catch (IllegalArgumentException | ClassCastException refusal) {
      out.relyOn(null);
      return out.uncached();
    }
    out.test(new Test.Same(0, out.sample(0)));
    SendCases.testIsa(out, 1, isa);
    if (MODEL.isaOf(runtime, out.sample(1)) != isa) {
      out.relyOn(null);
    }
    return new Action.Give(out.constant(context));
  }
}
