package dev.msgsend.marshal;

import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import org.jspecify.annotations.Nullable;

/** How a call by name and argument count, as Java and its like make it, finds a dynamic method. */
public final class Names {
  private Names() {}

  /** The name with a colon for each argument, or the bare name if the language counts no colons. */
  public static Selector selector(DynRuntime runtime, String name, int count) {
    Selector withColons = runtime.selector(name + ":".repeat(count));
    return withColons.arity().orElse(-1) == count ? withColons : runtime.selector(name);
  }

  /**
   * The object's method for a call with {@code count} arguments, if it has one. Where selectors
   * have no colons, a method may be meant for an overload of another length.
   */
  public static @Nullable DynMethod methodFor(Selector selector, int count, DynObject object) {
    DynMethod method = object.isa().findMethod(selector).orElse(null);
    return method != null && method.signature().accepts(count) ? method : null;
  }

  /** Whether {@link #methodFor} finds one. */
  public static boolean hasMethod(Selector selector, int count, DynObject object) {
    return methodFor(selector, count, object) != null;
  }

  /** Whether the class's method for a selector, if it has one, is its root's. */
  public static boolean isRoots(DynClass dynClass, Selector selector) {
    return rootOf(dynClass).findMethod(selector).equals(dynClass.findMethod(selector));
  }

  /**
   * The same, for a root that the language puts above everything, closures too. In a language with
   * none, a class without a superclass is a class like any other.
   */
  public static boolean isUniversal(DynClass dynClass, Selector selector) {
    return isRoots(dynClass, selector)
        && rootOf(dynClass) == rootOf(dynClass.runtime().closureClass(Signature.objects(0)));
  }

  private static DynClass rootOf(DynClass dynClass) {
    DynClass root = dynClass;
    for (DynClass above = root; above != null; above = above.superclass()) {
      root = above;
    }
    return root;
  }
}
