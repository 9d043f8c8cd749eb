package dev.msgsend.codegen;

import dev.msgsend.codegen.Node.Local;
import java.util.HashSet;
import java.util.Set;

/** What is known at one point of a body: whether it is reached, and what may lack a value there. */
record Flow(boolean reachable, Set<Local> unassigned) {
  static final Flow START = new Flow(true, Set.of());
  static final Flow UNREACHABLE = new Flow(false, Set.of());

  Flow declare(Local local) {
    return reachable ? merge(new Flow(true, Set.of(local))) : this;
  }

  Flow assign(Local local) {
    if (!unassigned.contains(local)) {
      return this;
    }
    Set<Local> rest = new HashSet<>(unassigned);
    rest.remove(local);
    return new Flow(reachable, rest);
  }

  /** Where this path and another meet. */
  Flow merge(Flow other) {
    Set<Local> either = new HashSet<>(unassigned);
    either.addAll(other.unassigned);
    return new Flow(reachable || other.reachable, either);
  }

  /** After this path has also run a clean-up that ends in the given state. */
  Flow through(Flow cleanup) {
    Set<Local> both = new HashSet<>(unassigned);
    both.retainAll(cleanup.unassigned);
    return new Flow(reachable && cleanup.reachable, both);
  }
}
