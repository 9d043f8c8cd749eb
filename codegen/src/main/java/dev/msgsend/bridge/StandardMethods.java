package dev.msgsend.bridge;

import static dev.msgsend.spi.Internals.MODEL;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodHandles.lookup;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.JavaSelectors;
import dev.msgsend.Selector;
import dev.msgsend.host.JavaHost;
import dev.msgsend.internal.Handles;
import dev.msgsend.java.Member;
import dev.msgsend.marshal.Names;
import java.lang.invoke.MethodHandle;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The {@code equals}, {@code hashCode}, {@code toString} and {@code compareTo} of views and peers
 * whose object has no method of Java's name. They follow the runtime's {@link JavaSelectors}.
 */
final class StandardMethods {
  private final DynRuntime runtime;
  private final Peers peers;
  private final @Nullable Selector compareTo;

  StandardMethods(DynRuntime runtime, Peers peers) {
    this.runtime = runtime;
    this.peers = peers;
    this.compareTo = MODEL.selectorFor(runtime, "compareTo").orElse(null);
  }

  /** The selector that the language has named for this method, if it is one of the four. */
  Optional<Selector> selectorFor(Member method) {
    if (!method.isOfObject()) {
      boolean compares = method.name().equals("compareTo")
          && method.declarations().stream().anyMatch(each -> each.declarer() == Comparable.class);
      return compares ? Optional.ofNullable(compareTo) : Optional.empty();
    }
    return MODEL.selectorFor(runtime, method.name());
  }

  /** The code of one of the four, as a handle that takes the object and the arguments. */
  MethodHandle code(Member method) {
    return method.isOfObject()
        ? Handles.find(lookup(), Object.class, method.name())
        : Handles.find(lookup(), "compare").bindTo(JavaHost.naturalOrder(runtime));
  }

  /**
   * A {@code (DynObject)boolean} for whether a view should send Java's name for a method in place
   * of the named selector. As in a peer, a method inherited from a Java class gives way.
   */
  MethodHandle outranks(Selector javas, Selector named, Member method) {
    return insertArguments(Handles.find(lookup(), "prefers"), 0, this, javas, named, method);
  }

  boolean prefers(Selector javas, Selector named, Member method, DynObject object) {
    DynMethod found = Names.methodFor(javas, method.type().parameterCount(), object);
    if (found == null) {
      return false;
    }
    Member inherited = peers.inheritedBy(object, found);
    return inherited == null || !overridesAs(named, inherited, object);
  }

  /** Whether the language's own selector for a method, such as {@code hash}, overrides it. */
  static boolean overridesAs(Selector named, Member method, DynObject object) {
    return Names.hasMethod(named, method.type().parameterCount(), object)
        && (JavaTypes.isObjects(method) || !Names.isRoots(object.isa(), named));
  }

  /** Whether Java should see the object as a {@code Comparable} wherever that will do. */
  boolean isComparable(DynObject object) {
    return compareTo != null
        && !(object instanceof DynClass || object instanceof Closure)
        && object.isa().runtime() == runtime
        && Names.hasMethod(compareTo, 1, object);
  }

  static int compare(Comparator<Object> order, DynObject object, Object other) {
    return order.compare(object, other);
  }
}
