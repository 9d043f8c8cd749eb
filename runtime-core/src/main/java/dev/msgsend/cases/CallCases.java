package dev.msgsend.cases;

import static dev.msgsend.spi.Internals.MODEL;

import dev.msgsend.Closure;
import dev.msgsend.DynObject;
import dev.msgsend.Message;
import dev.msgsend.spi.Answer;
import dev.msgsend.spi.BuiltIn;
import dev.msgsend.spi.SharedClosure;
import org.jspecify.annotations.Nullable;

/** The cases of a call, by the code of the closure that it calls. */
final class CallCases {
  private CallCases() {}

  /** The operands are the callee and the arguments. */
  static @Nullable Action of(CaseBuilder out, Message call, int[] operands) {
    int callee = operands[0];
    if (out.sample(callee) instanceof Closure closure) {
      return ofClosure(out, call, closure, operands);
    } else if (out.sample(callee) instanceof CaseBuilder.Unknown) {
      return null;
    } else if (out.sample(callee) instanceof DynObject) {
      // A policy may give closures a class that has other instances too.
      out.test(new Test.NoClosure(callee));
    }
    return SendCases.byClass(out, call, operands);
  }

  private static @Nullable Action ofClosure(
      CaseBuilder out, Message call, Closure closure, int[] operands) {
    int callee = operands[0];
    Object code = closure instanceof SharedClosure shared ? shared.code : null;
    Test takes = new Test.Takes(callee, operands.length - 1);
    boolean isDirect = call.selector() == call.selector().plain() && takes.passes(closure);
    boolean needsCode =
        code instanceof BuiltIn.Binds || (code != null && out.reader != CaseBuilder.Reader.SITE);
    if ((isDirect && !needsCode) || closure.isa().runtime() != out.runtime) {
      // A virtual call is right for any closure, and the JIT binds it once it knows the class.
      out.test(new Test.JvmClass(callee, closure.getClass(), null));
      if (isDirect && code != null) {
        out.test(takes);
      }
      return new Action.Run(MODEL.anyClosure(call), operands, closure.getClass());
    }
    Answer.Linked linked = MODEL.linkCall(call, closure, out.mayLink());
    if (linked == null) {
      return null;
    }
    Answer answer = out.use(linked);
    boolean runsClosure =
        answer.code() instanceof BuiltIn.RunsClosure runs && runs.closure() == null;
    if (code != null) {
      out.test(new Test.Code(callee, code));
    } else {
      out.test(new Test.JvmClass(callee, closure.getClass(), null));
      out.test(new Test.ClosureIsa(callee, closure.isa()));
      out.test(new Test.Declared(callee, closure.signature(), closure.name()));
    }
    if (runsClosure && code instanceof BuiltIn.Binds binder) {
      int self = out.read(new Read.BoundSelf(callee, binder));
      return SendCases.run(
          out, out.use(binder.inPlaceOf(answer)), SendCases.withReceiver(self, operands), null);
    }
    return SendCases.run(out, answer, operands, closure.getClass());
  }
}
