package dev.msgsend.codegen.interpret;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Assumption;
import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Message;
import dev.msgsend.MethodContext;
import dev.msgsend.Selector;
import dev.msgsend.codegen.ir.Site;
import dev.msgsend.codegen.load.CompilerState;
import dev.msgsend.internal.Conversions;
import dev.msgsend.spi.Answer;
import dev.msgsend.spi.MethodBinder;
import dev.msgsend.spi.ReceiverTest;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A send, a call, or an access to an ivar by name, with a {@link SendCase} for each kind of
 * receiver that it has met. Like an inline cache, it drops a case when that case's assumption ends.
 *
 * <p>{@link Interpreter} says why the methods for a send and for a miss are long.
 */
public final class SendCache extends SiteCache implements Runnable {
  private static final SendCase[] NO_CASES = {};

  private final CompilerState state;
  private final Site.Kind kind;
  private final Message message;

  /** The type of the site's result. The message has {@code Object} for any reference type. */
  private final Class<?> result;

  /** Whether it calls its receiver, as a send of {@link Selector#CALL} does too. */
  private final boolean isCall;

  /** The position of the receiver among the operands. */
  private final int first;

  private volatile SendCase[] cases = NO_CASES;
  private boolean incomplete;

  /** The typed variants that have declined here. */
  private volatile List<Method> declined = List.of();

  SendCache(CompilerState state, Site site, MethodType type) {
    this.state = state;
    this.kind = site.kind();
    this.first = kind.takesContext() ? 1 : 0;
    Selector selector =
        state.runtime.selector(kind == Site.Kind.CALL ? Selector.CALL : site.name());
    Message plain = switch (kind) {
      case GET_IVAR -> Message.ivarRead(selector, type.returnType());
      case SET_IVAR -> Message.ivarWrite(selector, type.parameterType(1));
      default -> Message.of(selector, type.dropParameterTypes(0, first));
    };
    this.result = type.returnType();
    this.isCall = selector.name().equals(Selector.CALL);
    this.message = site.tag() == null ? plain : plain.tagged(site.tag());
  }

  /** For the accesses of a field that run the policy's answer. */
  SendCache(CompilerState state, Site.Kind kind, Message access) {
    this.state = state;
    this.kind = kind;
    this.first = 0;
    this.isCall = false;
    this.message = access;
    this.result = Object.class;
  }

  @Override
  @Nullable
  Object run(@Nullable Object[] operands) {
    MethodContext context = first == 0 ? null : (MethodContext) operands[0];
    Object receiver = operands[first];
    SendCase found = null;
    for (SendCase each : cases) {
      if (each.matches(state.internals, context, receiver)) {
        found = each;
        break;
      }
    }
    if (found == null && tracking != null) {
      tracking.saw(receiver);
      if (cases.length >= limit()) {
        tracking.overflowed();
      }
    }
    found = found != null ? found : miss(context, receiver);
    Object answer;
    if (found == null) {
      answer =
          message(context).send(receiver, Arrays.copyOfRange(operands, first + 1, operands.length));
    } else {
      if (found.binder != null) {
        receiver = state.internals.selfOf(requireNonNull(receiver));
        operands[first] = receiver;
      }
      found.count(operands, first);
      Callee callee = found.callee;
      if (callee != null && callee.takesAsIs(receiver)) {
        answer = callee.body().tiering.callFromInterpreter(callee.inputs(operands, first));
      } else {
        @Nullable Object[] arguments = Arrays.copyOfRange(operands, first + 1, operands.length);
        answer = found.answer != null
            ? found.answer.invoke(receiver, arguments)
            : message.send(receiver, arguments);
      }
    }
    return result.isPrimitive()
        ? answer
        : Conversions.convertResult(answer, result, message.selector().name());
  }

