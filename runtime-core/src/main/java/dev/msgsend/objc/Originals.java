package dev.msgsend.objc;

import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.Implementation;
import dev.msgsend.LinkRequest;
import dev.msgsend.Selector;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The root's methods as the runtime made them. The runtime knows what these do, so it may leave out
 * a send that nothing has overridden or replaced.
 */
final class Originals {
  private final Map<String, Implementation> instanceSide = new HashMap<>();
  private final Map<String, Implementation> classSide = new HashMap<>();

  Originals(DynClass root) {
    for (DynMethod method : root.methods().list()) {
      instanceSide.put(method.selector().name(), method.implementation());
    }
    for (DynMethod method : root.metaclass().methods().list()) {
      classSide.put(method.selector().name(), method.implementation());
    }
  }

  /** The code that the root's instance method began with. */
  @Nullable
  Implementation instanceCode(String selector) {
    return instanceSide.get(selector);
  }

  /** Whether a search found a method with the code that the root began with for its selector. */
  boolean includes(Optional<DynMethod> found) {
    if (found.isEmpty()) {
      return false;
    }
    String name = found.get().selector().name();
    Implementation code = found.get().implementation();
    return code.equals(instanceSide.get(name)) || code.equals(classSide.get(name));
  }

  /** Whether the receiver has the root's code for each selector; the answer depends on that. */
  boolean serve(LinkRequest request, Selector... selectors) {
    for (Selector selector : selectors) {
      if (!includes(request.find(selector))) {
        return false;
      }
    }
    return true;
  }

  /** The same for a class method of the receiver's class. */
  boolean serveClassOf(LinkRequest request, Selector selector) {
    DynClass dynClass = request.dynClass();
    return !dynClass.isHidden() && includes(request.find(dynClass.isa(), selector));
  }
}
