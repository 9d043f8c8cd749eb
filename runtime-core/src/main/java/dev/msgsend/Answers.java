package dev.msgsend;

import static java.lang.invoke.MethodHandles.filterArguments;
import static java.util.Objects.requireNonNull;

import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.args.ArgumentPlan.Constant;
import dev.msgsend.args.ArgumentPlan.Source;
import dev.msgsend.args.CallShape;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.Limits;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a policy answers into the {@link Target} for one {@link LinkRequest}, and makes the
 * ready answers that a request offers. Those are targets from the start, so they are cached and
 * inlined like a plain hit; the implementation that stands for one is run only if the policy wraps
 * it.
 */
final class Answers {
  /** The implementation of a ready answer. */
  private record Ready(Target target) implements Lambda {
    @Override
    public @Nullable Object run(Call call) {
      @Nullable Object[] arguments = call.arguments();
      if (arguments.length != target.key.argumentCount) {
        throw new IllegalArgumentException(
            "this answer to " + target.key.selector + " was made for " + target.key.argumentCount
                + " arguments but got " + arguments.length);
      }
      return target.invoke(call.self(), arguments);
    }
  }

  private final LinkRequest request;
  private final Message message;
  private final DynClass isa;
  private @Nullable IdentityHashMap<Implementation, Target> ready;
  private @Nullable Implementation placed;

  Answers(LinkRequest request, Message message, DynClass isa) {
    this.request = request;
    this.message = message;
    this.isa = isa;
  }

  /** The found code, which remembers where it was found if it could not work that out again. */
  Implementation found(Search.Hit hit) {
    Implementation code = hit.implementation();
    if (!code.takesContext()) {
      return code;
    }
    Ancestor place = Ancestor.of(code, isa, hit.ancestor());
    if (!message.isSuper() && place == Ancestor.of(code, isa, null)) {
      return code;
    } else if (placed == null) {
      placed = code.foundAt(place);
    }
    return placed;
  }

  // Equal code that was written elsewhere is another answer.
  Target target(Implementation answer) {
    if (answer == null) {
      throw new NullPointerException("the policy answered null for " + request);
    }
    Target made = ready == null ? null : ready.get(answer);
    if (made != null) {
      return made;
    }
    Search.Hit hit = request.search.hit;
    boolean isFound = hit != null && (answer == hit.implementation() || answer == placed);
    if (hit != null && isFound && request.mismatch().isEmpty()) {
      return found(hit, message);
    }
    // The policy's own code gets names and a block as they stand, unless it has places for them.
    Signature signature = answer.signature();
    boolean matchesNames = isFound || signature.parameters.knowsNames();
    CallShape shape = matchesNames ? message.selector().shape : CallShape.PLAIN;
    ArgumentPlan plan = signature.parameters.plan(shape, message.argumentCount);
    if (plan == null) {
      throw new IllegalStateException("the policy's answer to " + request + " "
          + signature
              .parameters
              .describe(shape, message.argumentCount)
              .replace(" but got ", " but the call gives "));
    }
    Selector selector =
        matchesNames ? Ancestor.seenBy(signature, message.selector()) : message.selector();
    MethodContext context =
        Ancestor.contextOf(answer, selector, isa, hit == null ? null : hit.ancestor());
    return new Target(message.key, answer, signature, context, plan);
  }

  /** The found method for another call of the same selector. */
  Target found(Search.Hit hit, Message other) {
    return other.sharedTarget(hit.implementation(), hit.signature(), context(hit));
  }

  private @Nullable MethodContext context(Search.Hit hit) {
    Selector selector = Ancestor.seenBy(hit.signature(), message.selector());
    return Ancestor.contextOf(hit.implementation(), selector, isa, hit.ancestor());
  }

  /** An implementation that stands for {@code target}, which is one for the request's message. */
  Implementation ready(Target target) {
    if (ready == null) {
      ready = new IdentityHashMap<>(2);
    }
    Implementation answer = Implementation.of(new Ready(target));
    ready.put(answer, target);
    return answer;
  }

  Implementation padded(Search.Hit hit, @Nullable Object filler) {
    ArgumentPlan plan = padding(filler);
    return plan == null
        ? refusal(request)
        : ready(found(hit, fitting(plan)).after(plan, message.key));
  }

  Implementation paddedClosure(Signature signature, @Nullable Object filler) {
    ArgumentPlan plan = padding(filler);
    return plan == null
        ? refusal(request)
        : ready(ClosureCall.target(fitting(plan).key, signature).after(plan, message.key));
  }

