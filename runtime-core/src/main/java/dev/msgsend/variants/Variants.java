package dev.msgsend.variants;

import dev.msgsend.args.Parameters;
import dev.msgsend.internal.Types;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds and checks the methods given to {@code Implementation.withVariants}. */
public final class Variants {
  private Variants() {}

  /**
   * The earlier variants and the overloads with this name, the most specific first. Those with the
   * same parameters are together, in the order that they were added.
   */
  public static List<Method> add(
      List<Method> earlier, Class<?> owner, String name, Parameters parameters, Class<?> result) {
    String what = owner.getSimpleName() + "." + name;
    List<Method> found = new ArrayList<>(earlier);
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
        found.add(placeFor(method, found), method);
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

  private static int placeFor(Method method, List<Method> found) {
    int place = 0;
    while (place < found.size() && !isAsSpecific(method, found.get(place))) {
      place++;
    }
    while (place < found.size() && takeTheSame(method, found.get(place))) {
      place++;
    }
    return place;
  }

  private static boolean isAsSpecific(Method method, Method other) {
    Class<?>[] mine = method.getParameterTypes();
    Class<?>[] theirs = other.getParameterTypes();
    boolean specific = mine.length == theirs.length;
    for (int i = 0; specific && i < mine.length; i++) {
      specific = Types.boxed(theirs[i]).isAssignableFrom(Types.boxed(mine[i]));
    }
    return specific;
  }

  static boolean takeTheSame(Method one, Method other) {
    return Arrays.equals(one.getParameterTypes(), other.getParameterTypes());
  }
}
