package dev.msgsend.host;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A method, a constructor, or one direction of a field.
 *
 * @param name its name in Java, or {@code new}
 * @param owners the public classes that the access predicate must accept it for
 * @param declarer the class that declares it, which need not be public
 */
record Member(
    String name,
    List<Class<?>> parameters,
    boolean isVarArgs,
    Set<Class<?>> owners,
    Class<?> declarer,
    Finder finder) {

  static final String CONSTRUCTOR = "new";

  /** Makes the handle, which takes a receiver first even if the member is static. */
  interface Finder {
    MethodHandle find(Lookup lookup) throws ReflectiveOperationException;
  }

  MethodHandle handle() {
    try {
      try {
        return finder.find(MethodHandles.publicLookup()).asFixedArity();
      } catch (IllegalAccessException callerSensitive) {
        // A few of the JDK's methods, such as Logger.getLogger, insist on a real caller.
        Member.class.getModule().addReads(declarer.getModule());
        return finder.find(MethodHandles.lookup()).asFixedArity();
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("cannot call " + declarer.getTypeName() + "." + this, e);
    }
  }

  boolean accepts(int count) {
    return isVarArgs ? count >= parameters.size() - 1 : count == parameters.size();
  }

  /** Whether the parameters have these simple or qualified names. */
  boolean hasParameters(List<String> names) {
    return names.size() == parameters.size()
        && IntStream.range(0, names.size()).allMatch(i -> isNamed(parameters.get(i), names.get(i)));
  }

  private static boolean isNamed(Class<?> type, String name) {
    return name.equals(type.getSimpleName())
        || name.equals(type.getCanonicalName())
        || name.equals(type.getTypeName());
  }

  /** The parameter types for a call whose trailing arguments go into the varargs array. */
  List<Class<?>> spreadOver(int count) {
    List<Class<?>> types = new ArrayList<>(parameters);
    Class<?> element = types.remove(types.size() - 1).getComponentType();
    while (types.size() < count) {
      types.add(element);
    }
    return types;
  }

  /** As a selector names it, such as {@code remove(int)}. */
  @Override
  public String toString() {
    List<String> names = parameters.stream().map(Class::getSimpleName).toList();
    return name + "(" + String.join(",", names) + ")";
  }
}
