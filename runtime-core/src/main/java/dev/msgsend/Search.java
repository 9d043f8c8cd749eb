package dev.msgsend;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One walk along an ancestor list: what it found, and every assumption whose end could change that.
 */
final class Search {
  /** A method as it was at the time of the walk, and its place in the list. */
  record Hit(
      DynMethod method, Implementation implementation, Signature signature, Ancestor ancestor) {}

  final List<Assumption> assumptions = new ArrayList<>();

  @Nullable
  Hit hit;

  /**
   * Whether the walk ended at a table that {@linkplain MethodTable#undefine undefines} the
   * selector.
   */
  boolean undefined;

  Optional<DynMethod> method() {
    return hit == null ? Optional.empty() : Optional.of(hit.method());
  }

  /**
   * Walks the ancestors of {@code start}, past {@code after} if given, and names each table
   * searched in {@code passed}.
   */
  static Search run(
      DynClass start, Selector sent, @Nullable Ancestor after, @Nullable List<String> passed) {
    Search search = new Search();
    // Changes hold the lock too, so the assumptions and the result belong to one moment.
    synchronized (start.runtime().lock) {
      start.checkLive();
      if (start.isHidden()) {
        // The walk may end before it reaches the class whose disposal ends this one too.
        search.assumptions.add(start.visible().ancestry.whileUnchanged());
      }
      DynClass each = start;
      while (each != null
          && !search.endsAt(each, sent.plain(), each == start ? after : null, passed)) {
        each = each.superclass();
        if (each != null && passed == null && each.ancestry.hasManySubclasses()) {
          return search.join(Linker.link(sent.plain().finder(), each, null));
        }
      }
    }
    return search;
  }

  private boolean endsAt(
      DynClass at, Selector selector, @Nullable Ancestor after, @Nullable List<String> passed) {
    assumptions.add(at.ancestry.whileUnchanged());
    List<Ancestor> ancestors = at.ancestry.ancestors();
    for (int i = 0; i < ancestors.size() && hit == null && !undefined; i++) {
      Ancestor ancestor = ancestors.get(i);
      if (after == null || ancestor.isAfter(after)) {
        if (passed != null) {
          passed.add(ancestor.table.toString());
        }
        assumptions.add(ancestor.table.whileUnchanged(selector));
        DynMethod method = ancestor.table.get(selector);
        hit = method == null
            ? null
            : new Hit(method, method.implementation(), method.signature(), ancestor);
        undefined = ancestor.table.undefines(selector);
      }
    }
    return hit != null || undefined;
  }

  /** Ends as a cached lookup did, whose one assumption stands for the rest of the walk. */
  private Search join(MethodCache.Entry rest) {
    assumptions.add(requireNonNull(rest.assumption));
    hit = ((MethodCache.Found) rest.slot).hit;
    undefined = ((MethodCache.Found) rest.slot).undefined;
    return this;
  }
}
