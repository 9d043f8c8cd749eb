package dev.msgsend.variants;

import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.args.CallShape;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.Types;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The overloads of a primitive for one count of arguments. The last takes what the others leave.
 */
public final class Form {
  /**
   * The overloads, for a cache to choose from. The general one is left out if it takes a context.
   */
  public final List<Variant> variants;

  /** Self and the parameters of the general overload, and a result that suits them all. */
  public final MethodType type;

  private final JavaCode general;

  /** Tries the other overloads, but for the narrow ones, which are only short cuts. */
  private final Chooser others;

  /** Refuses overloads that leave open which of them runs. */
  Form(List<JavaCode> overloads) {
    List<JavaCode> sorted = new ArrayList<>();
    for (JavaCode each : overloads) {
      each.placeIn(sorted);
    }
    general = sorted.get(sorted.size() - 1);
    List<Variant> all = new ArrayList<>();
    List<Variant> required = new ArrayList<>();
    Class<?> result = general.method.getReturnType();
    for (int i = 0; i < sorted.size(); i++) {
      JavaCode each = sorted.get(i);
      boolean isNarrow = each != general && each.takesTheSameAs(sorted.get(i + 1));
      check(each, isNarrow, sorted);
      Variant variant = new Variant(each, isNarrow, !isNarrow, each == general);
      if (!each.takesContext) {
        all.add(variant);
      }
      if (!isNarrow && each != general) {
        required.add(variant);
      }
      result = each.method.getReturnType() == result ? result : Object.class;
    }
    variants = List.copyOf(all);
    others = new Chooser(required);
    type = methodType(result, general.types);
  }

  private void check(JavaCode each, boolean isNarrow, List<JavaCode> all) {
    if (!each.isAsSpecificAs(general)) {
      throw new IllegalArgumentException("no overload takes what both " + each + " and " + general
          + " leave; add a general one, with Object for each type that differs");
    } else if (each.takesContext && each != general) {
      throw new IllegalArgumentException(
          each + " takes a context, which only the general overload may: " + general);
    } else if (isNarrow != Primitive.hasSuffix(each.method)) {
      throw new IllegalArgumentException(each
          + (isNarrow
              ? " has the parameters of another overload; give the narrower one a suffix, as in $long"
              : " has a suffix, so it needs an overload with the same parameters and no suffix"));
    }
    for (JavaCode other : all.subList(0, all.indexOf(each))) {
      if (!other.takesTheSameAs(each) && isAmbiguous(other, each, all)) {
        throw new IllegalArgumentException("some arguments fit both " + other + " and " + each
            + ", and neither is more specific; add an overload for those");
      }
    }
  }

  /** Types that are unrelated, as two interfaces may be, are taken to have no value in common. */
  private static boolean isAmbiguous(JavaCode one, JavaCode other, List<JavaCode> all) {
    if (one.isAsSpecificAs(other)) {
      return other.isAsSpecificAs(one);
    }
    Class<?>[] common = boxedTypes(one);
    Class<?>[] theirs = boxedTypes(other);
    for (int i = 0; i < common.length; i++) {
      if (common[i].isAssignableFrom(theirs[i])) {
        common[i] = theirs[i];
      } else if (!theirs[i].isAssignableFrom(common[i])) {
        return false;
      }
    }
    for (JavaCode each : all) {
      if (Arrays.equals(boxedTypes(each), common)) {
        return false;
      }
    }
    return true;
  }

  private static Class<?>[] boxedTypes(JavaCode code) {
    Class<?>[] boxed = new Class<?>[code.types.length];
    for (int i = 0; i < boxed.length; i++) {
      boxed[i] = Types.boxed(code.types[i]);
    }
    return boxed;
  }

  /** Runs the overload that fits. The values are self and the arguments, and suit {@link #type}. */
  public @Nullable Object run(@Nullable Object[] values, @Nullable Object context) {
    Object result = others.run(values);
    try {
      return result != Chooser.NONE ? result : general.call(values, context);
    } catch (InvocationTargetException e) {
      throw Handles.rethrow(e.getTargetException());
    }
  }

  /** {@link #run} as a handle. It takes a context after self, if it is given the type of one. */
  public MethodHandle handle(@Nullable Class<?> contextType) {
    MethodHandle last = general.handle();
    if (contextType != null && !general.takesContext) {
      last = MethodHandles.dropArguments(last, 1, contextType);
    }
    last = last.asType(last.type().changeReturnType(type.returnType()));
    int count = last.type().parameterCount() - 1;
    ArgumentPlan plan = new ArgumentPlan(
        CallShape.PLAIN, count, ArgumentPlan.arguments(contextType == null ? 0 : 1, count));
    return others.handle(last, plan, null, general.method.getName());
  }
}