  /** A new case for closures with this code or this binder; null if they cannot have one. */
  public @Nullable SendCase callCase(@Nullable AdaptiveBody code, @Nullable MethodBinder binder) {
    if (kind != Site.Kind.CALL) {
      return null;
    } else if (binder != null) {
      return SendCase.ofBound(binder, message);
    }
    Callee callee =
        code == null ? null : Callee.ofCall(code, message.callType().parameterCount() - 1);
    return callee == null ? null : new SendCase(null, null, code, null, callee);
  }

  /** Makes the case for a receiver, and keeps it if it can. Null for a closure that has none. */
  private @Nullable SendCase miss(@Nullable MethodContext context, @Nullable Object receiver) {
    if (isCall && receiver instanceof Closure) {
      SendCase made = callCase(BodyClosure.codeOf(receiver), state.internals.binderOf(receiver));
      if (made == null) {
        incomplete = true;
        return null;
      } else if (made.answer != null) {
        requireNonNull(made.answer.assumption()).onInvalidationWeakly(this);
      }
      add(made);
      return made;
    }
    Message placed = message(context);
    DynClass isa = state.internals.isaOf(placed, receiver);
    Answer answer = state.internals.link(placed, isa);
    Assumption assumption = answer.assumption();
    // A policy may give closures a class that has other instances too, and a call tells them apart.
    boolean mayBeClosure =
        isCall && receiver instanceof DynObject && !(receiver instanceof DynClass);
    boolean keep = assumption != null
        && !mayBeClosure
        && cases.length < limit()
        && state.internals.isaOf(placed, receiver) == isa;
    ReceiverTest test =
        !keep || kind == Site.Kind.SUPER_SEND ? null : state.internals.test(isa, receiver);
    AdaptiveBody code = test == null ? null : BodyClosure.codeOf(receiver);
    SendCase made = new SendCase(context, test, code, answer, calleeOf(answer));
    if (kind == Site.Kind.SUPER_SEND && made.callee == null && receiver instanceof DynClass own) {
      made.superReceiver = own;
    }
    if (assumption != null && keep && (test == null || test.kind() != ReceiverTest.Kind.NONE)) {
      assumption.onInvalidationWeakly(this);
      add(made);
    } else {
      incomplete = true;
    }
    return made;
  }

  /**
   * Checks validity under the lock, so an invalidation is either seen here or finds the new case.
   */
  private synchronized void add(SendCase made) {
    if (cases.length >= limit()) {
      incomplete = true;
    } else if (made.isValid()) {
      SendCase[] more = Arrays.copyOf(cases, cases.length + 1);
      more[cases.length] = made;
      cases = more;
      if (tracking != null) {
        tracking.added();
      }
    }
  }

  private int limit() {
    return state.runtime.options().inlineLimit();
  }

  /** An assumption has ended. */
  @Override
  public synchronized void run() {
    List<SendCase> valid = new ArrayList<>();
    for (SendCase each : cases) {
      if (each.isValid()) {
        valid.add(each);
      }
    }
    cases = valid.toArray(NO_CASES);
    if (tracking != null) {
      tracking.dropped();
    }
  }

  /** The message, as it is sent by a method that runs in the context. */
  public Message message(@Nullable MethodContext context) {
    if (context == null) {
      return message;
    }
    return kind == Site.Kind.SUPER_SEND ? message.toSuperOf(context) : message.from(context);
  }

  /** The body that an answer runs, if this site can call it directly. */
  public @Nullable Callee calleeOf(Answer answer) {
    return Callee.of(answer, result);
  }

  /** Whether it calls its receiver. */
  public boolean isCall() {
    return isCall;
  }

  /** What it has met. */
  public List<SendCase> cases() {
    return List.of(cases);
  }

  /** Whether it has met receivers for which it has no case. */
  public boolean isIncomplete() {
    return incomplete;
  }

  /** Whether a variant has declined here. */
  public boolean hasDeclined(Method variant) {
    return declined.contains(variant);
  }

  /** Notes that a variant has declined. */
  public synchronized void decline(Method variant) {
    List<Method> more = new ArrayList<>(declined);
    more.add(variant);
    declined = more;
  }
}
