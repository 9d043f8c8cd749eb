package dev.msgsend;

import dev.msgsend.internal.WeakInterner;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One place in an ancestor list: a method table at a class. A super send continues after the place,
 * not after the table, so a mixin may stand in a list twice, and a running method finds its way on
 * even after its mixin was removed.
 */
final class Ancestor {
  /** Mixins before the class rank lower, and mixins after it higher. */
  static final long OWN_RANK = 0;

  final DynClass owner;
  final MethodTable table;

  /**
   * The rank at the class, and for a mixin that came with another, its rank in each mixin on the
   * way down. Places are ordered like words in a dictionary.
   */
  final long[] ranks;

  /** The messages that name this place as their caller. */
  final WeakInterner<MessageKey, Message> messages = new WeakInterner<>();

  private final WeakInterner<Selector, MethodContext> contexts = new WeakInterner<>();

  Ancestor(DynClass owner, MethodTable table, long... ranks) {
    this.owner = owner;
    this.table = table;
    this.ranks = ranks;
  }

  boolean isBeforeItsClass() {
    return ranks[0] < OWN_RANK;
  }

  /** Compares two places at one class. */
  boolean isAfter(Ancestor other) {
    return Arrays.compare(ranks, other.ranks) > 0;
  }

  MethodContext context(Selector selector) {
    MethodContext context = contexts.get(selector);
    return context != null ? context : contexts.add(selector, newContext(selector));
  }

  private MethodContext newContext(Selector selector) {
    // One object's own method is never hot enough by itself to pay for the other kind.
    return table.owner == owner || owner.layer == Layers.Role.OWN || owner.javaKind != null
        ? new MethodContext(selector, this)
        : MixinContext.of(selector, this);
  }

  /** The context for a run on an instance of {@code isa}, or null if the code takes none. */
  static @Nullable MethodContext contextOf(
      Implementation code, Selector selector, DynClass isa, @Nullable Ancestor found) {
    return code.takesContext() ? of(code, isa, found).context(selector) : null;
  }
  /**
   * The place of the table that the code was written in: where it was {@code found} if that is the
   * table, and else the first among the receiver's ancestors. Takes no lock.
   */
  static Ancestor of(Implementation code, DynClass isa, @Nullable Ancestor found) {
    MethodTable home = code.home;
    if (found != null && (home == null || found.table == home)) {
      return found;
    } else if (code.place != null && isa.inheritsFrom(code.place.owner)) {
      return code.place;
    }
    Ancestor first = home == null ? null : among(isa, home);
    if (first != null) {
      return first;
    }
    if (home != null && home.owner != null) {
      return home.owner.ancestry.own;
    }
    return found != null ? found : isa.visible().ancestry.own;
  }
  /** The first place of a table among the ancestors of a class, if it has one. Takes no lock. */
  static @Nullable Ancestor among(DynClass isa, MethodTable table) {
    for (DynClass each = isa; each != null; each = each.superclass()) {
      for (Ancestor ancestor : each.ancestry.ancestors()) {
        if (ancestor.table == table) {
          return ancestor;
        }
      }
    }
    return null;
  }

  /** The selector that code is told. Once its names are matched, they say nothing more. */
  static Selector seenBy(Signature signature, Selector sent) {
    return signature.parameters.takesAnyCall ? sent : sent.plain();
  }
}
