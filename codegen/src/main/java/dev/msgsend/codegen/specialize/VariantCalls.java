package dev.msgsend.codegen.specialize;

import dev.msgsend.codegen.interpret.Cause;
import dev.msgsend.codegen.interpret.Kinds;
import dev.msgsend.codegen.interpret.SiteCache;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.internal.Types;
import dev.msgsend.variants.Chooser;
import dev.msgsend.variants.Chooser.Use;
import dev.msgsend.variants.Variant;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the choice among one case's typed variants, for the values that it has met. */
final class VariantCalls {

  private final Walk walk;
  private final SiteCache cache;
  private final ActionWriter actions;
  private final List<Known> values;

  VariantCalls(Walk walk, SiteCache cache, ActionWriter actions, List<Known> values) {
    this.walk = walk;
    this.cache = cache;
    this.actions = actions;
    this.values = values;
  }

  /**
   * The walk is left on the path of the values that need the method's own code, if there have been
   * any.
   */
  void write(Chooser chooser, boolean hasRun) {
    boolean guesses = hasRun && walk.mayGuess();
    boolean needsCode = !guesses || chooser.hasMetMisfits();
    List<Use> uses = chooser.uses();
    List<Variant> variants = new ArrayList<>();
    List<Variant> called = new ArrayList<>();
    for (int first = 0, end; first < uses.size(); first = end) {
      end = first + 1;
      while (uses.get(end - 1).variant.isNarrow) {
        end++;
      }
      Truth fits = fits(uses.get(first).variant);
      Use use = fits == Truth.NO ? null : best(uses.subList(first, end));
      if (use == null) {
        needsCode |= fits != Truth.NO;
        if (fits != Truth.NO && uses.get(end - 1).variant.isRequired) {
          break; // No later one may take its values, so they all go to the code, which tries it.
        }
        continue;
      }
      // The general overload fits wherever the others do, which is no sign that it will run.
      boolean isCertain = fits == Truth.YES && (variants.isEmpty() || !use.variant.isGeneral);
      variants.add(use.variant);
      if (isCertain || !guesses || use.works() || hasDeclined(uses.get(first))) {
        called.add(use.variant);
      }
      if (fits == Truth.YES) {
        break;
      }
    }
    for (int i = 0; i < variants.size() && walk.isReachable(); i++) {
      Variant variant = variants.get(i);
      if (called.remove(variant)) {
        Junction next = needsCode || !called.isEmpty() ? new Junction() : null;
        call(variant, next);
        if (next != null) {
          next.enter(walk, null);
        }
      } else if (needsCode || overlapsAny(variant, called)) {
        exitIfFits(variant);
      }
    }
    if (!needsCode && walk.isReachable()) {
      walk.exits.leave(Cause.OTHER_KIND);
    }
  }

  /** Which to call, of variants with the same parameters; null if none will do. */
  private @Nullable Use best(List<Use> alike) {
    for (Use use : alike) {
      Class<?> result = use.variant.method.getReturnType();
      // A narrow one that has not been tried is worth it only if the site has always given its
      // kind.
      boolean suits = !use.variant.isNarrow
          || use.works()
          || result == walk.resultType()
          || walk.frame.profile.kinds[walk.position] == Kinds.ofType(result);
      if (suits && !hasDeclined(use)) {
        return use;
      }
    }
    return null;
  }

  private boolean hasDeclined(Use use) {
    return use.hasDeclined() || cache.hasDeclined(use.variant.method);
  }

  private Truth fits(Variant variant) {
    Truth all = Truth.YES;
    for (int i = 0; i < variant.count(); i++) {
      Class<?> type = variant.boxedType(i);
      all = type == Object.class ? all : all.and(walk.guards.isInstance(values.get(i), type));
    }
    return all;
  }

  private static boolean overlapsAny(Variant variant, List<Variant> others) {
    for (Variant other : others) {
      boolean overlaps = true;
      for (int i = 0; i < variant.count(); i++) {
        overlaps &= Types.mayOverlap(variant.boxedType(i), other.boxedType(i));
      }
      if (overlaps) {
        return true;
      }
    }
    return false;
  }

  private boolean requireFit(Variant variant, @Nullable Junction otherwise) {
    for (int i = 0; i < variant.count(); i++) {
      Class<?> type = variant.boxedType(i);
      if (type != Object.class && !walk.guards.requireInstance(values.get(i), type, otherwise)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Keeps values that no profile has seen from a later variant or the code, which other tiers would
   * not run.
   */
  private void exitIfFits(Variant variant) {
    Junction next = new Junction();
    if (requireFit(variant, next)) {
      walk.exits.leave(Cause.OTHER_KIND);
    }
    next.enter(walk, null);
  }

  private void call(Variant variant, @Nullable Junction otherwise) {
    if (!requireFit(variant, otherwise)) {
      return;
    }
    Method method = variant.method;
    Mark declined = variant.isGeneral
        ? null
        : walk.exits.handler("the variant " + method.getName() + " declined", method);
    boolean isNamed = variant.code.isPublicAndStatic();
    // A function ignores self, and its Java method is not given it.
    int ignored = variant.code.takesSelf ? 0 : 1;
    int first = isNamed ? ignored : 0;
    boolean hasNoEffect = variant.count() > ignored && Modifier.isStatic(method.getModifiers());
    int[] operands = new int[variant.count() - first];
    for (int i = first; i < variant.count(); i++) {
      Class<?> type = variant.type(i);
      operands[i - first] = walk.use(
          type.isPrimitive() ? walk.guards.unboxed(values.get(i), type) : values.get(i), type);
      hasNoEffect &= type.isPrimitive() || i < ignored;
    }
    JavaCallee callee = isNamed ? named(variant) : JavaCallee.of(variant.code.handle());
    if (variant.isGeneral) {
      actions.give(walk.callUnknown(callee, operands));
      return;
    }
    walk.out.handler = declined;
    Known result = walk.call(callee, operands);
    walk.out.handler = null;
    if (!hasNoEffect) {
      walk.helperBytes += HelperBytes.OBJECT_VARIANT;
      walk.state().effect();
    }
    actions.give(result);
  }

  private static JavaCallee named(Variant variant) {
    Method method = variant.method;
    Class<?> owner = method.getDeclaringClass();
    Class<?>[] parameters = method.getParameterTypes();
    return variant.isGeneral
        ? JavaCallee.function(owner, method.getName(), method.getReturnType(), parameters)
        : JavaCallee.quiet(owner, method.getName(), method.getReturnType(), parameters);
  }
}
