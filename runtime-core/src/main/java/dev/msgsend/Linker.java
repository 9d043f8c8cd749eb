package dev.msgsend;

import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.args.CallShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The slow path of every kind of message: it finds the answer for a class, and puts it in that
 * class's method cache.
 */
final class Linker {
  private Linker() {}

  /**
   * The answer to {@code message} for receivers whose isa is {@code isa}. Runs the policy, so hold
   * no lock.
   */
  static MethodCache.Entry link(
      Message message, DynClass isa, @Nullable Consumer<String> explanation) {
    if (isa.runtime() != message.selector().runtime()) {
      throw new IllegalArgumentException("cannot send " + isa.visible().describe(message.selector())
          + ": the receiver belongs to another runtime");
    }
    MethodCache.Entry known = explanation == null ? isa.cache.entry(message) : null;
    if (known != null) {
      return known;
    }
    // Not a switch, which on an enum brings a hidden static initializer.
    Message.Kind kind = message.key.kind;
    if (kind == Message.Kind.FIND) {
      return linkFind(message, isa);
    } else if (kind == Message.Kind.GET_IVAR || kind == Message.Kind.SET_IVAR) {
      return linkIvar(message, isa);
    } else if (kind == Message.Kind.MISFIT || kind == Message.Kind.NO_INITIALIZER) {
      return linkMisfit(message, isa);
    } else if (message.key.isOpen()) {
      return linkOpen(message, isa, explanation);
    } else if (isa.javaKind != null && isa.javaKind.isStandIn()) {
      return isa.cache.add(
          message, Answers.Onward.toStoodFor(message, isa), new ArrayList<>(), false);
    }
    return linkSend(message, isa, explanation);
  }

  /** Caches what a policy answered, if it may be kept, under all that the request relied on. */
  private static MethodCache.Entry keep(LinkRequest request, Target target) {
    Message message = request.message;
    DynClass isa = request.isa();
    if (!request.cacheable || request.explanation().isPresent()) {
      return MethodCache.Entry.once(target);
    }
    List<Assumption> assumptions = request.search.assumptions;
    assumptions.addAll(request.assumptions);
    Ancestor caller = message.key.caller;
    if (caller != null) {
      // The message refers to its caller, which a cache must not keep past its disposal.
      assumptions.add(caller.owner.ancestry.whileUnchanged());
    }
    boolean miss = request.search.hit == null;
    boolean mayPinLoader = request.toldJavaType && isa.javaKind != null && isa.javaKind.foreign;
    return isa.cache.add(
        message,
        mayPinLoader ? Answers.Onward.throughWeakCopy(message, isa) : target,
        assumptions,
        miss);
  }

  private static MethodCache.Entry linkFind(Message message, DynClass isa) {
    Search search = Search.run(isa, message.selector(), null, null);
    return isa.cache.add(
        message,
        new MethodCache.Found(message.key, search),
        search.assumptions,
        search.hit == null);
  }

  private static MethodCache.Entry linkIvar(Message message, DynClass isa) {
    isa.checkLive();
    List<Assumption> assumptions = isa.ancestry.wholeListUnchanged();
    Ivar ivar = isa.ivar(message.selector().spelling());
    Implementation access =
        message.key.kind == Message.Kind.GET_IVAR ? ivar.reader() : ivar.writer();
    return isa.cache.add(
        message, message.sharedTarget(access, access.signature(), null), assumptions, false);
  }

  /**
   * Asks the policy about a call that does not fit a closure, or an initializer that is not there.
   */
  private static MethodCache.Entry linkMisfit(Message message, DynClass isa) {
    Search search = new Search();
    LinkRequest request = new LinkRequest(message, isa, search, null);
    if (message.key.kind == Message.Kind.MISFIT) {
      request.closureSignature = (Signature) message.tag;
    } else {
      Signature none = Signature.objects(0);
      Implementation nothing = BuiltInCode.absent();
      DynMethod method =
          new DynMethod(isa.methods(), message.selector().plain(), false, none, nothing);
      search.hit = new Search.Hit(method, nothing, none, isa.ancestry.own);
    }
    request.assumptions.add(isa.ancestry.whileUnchanged());
    return keep(request, request.target(isa.runtime().policy.wrongCount(request)));
  }

  /** As {@link #link}; but if {@code mayLink} is false, null unless the answer is cached. */
  static MethodCache.@Nullable Entry entry(Message message, DynClass isa, boolean mayLink) {
    return mayLink ? link(message, isa, null) : isa.cache.entry(message);
  }

  // Sends and super sends

