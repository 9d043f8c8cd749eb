package dev.msgsend.codegen.emit;

import dev.msgsend.codegen.support.SiteFactory;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.List;

/**
 * Unused arguments that give the sites of one method a shape of their own.
 *
 * <p>All {@code invokedynamic} instructions with the same erased type go through one method of the
 * JDK. JDK 25's C2 takes a third nested call of that method for recursion and stops inlining there
 * (since the fix of JDK-8358751). In a dynamic language nearly all sites have one of three types,
 * so that is the third send down. Therefore each method adds one of a few lists of unused arguments
 * to its sends, and nested sites get different types. The site drops those arguments at once. The
 * price is a byte or two for each send, and a frame until it is compiled.
 */
final class Padding {
  private static final boolean NEEDED = Runtime.version().feature() >= 25;

  private static final List<List<Class<?>>> CHOICES = List.of(
      List.of(),
      List.of(int.class),
      List.of(float.class),
      List.of(long.class),
      List.of(double.class),
      List.of(int.class, int.class),
      List.of(int.class, float.class),
      List.of(float.class, int.class),
      List.of(float.class, float.class));

  private Padding() {}

  /** The padding for a method, given how many of the runtime's methods have asked before it. */
  static List<Class<?>> choose(int turn) {
    return CHOICES.get(NEEDED ? Math.floorMod(turn, CHOICES.size()) : 0);
  }

  /** Links a site whose last {@code count} parameters are padding. */
  record Padded(SiteFactory linker, int count) implements SiteFactory {
    @Override
    public CallSite link(Lookup caller, MethodType type) throws ReflectiveOperationException {
      int end = type.parameterCount();
      CallSite site = linker.link(caller, type.dropParameterTypes(end - count, end));
      return new ConstantCallSite(MethodHandles.dropArguments(
          site.dynamicInvoker(), end - count, type.parameterList().subList(end - count, end)));
    }
  }
}
