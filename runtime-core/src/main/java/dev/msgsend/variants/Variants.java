package dev.msgsend.variants;

import dev.msgsend.args.Parameters;
import dev.msgsend.internal.Types;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** Finds and checks the methods given to {@code Implementation.withVariants}. */
public final class Variants {
  private Variants() {}

  /**
   * The earlier variants and the overloads with this name, the most specific first. Those with the
   * same parameters are together, in the order that they were added.
   */
  public static List<JavaCode> add(
      List<JavaCode> earlier, Class<?> owner, String name, Parameters parameters, Class<?> result) {
    String what = owner.getSimpleName() + "." + name;
    List<JavaCode> found = new ArrayList<>(earlier);
    for (Method method : owner.getDeclaredMethods()) {
      int modifiers = method.getModifiers();
      if (method.getName().equals(name)
          && Modifier.isPublic(modifiers)
          && Modifier.isStatic(modifiers)) {
        if (!parameters.accepts(method.getParameterCount() - 1)) {
          throw new IllegalArgumentException("the variant " + what + " must take self and "
              + parameters.describeCounts() + ", as the implementation does");
        }
        if (!gives(method, result)) {
          throw new IllegalArgumentException("the variant " + what + " gives "
              + method.getReturnType().getSimpleName() + ", but the implementation gives "
              + result.getSimpleName());
        }
        new JavaCode(method).placeIn(found);
      }
    }
    if (found.size() == earlier.size() || !Types.isPublic(owner)) {
      throw new IllegalArgumentException(
          "found no variant " + what
              + "; it must be a public static method of a public class, in a package that its module exports");
    }
    return List.copyOf(found);
  }

  /** Whether the implementation could give all that the variant does. No result counts as nil. */
  private static boolean gives(Method variant, Class<?> result) {
    return Types.boxed(result).isAssignableFrom(Types.boxed(variant.getReturnType()));
  }
}
