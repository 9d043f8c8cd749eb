package dev.msgsend;

import dev.msgsend.args.CallShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Links a send or a super send: it searches the ancestors, and asks the {@link Policy}. */
final class SendLinker {
  private SendLinker() {}

  static MethodCache.Entry link(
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
        tell(explanation, "resolved: found in " + again.hit.holder().table);
      }
    }
    Target target = request.target(answer(policy, request));
    return Linker.keep(
        request,
        policy instanceof OpenPolicy open ? OpenLinker.shadowed(open, request, target) : target);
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
      tell(explanation, Explanation.ofSearch(search, passed));
    }
    return search;
  }

  private static void tell(@Nullable Consumer<String> explanation, String step) {
    if (explanation != null) {
      explanation.accept(step);
    }
  }
}
