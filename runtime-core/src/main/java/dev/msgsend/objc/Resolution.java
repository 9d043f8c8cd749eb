package dev.msgsend.objc;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Assumption;
import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.LinkRequest;
import dev.msgsend.Selector;
import dev.msgsend.internal.BoundedCache;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Asks one class's resolver for missing methods, and remembers its failures until the class or an
 * ancestor gains one.
 */
final class Resolution {
  /** The names of selectors that the resolver did not add, and for how long that counts. */
  private record Failures(BoundedCache<String, Boolean> selectors, Assumption noMethodAdded) {}

  private volatile @Nullable Failures failures;

  /** The method for instances of {@code isa}, resolving it if need be. */
  static Optional<DynMethod> find(DynClass isa, Selector selector) {
    Optional<DynMethod> method = isa.findMethod(selector);
    if (method.isPresent()) {
      return method;
    }
    DynClass visible = isa;
    while (visible.isHidden() && visible.superclass() != null) {
      visible = requireNonNull(visible.superclass());
    }
    resolve(visible, selector, null);
    return isa.findMethod(selector);
  }

  /** The same for the receiver of a send, whose answer then depends on what is found. */
  static Optional<DynMethod> find(LinkRequest request, Selector selector) {
    if (request.isa().findMethod(selector).isEmpty()) {
      resolve(request.dynClass(), selector, null).ifPresent(request::dependOn);
    }
    return request.find(selector);
  }

  /**
   * Runs the resolver unless it has failed before. On failure, gives the assumption that the memory
   * of it rests on.
   */
  static Optional<Assumption> resolve(
      DynClass start, Selector selector, @Nullable Consumer<String> explanation) {
    ClassInfo info = ClassInfo.of(start);
    if (info == null) {
      return Optional.empty();
    }
    Optional<Assumption> remembered = info.resolution.failure(selector);
    if (remembered.isPresent()) {
      if (explanation != null) {
        explanation.accept("the resolver has failed before, and is not asked again");
      }
      return remembered;
    }
    Hooks hooks = Hooks.of(start.runtime());
    Optional<DynClass> described = start.describedClass();
    if (described.isPresent()) {
      Route.send(hooks.resolveClassMethod, explanation, described.get(), selector);
    }
    if (described.isEmpty() || start.findMethod(selector).isEmpty()) {
      Route.send(hooks.resolveInstanceMethod, explanation, start, selector);
    }
    return start.findMethod(selector).isPresent()
        ? Optional.empty()
        : Optional.of(info.resolution.remember(start, selector));
  }

  private Optional<Assumption> failure(Selector selector) {
    Failures known = failures;
    return known != null
            && known.selectors.get(selector.name()) != null
            && known.noMethodAdded.isValid()
        ? Optional.of(known.noMethodAdded)
        : Optional.empty();
  }

  private synchronized Assumption remember(DynClass start, Selector selector) {
    Failures known = failures;
    if (known == null || !known.noMethodAdded.isValid()) {
      known = new Failures(new BoundedCache<>(), start.whileNoMethodAdded());
      failures = known;
    }
    known.selectors.keep(selector.name(), true);
    return known.noMethodAdded;
  }
}
