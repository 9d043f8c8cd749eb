package dev.msgsend;

import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The slow path of a send: search, ask the policy, and put the answer in the method cache. */
final class Linker {
  private static final MethodHandle UNWRAP =
      Handles.find(MethodHandles.lookup(), StandIn.class, "unwrap");

  private Linker() {}

  /**
   * The answer to {@code message} for receivers whose isa is {@code isa}. Runs the policy, so hold
   * no lock.
   */
  static MethodCache.Entry link(
      Message message, DynClass isa, @Nullable Consumer<String> explanation) {
    DynRuntime runtime = message.selector().runtime();
    if (isa.runtime() != runtime) {
      throw new IllegalArgumentException("cannot send " + isa.visible().describe(message.selector())
          + ": the receiver belongs to another runtime");
    }
    MethodCache.Entry known = explanation == null ? isa.cache.entry(message) : null;
    if (known != null) {
      return known;
    }
    return switch (message.key.kind()) {
      case SEND, SUPER ->
        isStandIn(isa) ? linkStandIn(message, isa) : linkSend(message, isa, explanation);
      case FIND -> linkFind(message, isa);
      case GET_IVAR, SET_IVAR -> linkIvar(message, isa);
    };
  }

  private static MethodCache.Entry linkSend(
      Message message, DynClass isa, @Nullable Consumer<String> explanation) {
    Policy policy = isa.runtime().policy;
    DynClass start = message.startClass(isa);
    isa.checkLive();
    boolean ready = start == null || policy.prepare(start.visible());
    LinkRequest request =
        new LinkRequest(message, isa, search(message, isa, explanation), explanation);
    if (request.search.hit == null) {
      policy.resolve(request);
      Search again = search(message, isa, null);
      request.search = again;
      if (again.hit != null) {
        // What the resolver relied on in case it failed no longer matters.
        request.assumptions.clear();
        tell(explanation, "resolved: found in " + again.hit.holder().table);
      }
    }
    Target target = request.target(answer(policy, request));
    List<Assumption> assumptions = request.assumptions;
    assumptions.addAll(request.search.assumptions);
    if (message.caller != null) {
      // The message refers to its caller, which a cache must not keep past its disposal.
      assumptions.add(message.caller.owner.ancestry.whileUnchanged());
    }
    boolean cacheable = ready && request.cacheable && explanation == null;
    return cacheable
        ? isa.cache.add(target, assumptions, request.search.hit == null)
        : MethodCache.Entry.once(target);
  }

  private static Implementation answer(Policy policy, LinkRequest request) {
    Search.Hit hit = request.search.hit;
    if (hit != null) {
      return hit.signature().accepts(request.argumentCount())
          ? policy.hit(request)
          : policy.wrongCount(request);
    }
    Optional<Implementation> java = request.isa().runtime().javaClasses.link(request);
    java.ifPresent(found -> tell(request.explanation().orElse(null), "answered by Java"));
    return java.orElseGet(() -> policy.miss(request));
  }

  private static Search search(
      Message message, DynClass isa, @Nullable Consumer<String> explanation) {
    List<MethodTable> passed = explanation == null ? null : new ArrayList<>();
    Search search =
        Search.run(isa, message.selector(), message.isSuper() ? message.caller : null, passed);
    if (passed != null) {
      String tables = passed.stream().map(MethodTable::toString).collect(Collectors.joining(", "));
      String outcome = search.hit == null ? "not found" : "found in " + search.hit.holder().table;
      tell(explanation, "searched " + (tables.isEmpty() ? "nothing" : tables) + ": " + outcome);
    }
    return search;
  }

  private static boolean isStandIn(DynClass isa) {
    Class<?> type = isa.javaKind == null ? null : isa.javaKind.type();
    return type != null && StandIn.class.isAssignableFrom(type);
  }

  /** The same message goes on to the dynamic object, before any method or policy sees it. */
  private static MethodCache.Entry linkStandIn(Message message, DynClass isa) {
    Implementation onward =
        Implementation.of(MethodHandles.filterArguments(message.dispatcher(), 0, UNWRAP));
    Target target = new Target(message, onward, onward.signature(), null);
    return isa.cache.add(target, new ArrayList<>(), false);
  }

  private static MethodCache.Entry linkFind(Message message, DynClass isa) {
    Search search = search(message, isa, null);
    DynMethod method = search.hit == null ? null : search.hit.method();
    return isa.cache.add(Target.finding(message, method), search.assumptions, method == null);
  }

  private static MethodCache.Entry linkIvar(Message message, DynClass isa) {
    isa.checkLive();
    List<Assumption> assumptions = new ArrayList<>();
    for (DynClass each = isa; each != null; each = each.superclass()) {
      assumptions.add(each.ancestry.whileUnchanged());
    }
    Ivar ivar = isa.ivar(message.selector().name());
    Implementation access = message.key.kind() == Message.Kind.GET_IVAR ? ivar.reader : ivar.writer;
    return isa.cache.add(
        message.sharedTarget(access, access.signature(), null), assumptions, false);
  }

  /** Asks the policy what a call of {@code closure} with a wrong count does. */
  static Target wrongCount(Closure closure, @Nullable Object[] arguments) {
    DynClass isa = closure.isa();
    Message message = isa.runtime().selector(closure.name()).message(arguments);
    LinkRequest request = new LinkRequest(message, isa, new Search(), null);
    request.closureSignature = closure.signature();
    return request.target(isa.runtime().policy.wrongCount(request));
  }

  private static void tell(@Nullable Consumer<String> explanation, String step) {
    if (explanation != null) {
      explanation.accept(step);
    }
  }
}
