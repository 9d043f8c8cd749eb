package dev.msgsend;

import org.jspecify.annotations.Nullable;

/** Works out where running code stands among its receiver's ancestors, for its super sends. */
final class Places {
  private Places() {}

  /** The context for a run on an instance of {@code isa}, or null if the code takes none. */
  static @Nullable MethodContext context(
      Implementation code, Selector selector, DynClass isa, @Nullable Holder found) {
    return code.takesContext() ? of(code, isa, found).context(selector) : null;
  }

  /**
   * The place of the table that the code was written in: where it was {@code found} if that is the
   * table, and else the first among the receiver's ancestors. Takes no lock.
   */
  static Holder of(Implementation code, DynClass isa, @Nullable Holder found) {
    MethodTable home = code.home;
    if (found != null && (home == null || found.table == home)) {
      return found;
    } else if (code.place != null && isa.inheritsFrom(code.place.owner)) {
      return code.place;
    }
    for (DynClass each = isa; home != null && each != null; each = each.superclass()) {
      for (Holder holder : each.ancestry.holders()) {
        if (holder.table == home) {
          return holder;
        }
      }
    }
    if (home != null && home.owner != null) {
      return home.owner.ancestry.own;
    }
    return found != null ? found : isa.visible().ancestry.own;
  }

  /** The selector that code is told. Once its names are matched, they say nothing more. */
  static Selector seenBy(Signature signature, Selector sent) {
    return signature.parameters.takesAnyCall ? sent : sent.plain();
  }
}
