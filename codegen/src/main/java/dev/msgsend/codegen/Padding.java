package dev.msgsend.codegen;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Unused arguments that give the sites of one method a shape of their own.
 *
 * <p>All {@code invokedynamic} instructions with the same erased type go through one method of the
 * JDK. JDK 25's C2 takes a third nested call of that method for recursion and stops inlining there
 * (since the fix of JDK-8358751). In a dynamic language nearly all sites have one of three types,
 * so that is the third send down. Methods therefore take turns at a few paddings, which the site
 * drops at once. The price is a byte or two for each send, and a frame until it is compiled.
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

  /** The padding for the method that is number {@code turn} in its runtime. */
  static List<Class<?>> choose(int turn) {
    return CHOICES.get(NEEDED ? Math.floorMod(turn, CHOICES.size()) : 0);
  }

  /** Pushes the padding of the code's method, and gives the send that takes it. */
  static Instruction pad(Code code, Instruction send) {
    List<Class<?>> padding = code.padding();
    if (padding.isEmpty()) {
      return send;
    }
    padding.forEach(type -> code.constant(Cells.zero(type), type));
    List<Object> arguments = new ArrayList<>(List.of(send.bootstrap(), padding.size()));
    arguments.addAll(send.arguments());
    return new Instruction(
        send.name(),
        send.type().appendParameterTypes(padding),
        code.file.paddedBootstrap(),
        arguments);
  }

  /** Takes the real bootstrap, the length of the padding, and then that bootstrap's arguments. */
  static CallSite link(Lookup caller, String name, MethodType type, Object[] arguments)
      throws Throwable {
    int count = type.parameterCount() - (int) arguments[1];
    List<Object> all = new ArrayList<>(
        List.of(caller, name, type.dropParameterTypes(count, type.parameterCount())));
    all.addAll(Arrays.asList(arguments).subList(2, arguments.length));
    CallSite site = (CallSite) ((MethodHandle) arguments[0]).invokeWithArguments(all);
    return new ConstantCallSite(MethodHandles.dropArguments(
        site.dynamicInvoker(), count, type.parameterList().subList(count, type.parameterCount())));
  }
}