  private @Nullable ArgumentPlan padding(@Nullable Object filler) {
    return request
        .signature()
        .parameters
        .padding(message.selector().shape, message.argumentCount, filler);
  }

  private Message fitting(ArgumentPlan padding) {
    return message.selector().message(padding.sources.length);
  }

  /** Code that throws because the call does not fit the request's signature. */
  static Implementation refusal(LinkRequest request) {
    String problem = request + " "
        + request
            .signature()
            .parameters
            .describe(request.selector().shape, request.argumentCount());
    return Implementation.of(call -> {
      throw new IllegalArgumentException(problem);
    });
  }

  Implementation sendInstead(Selector selector, @Nullable Object[] leading) {
    if (selector.plain() == message.selector().plain() && message.key.kind == Message.Kind.SEND) {
      throw new IllegalArgumentException(
          request + " cannot be sent instead of itself; see first that the class has the method");
    }
    List<Source> given = new ArrayList<>();
    for (Object value : leading) {
      given.add(new Constant(value));
    }
    given.addAll(ArgumentPlan.arguments(0, message.argumentCount));
    Message other = retyped(selector.shapedLike(message.selector()), leading.length);
    ArgumentPlan plan = new ArgumentPlan(message.selector().shape, message.argumentCount, given);
    return ready(linked(other).after(plan, message.key));
  }

  private Message retyped(Selector selector, int leading) {
    int count = leading + message.argumentCount;
    Message other = count > Limits.ARGUMENTS
        ? selector.message(count)
        : Message.of(
            selector,
            message.callType().insertParameterTypes(1, Collections.nCopies(leading, Object.class)));
    return other.sentLike(message);
  }

  /** What {@code other} runs for the request's receivers. The request then relies on that. */
  Target linked(Message other) {
    if (message.isSuper()) {
      return Onward.asSend(other, isa); // One answer serves receivers of every class.
    }
    MethodCache.Entry entry = Linker.link(other, isa, request.explanation().orElse(null));
    if (entry.assumption == null) {
      request.doNotCache();
    } else {
      request.assumptions.add(entry.assumption);
    }
    return entry.target();
  }

  /**
   * A target that makes another send through the method cache, with the same arguments. It is for
   * answers that the class at hand cannot know, or must not hold.
   */
  static final class Onward extends Target {
    /** One step: which target the call goes on to, and with which receiver. */
    private static final class Step implements Lambda {
      final Message message;
      final boolean unwraps;
      final @Nullable DynClass copyOf;

      Step(Message message, boolean unwraps, @Nullable DynClass copyOf) {
        this.message = message;
        this.unwraps = unwraps;
        this.copyOf = copyOf;
      }

      Target next(@Nullable Object receiver) {
        return copyOf == null
            ? message.target(receiver)
            : message.targetIn(requireNonNull(copyOf.javaKind).weakCopy(copyOf));
      }

      @Override
      public @Nullable Object run(Call call) {
        Object receiver = unwraps ? StandIn.unwrap(call.self()) : call.self();
        return next(receiver).invoke(receiver, call.arguments());
      }
    }

    private final Step step;

    private Onward(MessageKey key, DynClass isa, Step step) {
      super(
          key,
          Implementation.of(step),
          Signature.anyCall(),
          isa.visible().ancestry.own.context(key.selector));
      this.step = step;
    }

    /**
     * The same message to the object that a {@link StandIn} stands for, before any policy sees it.
     */
    static Target toStoodFor(Message message, DynClass isa) {
      return new Onward(message.key, isa, new Step(message, true, null));
    }

    /**
     * The same message, answered by the {@linkplain JavaKind#weakCopy weak copy} of {@code isa}.
     */
    static Target throughWeakCopy(Message message, DynClass isa) {
      return new Onward(message.key, isa, new Step(message, false, isa));
    }

    /** An ordinary send of {@code message} to the receiver. */
    static Target asSend(Message message, DynClass isa) {
      return new Onward(message.key, isa, new Step(message, false, null));
    }

    @Override
    MethodHandle fit(MethodType type) {
      MethodHandle onward = step.copyOf == null
          ? step.message.dispatcher()
          : Handles.callSelected(
              Handles.find(MethodHandles.lookup(), "nextHandle").bindTo(step), key.callType());
      if (step.unwraps) {
        onward = filterArguments(
            onward, 0, Handles.find(MethodHandles.lookup(), StandIn.class, "unwrap"));
      }
      return onward.asType(type);
    }

    static MethodHandle nextHandle(Step step, @Nullable Object receiver) {
      return step.next(receiver).handle();
    }

    @Override
    public boolean isPlain() {
      return false;
    }
  }
}
