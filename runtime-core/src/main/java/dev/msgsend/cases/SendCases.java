package dev.msgsend.cases;

import static dev.msgsend.spi.Internals.MODEL;
import static java.util.Objects.requireNonNull;

import dev.msgsend.Assumption;
import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Message;
import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.spi.Answer;
import dev.msgsend.spi.BuiltIn;
import dev.msgsend.spi.Internals.Told;
import dev.msgsend.spi.MethodCode;
import dev.msgsend.spi.SharedClosure;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * The cases of a message, by the receiver's class. An action is null where a compiler knows too
 * little.
 */
final class SendCases {
  /** An answer, with the isa that it is for. */
  record Found(Answer answer, DynClass isa) {}

  private SendCases() {}

  /** The case of any message. The operands are its receiver and its arguments. */
  static @Nullable Action of(CaseBuilder out, Message message, int[] operands) {
    if (message.kind().equals("field") && !MODEL.asksFirst(message)) {
      return operands.length == 1
          ? FieldCases.read(out, message, operands[0])
          : FieldCases.write(out, message, operands[0], operands[1]);
    }
    return message.kind().equals("call")
        ? CallCases.of(out, message, operands)
        : byClass(out, message, operands);
  }

  /** Runs the answer that the receiver's class has. */
  static @Nullable Action byClass(CaseBuilder out, Message message, int[] operands) {
    Found found = link(out, message, operands[0]);
    if (found == null) {
      return null;
    } else if (MODEL.isSuper(message)) {
      return run(out, found.answer, operands, null);
    }
    Object receiver = out.sample(operands[0]);
    if (found.answer.code() instanceof BuiltIn.Shadows shadows
        && found.answer.plan().isDirect()) {
      if (!(receiver instanceof DynObject)) {
        return null;
      }
      Class<?> known = testClass(out, operands[0], found, false);
      int field =
          FieldCases.find(out, operands[0], found.isa, message.selector().name());
      return field == FieldCases.MISSING
          ? run(out, shadows.method(), operands, known)
          : CallCases.of(out, shadows.callField(), withReceiver(field, operands));
    }
    return run(out, found.answer, operands, testClass(out, operands[0], found, true));
  }

  /** Runs the answer that nil has, with no test. */
  static @Nullable Action forNil(CaseBuilder out, Message message) {
    int[] nil = {out.constant(null)};
    Found found = link(out, message, nil[0]);
    return found == null ? null : run(out, found.answer, nil, null);
  }

  static @Nullable Found link(CaseBuilder out, Message message, int receiver) {
    DynClass isa = isaOf(out, message, receiver);
    Answer.Linked linked =
        isa == null ? null : out.mayLink() ? MODEL.link(message, isa) : MODEL.cached(message, isa);
    if (isa == null || linked == null) {
      return null;
    } else if (isaOf(out, message, receiver) != isa) {
      out.relyOn(null); // A test of identity would never notice that the isa changed before it.
    }
    return new Found(out.use(linked), isa);
  }

  private static @Nullable DynClass isaOf(CaseBuilder out, Message message, int receiver) {
    return out.sample(receiver) instanceof CaseBuilder.Unknown unknown && !MODEL.isSuper(message)
        ? unknown.isa()
        : MODEL.isaOf(message, out.sample(receiver));
  }

  /**
   * As {@link #testIsa}.
   *
   * @param mayWiden whether the rest of the case suits every class that has the same answer
   */
  static @Nullable Class<?> testClass(CaseBuilder out, int operand, Found found, boolean mayWiden) {
    Object value = out.sample(operand);
    int from = out.stepCount();
    Class<?> shown = testIsa(out, operand, found.isa);
    if (out.isWidening()) {
      out.distinguish(
          new Object()); // Cases share only one test, so this one is for its class alone.
    } else if (mayWiden && value instanceof DynObject) {
      out.mayWiden(from, operand, found.answer, value instanceof Closure ? found.isa : null);
    } else if (value instanceof DynObject) {
      out.distinguish(
          found.isa); // A later step may still be shared, but not with another class's case.
    }
    return shown;
  }

