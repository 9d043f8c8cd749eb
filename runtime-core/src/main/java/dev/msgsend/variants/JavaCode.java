package dev.msgsend.variants;

import dev.msgsend.internal.Types;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Java method as code that takes self and then the arguments, whatever else it takes or leaves
 * out. A boxed call is made by reflection, which has nothing to set up.
 */
public final class JavaCode {
  public final Method method;

  /** False for a function, whose Java method is not given self. */
  public final boolean takesSelf;

  /** Whether the Java method takes the method's context after self. */
  public final boolean takesContext;

  /** Those of self and the arguments. */
  final Class<?>[] types;

  private final @Nullable Object receiver;

  /** How many of the last arguments go into the Java method's varargs; -1 if they are an array. */
  private final int collected;

  /** A static method that takes self and the arguments. */
  JavaCode(Method method) {
    this(method, null, true, false);
  }

  JavaCode(Method method, @Nullable Object receiver, boolean takesSelf, boolean takesContext) {
    this.method = method;
    this.receiver = Modifier.isStatic(method.getModifiers()) ? null : receiver;
    this.takesSelf = takesSelf;
    this.takesContext = takesContext;
    this.collected = -1;
    List<Class<?>> taken = new ArrayList<>(Arrays.asList(method.getParameterTypes()));
    if (takesContext) {
      taken.remove(1);
    } else if (!takesSelf) {
      taken.add(0, Object.class);
    }
    this.types = taken.toArray(new Class<?>[0]);
  }

  /** A varargs method, as one that takes {@code count} values. */
  JavaCode(JavaCode varargs, int count) {
    int fixed = varargs.types.length - 1;
    this.method = varargs.method;
    this.receiver = varargs.receiver;
    this.takesSelf = varargs.takesSelf;
    this.takesContext = varargs.takesContext;
    this.collected = count - fixed;
    this.types = Arrays.copyOf(varargs.types, count);
    Arrays.fill(types, fixed, count, Object.class);
  }

  /** Whether generated code can call it with a plain {@code invokestatic}. */
  public boolean isPublicAndStatic() {
    return receiver == null && collected < 0 && Types.isPublic(method.getDeclaringClass());
  }

  /** Whether all values that fit this fit the other too. */
  boolean isAsSpecificAs(JavaCode other) {
    boolean specific = types.length == other.types.length;
    for (int i = 0; specific && i < types.length; i++) {
      specific = Types.boxed(other.types[i]).isAssignableFrom(Types.boxed(types[i]));
    }
    return specific;
  }

  boolean takesTheSameAs(JavaCode other) {
    return Arrays.equals(types, other.types);
  }

  /** Adds this to a list that has the most specific first, after any with the same parameters. */
  void placeIn(List<JavaCode> sorted) {
    int place = 0;
    while (place < sorted.size() && !isAsSpecificAs(sorted.get(place))) {
      place++;
    }
    while (place < sorted.size() && takesTheSameAs(sorted.get(place))) {
      place++;
    }
    sorted.add(place, this);
  }

  public @Nullable Object call(@Nullable Object[] values, @Nullable Object context)
      throws InvocationTargetException {
    @Nullable Object[] given = values;
    if (collected >= 0) {
      int fixed = values.length - collected;
      given = Arrays.copyOf(values, fixed + 1);
      given[fixed] = Arrays.copyOfRange(values, fixed, values.length);
    }
    if (takesContext) {
      @Nullable Object[] more = new Object[given.length + 1];
      System.arraycopy(given, 1, more, 2, given.length - 1);
      more[0] = given[0];
      more[1] = context;
      given = more;
    } else if (!takesSelf) {
      given = Arrays.copyOfRange(given, 1, given.length);
    }
    try {
      return usualBox(method.invoke(receiver, given));
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot call " + this, e);
    }
  }

  /** Reflection makes a new box of a primitive, where compiled code takes the JDK's shared one. */
  private @Nullable Object usualBox(@Nullable Object result) {
    if (!method.getReturnType().isPrimitive()) {
      return result;
    } else if (result instanceof Boolean truth) {
      return truth.booleanValue();
    } else if (result instanceof Long number) {
      return number.longValue();
    }
    return result instanceof Integer number ? (Object) number.intValue() : result;
  }

  /** Takes self, the context if the method does, and the arguments. */
  public MethodHandle handle() {
    MethodHandle handle;
    try {
      JavaCode.class.getModule().addReads(method.getDeclaringClass().getModule());
      handle = MethodHandles.lookup().unreflect(method).asFixedArity();
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot call " + this, e);
    }
    handle = receiver == null ? handle : handle.bindTo(receiver);
    handle = collected < 0 ? handle : handle.asCollector(Object[].class, collected);
    return takesSelf ? handle : MethodHandles.dropArguments(handle, 0, Object.class);
  }

  /** Such as {@code Integers.plus(long, long)}. */
  @Override
  public String toString() {
    return describe(method);
  }

  static String describe(Method method) {
    List<String> names = new ArrayList<>();
    for (Class<?> type : method.getParameterTypes()) {
      names.add(type.getSimpleName());
    }
    return method.getDeclaringClass().getSimpleName() + "." + method.getName() + "("
        + String.join(", ", names) + ")";
  }
}