  private static MethodCache.Entry linkSend(
      Message message, DynClass isa, @Nullable Consumer<String> explanation) {
    Policy policy = isa.runtime().policy;
    DynClass start = message.startClass(isa);
    isa.checkLive();
    boolean ready = start == null || policy.prepare(start.visible());
    LinkRequest request =
        new LinkRequest(message, isa, search(message, isa, explanation), explanation);
    request.cacheable = ready;
    if (request.search.hit == null) {
      policy.resolve(request);
      Search again = search(message, isa, null);
      request.search = again;
      if (again.hit != null) {
        // What the resolver relied on in case it failed no longer matters.
        request.assumptions.clear();
        tell(explanation, "resolved: found in " + again.hit.ancestor().table);
      }
    }
    Target target = request.target(answer(policy, request));
    return keep(
        request, policy instanceof OpenPolicy open ? shadowed(open, request, target) : target);
  }

  private static Implementation answer(Policy policy, LinkRequest request) {
    if (request.search.hit != null) {
      return request.mismatch().isEmpty() ? policy.hit(request) : policy.wrongCount(request);
    }
    // Java's members have no named parameters, and an undefined method hides them too.
    if (request.selector().shape == CallShape.PLAIN && !request.search.undefined) {
      Optional<Implementation> java = request.isa().runtime().javaClasses.link(request);
      if (java.isPresent()) {
        tell(
            request.explanation().orElse(null),
            request.isSuper()
                ? "unless the receiver has a Java member for it"
                : "answered by Java");
        return java.get();
      }
    }
    return policy.miss(request);
  }

  private static Search search(
      Message message, DynClass isa, @Nullable Consumer<String> explanation) {
    List<String> passed = explanation == null ? null : new ArrayList<>();
    Search search =
        Search.run(isa, message.selector(), message.isSuper() ? message.key.caller : null, passed);
    if (passed != null) {
      String tables = passed.isEmpty() ? "nothing" : String.join(", ", passed);
      String outcome = search.hit != null
          ? "found in " + search.hit.ancestor().table
          : search.undefined ? "undefined" : "not found";
      tell(explanation, "searched " + tables + ": " + outcome);
    }
    return search;
  }

  private static void tell(@Nullable Consumer<String> explanation, String step) {
    if (explanation != null) {
      explanation.accept(step);
    }
  }

  // Fields, globals and calls, which an open policy answers

  private static final class Defaults implements OpenPolicy {}

  private static MethodCache.Entry linkOpen(
      Message message, DynClass isa, @Nullable Consumer<String> explanation) {
    OpenPolicy policy = isa.runtime().policy instanceof OpenPolicy open ? open : new Defaults();
    Message.Kind kind = message.key.kind;
    if (kind == Message.Kind.GET_GLOBAL) {
      LinkRequest request = new LinkRequest(message, isa, new Search(), explanation);
      return keep(request, request.target(policy.missingGlobal(request)));
    }
    isa.checkLive();
    boolean ready = policy.prepare(isa.visible());
    Search search = Search.run(isa, message.selector(), null, null);
    LinkRequest request = new LinkRequest(message, isa, search, explanation);
    request.cacheable = ready;
    if (isa.javaKind != null && isa.javaKind.isStandIn() && !(policy instanceof Defaults)) {
      Lambda onward = call -> message.send(StandIn.unwrap(call.self()), call.arguments());
      return keep(request, request.target(Implementation.of(onward)));
    } else if (kind == Message.Kind.SET_FIELD || kind == Message.Kind.READ_FIELD) {
      Optional<Implementation> instead =
          kind == Message.Kind.SET_FIELD ? policy.assignField(request) : policy.readField(request);
      return keep(
          request, instead.isPresent() ? request.target(instead.get()) : message.ownTarget());
    }
    return keep(
        request,
        kind == Message.Kind.GET_FIELD
            ? whenMissing(request, request.target(policy.missingField(request)))
            : request.target(policy.call(request)));
  }

  /**
   * Classes with one target share a guard, which looks at no field. So a class may have a shared
   * target only for as long as none of its instances has the field.
   */
  private static Target whenMissing(LinkRequest request, Target answer) {
    if (request.isa().javaKind != null) {
      return answer;
    }
    Assumption noneHasIt =
        FieldNames.whileNoneHas(request.isa(), request.selector().name());
    if (noneHasIt == null) {
      return answer.after(new ArgumentPlan(CallShape.PLAIN, 0, List.of()), answer.key);
    }
    request.assumptions.add(noneHasIt);
    return answer;
  }

  /** What a send runs that would run {@code method} but for the receiver's fields. */
  private static Target shadowed(OpenPolicy policy, LinkRequest request, Target method) {
    DynClass isa = request.isa();
    if (request.isSuper() || isa.javaKind != null || !policy.fieldShadows(request)) {
      return method;
    }
    Assumption noneHasIt = FieldNames.whileNoneHas(isa, request.selector().name());
    if (noneHasIt == null) {
      return request.target(new BuiltInCode.Shadowing(request.message, method).asImplementation());
    }
    request.assumptions.add(noneHasIt);
    return method;
  }
}