  /**
   * Adds the cheapest sound test that a value has the isa, and gives the JVM class of a dynamic
   * object if the test shows it.
   */
  static @Nullable Class<?> testIsa(CaseBuilder out, int operand, DynClass isa) {
    Object value = out.sample(operand);
    if (!(value instanceof DynObject)) {
      testJavaClass(out, operand, isa);
      return null;
    }
    Class<?> shown = value.getClass();
    Assumption exclusive = MODEL.whileOnlyFor(shown, isa);
    if (value instanceof DynClass) {
      out.test(new Test.Same(operand, value));
      shown = null;
    } else if (value instanceof SharedClosure closure && out.reader != CaseBuilder.Reader.SITE) {
      out.test(new Test.Code(operand, closure.code));
    } else if (value instanceof Closure) {
      // Runtimes may share the JVM class of a closure.
      out.test(new Test.JvmClass(operand, shown, null));
      out.test(new Test.ClosureIsa(operand, isa));
    } else if (exclusive != null) {
      out.relyOn(exclusive);
      out.test(new Test.JvmClass(operand, shown, isa));
    } else {
      Assumption staying = MODEL.whileInstancesStay(isa);
      if (staying != null) {
        out.relyOn(staying);
      }
      out.test(new Test.Isa(operand, isa, staying != null));
      shown = null;
    }
    return shown;
  }

  @SuppressWarnings("BoxedPrimitiveEquality")
  private static void testJavaClass(CaseBuilder out, int operand, DynClass isa) {
    Object value = out.sample(operand);
    Told told = MODEL.howTold(isa);
    if (value instanceof CaseBuilder.Unknown) {
      out.test(new Test.Isa(operand, isa, false));
    } else if (value == null
        || (told == Told.BY_VALUE && (value == Boolean.TRUE || value == Boolean.FALSE))) {
      out.test(new Test.Same(operand, value));
    } else if (told == Told.BY_VALUE) {
      out.test(new Test.Equal(operand, value));
    } else if (told == Told.BY_LOOKUP) {
      out.test(new Test.JavaIsa(operand, isa));
    } else if (told == Told.BY_FOREIGN_CLASS) {
      out.test(new Test.ForeignClass(operand, new WeakReference<>(value.getClass())));
    } else if (!out.isPrimitive(operand)) {
      out.test(new Test.JvmClass(operand, value.getClass(), isa));
    }
  }

  /** The action for an answer that the steps so far have led to. */
  static Action run(
      CaseBuilder out, Answer answer, int[] operands, @Nullable Class<?> receiverClass) {
    MethodCode code = answer.code();
    if (answer.isPlain() && answer.variants().isEmpty()) {
      if (code instanceof BuiltIn.Gives gives) {
        return new Action.Give(out.constant(gives.value()));
      } else if (code instanceof BuiltIn.GivesClassField gives) {
        return FieldCases.ofClass(out, gives.field());
      } else if (code instanceof BuiltIn.Reads reads && answer.plan().isDirect()) {
        Action through = through(out, reads, operands);
        if (through != null) {
          return through;
        }
      } else if (code instanceof BuiltIn.Instantiates maker
          && out.sample(operands[0]) instanceof DynClass dynClass
          && answer.plan().collectsNothing()) {
        BuiltIn.Instantiates.Plan plan = maker.plan(dynClass, out.site(), out.mayLink());
        if (plan != null) {
          return instantiate(out, plan, answer, operands);
        }
      }
    }
    return new Action.Run(answer, operands, receiverClass);
  }

  /** Null if the value takes more than steps to get. */
  private static @Nullable Action through(CaseBuilder out, BuiltIn.Reads reads, int[] operands) {
    Action read = of(out, reads.read(), new int[] {operands[0]});
    Message call = reads.call();
    if (call == null) {
      return read;
    }
    return read instanceof Action.Give value
        ? CallCases.of(out, call, withReceiver(value.operand(), operands))
        : null;
  }

  private static Action instantiate(
      CaseBuilder out, BuiltIn.Instantiates.Plan plan, Answer answer, int[] operands) {
    DynClass dynClass = (DynClass) requireNonNull(out.sample(operands[0]));
    out.testOnce(new Test.Same(operands[0], dynClass));
    out.relyOn(plan.assumption());
    ArgumentPlan.Source[] sources = answer.plan().sources;
    int[] initialized = new int[sources.length + 1];
    for (int i = 0; i < sources.length; i++) {
      initialized[i + 1] = sources[i] instanceof ArgumentPlan.Argument argument
          ? operands[argument.index() + 1]
          : out.constant(((ArgumentPlan.Constant) sources[i]).value());
    }
    initialized[0] = out.add(null);
    Answer initializer = plan.initializer();
    return new Action.New(
        dynClass,
        plan,
        initialized[0],
        initializer == null ? null : new Action.Run(initializer, initialized, null));
  }

  static int[] withReceiver(int receiver, int[] operands) {
    int[] changed = operands.clone();
    changed[0] = receiver;
    return changed;
  }
}
