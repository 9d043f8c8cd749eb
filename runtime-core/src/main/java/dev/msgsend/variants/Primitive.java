package dev.msgsend.variants;

import static java.util.Objects.requireNonNull;

import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.args.ArgumentPlan.Source;
import dev.msgsend.internal.Absent;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The Java methods of one name, as a {@link Form} for each count of arguments that they take. */
public final class Primitive {
  /** The fewest arguments that a call may give. */
  public final int least;

  public final boolean takesContext;

  /** By count, from {@link #least} up. */
  private final List<Form> forms = new ArrayList<>();

  /** For any greater count. Its last parameter is the array. */
  private final @Nullable Form rest;

  /**
   * Checks the overloads.
   *
   * @param contextType null for a function, which takes neither self nor a context
   * @param collects whether varargs take further arguments, or are just an array parameter
   */
  public Primitive(
      List<Method> methods,
      @Nullable Object receiver,
      @Nullable Class<?> contextType,
      boolean collects) {
    List<JavaCode> fixed = new ArrayList<>();
    JavaCode varargs = null;
    int fewest = Integer.MAX_VALUE;
    int most = 0;
    boolean anyContext = false;
    for (Method method : methods) {
      JavaCode code = codeOf(method, receiver, contextType);
      int count = code.types.length - 1;
      if (!method.isVarArgs() || !collects) {
        fixed.add(code);
      } else if (varargs != null || code.types[count--] != Object[].class) {
        throw new IllegalArgumentException(
            code + " cannot take varargs: only one overload may, and only as Object...");
      } else {
        varargs = code;
      }
      fewest = Math.min(fewest, count);
      most = Math.max(most, count);
      anyContext |= code.takesContext;
    }
    least = fewest;
    takesContext = anyContext;
    rest = varargs == null ? null : new Form(List.of(varargs));
    for (int count = fewest; count <= most; count++) {
      List<JavaCode> overloads = overloads(fixed, varargs, count + 1);
      if (overloads.isEmpty()) {
        throw new IllegalArgumentException(fixed.get(0) + " has overloads for " + fewest + " and "
            + most + " arguments, but none for " + count);
      }
      forms.add(new Form(overloads));
    }
  }

  private static JavaCode codeOf(
      Method method, @Nullable Object receiver, @Nullable Class<?> contextType) {
    Class<?>[] types = method.getParameterTypes();
    if (contextType != null && types.length == (method.isVarArgs() ? 1 : 0)) {
      throw new IllegalArgumentException(JavaCode.describe(method)
          + " must take self first; if it is no primitive, it must not be public");
    }
    return new JavaCode(
        method, receiver, contextType != null, types.length > 1 && types[1] == contextType);
  }

  /** The varargs method is the general one wherever no other takes all that it would. */
  private static List<JavaCode> overloads(
      List<JavaCode> fixed, @Nullable JavaCode varargs, int values) {
    JavaCode collecting = varargs != null && varargs.types.length - 1 <= values
        ? new JavaCode(varargs, values)
        : null;
    List<JavaCode> found = new ArrayList<>();
    for (JavaCode each : fixed) {
      if (each.types.length == values) {
        found.add(each);
        if (collecting != null && collecting.isAsSpecificAs(each) && !hasSuffix(each.method)) {
          collecting = null;
        }
      }
    }
    if (collecting != null) {
      found.add(collecting);
    }
    return found;
  }

  /** The public methods that a class declares, by their name up to any {@code $}. */
  public static Map<String, List<Method>> declaredBy(Class<?> owner, boolean hasReceiver) {
    Map<String, List<Method>> found = new TreeMap<>();
    for (Method method : owner.getDeclaredMethods()) {
      if (!Modifier.isPublic(method.getModifiers()) || method.isSynthetic() || isImposed(method)) {
        continue;
      } else if (!hasReceiver && !Modifier.isStatic(method.getModifiers())) {
        throw new IllegalArgumentException(JavaCode.describe(method)
            + " must be static, unless its class is declared with Primitives.boundTo");
      } else if (!method.trySetAccessible()) {
        throw new IllegalArgumentException("cannot call " + JavaCode.describe(method)
            + ": make its class public and export its package, or open that to dev.msgsend");
      }
      int end = method.getName().indexOf('$', 1);
      String name = end < 0 ? method.getName() : method.getName().substring(0, end);
      found.putIfAbsent(name, new ArrayList<>());
      requireNonNull(found.get(name)).add(method);
    }
    if (found.isEmpty()) {
      throw new IllegalArgumentException(owner.getName() + " declares no public method");
    }
    for (List<Method> overloads : found.values()) {
      overloads.sort(new NarrowFirst());
    }
    return found;
  }

  /**
   * Whether it is public because Java says so: a method of {@code Object}, or a record's accessor.
   */
  private static boolean isImposed(Method method) {
    Class<?> owner = method.getDeclaringClass();
    String name = method.getName();
    if (Modifier.isStatic(method.getModifiers())) {
      return false;
    } else if (method.getParameterCount() > 0) {
      return name.equals("equals") && method.getParameterCount() == 1;
    } else if (owner.isRecord()) {
      for (RecordComponent component : owner.getRecordComponents()) {
        if (component.getName().equals(name)) {
          return true;
        }
      }
    }
    return name.equals("toString") || name.equals("hashCode");
  }

  /** Whether its name goes on after a {@code $}, which marks a narrow overload. */
  static boolean hasSuffix(Method method) {
    int mark = method.getName().indexOf('$', 1);
    return mark > 0 && mark < method.getName().length() - 1;
  }

  /** Reflection lists methods in an order that may differ from run to run, and this does not. */
  private static final class NarrowFirst implements Comparator<Method> {
    @Override
    public int compare(Method one, Method other) {
      int order = Boolean.compare(hasSuffix(other), hasSuffix(one));
      order = order != 0 ? order : one.getName().compareTo(other.getName());
      Class<?>[] mine = one.getParameterTypes();
      Class<?>[] theirs = other.getParameterTypes();
      for (int i = 0; order == 0 && i < Math.min(mine.length, theirs.length); i++) {
        order = mine[i].getName().compareTo(theirs[i].getName());
      }
      return order != 0 ? order : mine.length - theirs.length;
    }
  }

  /** How many arguments a call may give beyond the least, not counting varargs. */
  public int optional() {
    return forms.size() - 1;
  }

  public boolean hasRest() {
    return rest != null;
  }

  /** The overloads for a count that the primitive accepts. */
  public Form form(int count) {
    return count - least < forms.size() ? forms.get(count - least) : requireNonNull(rest);
  }

  /** The arguments that a plan gives to required, optional and rest parameters, in one list. */
  public List<Source> given(ArgumentPlan plan) {
    List<Source> given = new ArrayList<>();
    for (Source source : plan.sources) {
      if (source instanceof ArgumentPlan.Rest more) {
        given.addAll(more.elements());
      } else if (given.size() < least
          || !(source instanceof ArgumentPlan.Constant omitted
              && omitted.value() == Absent.VALUE)) {
        given.add(source);
      }
    }
    return given;
  }

  /** A source for each parameter of the form that takes these arguments. */
  public List<Source> parameters(List<Source> given) {
    Form form = form(given.size());
    if (form != rest) {
      return given;
    }
    int fixed = form.type.parameterCount() - 2;
    List<Source> parameters = new ArrayList<>(given.subList(0, fixed));
    parameters.add(new ArgumentPlan.Rest(List.copyOf(given.subList(fixed, given.size()))));
    return parameters;
  }
}
