package dev.msgsend.codegen.interpret;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Assumption;
import dev.msgsend.cases.CaseList.Kept;
import dev.msgsend.cases.Step;
import dev.msgsend.cases.Test;
import dev.msgsend.variants.Chooser;
import dev.msgsend.variants.Chooser.Use;
import dev.msgsend.variants.JavaCode;
import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/**
 * A site's only case, where that tests just the receiver's JVM class and then runs a typed variant.
 * Most sends are such, and this stands for the dozen objects that the case and its profile take.
 */
final class Shortcut {
  private final Class<?> first;
  private final @Nullable Class<?> second;
  private final @Nullable Assumption assumption;
  private final JavaCode code;
  private final Use use;
  final Kept kept;

  private Shortcut(Kept kept, Use use, @Nullable Object[] values) {
    this.first = requireNonNull(values[0]).getClass();
    this.second = values.length > 1 ? classOf(values[1]) : null;
    this.assumption = kept.of.assumption;
    this.code = use.variant.code;
    this.use = use;
    this.kept = kept;
  }

  /** For a case that one or two values have just passed; null if it is not of that kind. */
  static @Nullable Shortcut of(Kept kept, @Nullable Object[] values) {
    CaseProfile met = CaseProfile.of(kept);
    Use use = met.variants != null && met.areVariantsDirect(values)
        ? met.variants.settledFor(values)
        : null;
    Class<?> last = classOf(values[values.length - 1]);
    // An argument's class is held too, so it must be one that is never unloaded.
    if (use == null
        || values[0] == null
        || (values.length > 1 && last != null && last.getClassLoader() != null)) {
      return null;
    }
    for (Step step : kept.of.steps()) {
      if (!(step instanceof Test.JvmClass)) {
        return null;
      }
    }
    return new Shortcut(kept, use, values);
  }

  private static @Nullable Class<?> classOf(@Nullable Object value) {
    return value == null ? null : value.getClass();
  }

  boolean takes(@Nullable Object[] values) {
    return classOf(values[0]) == first
        && (values.length == 1 || classOf(values[1]) == second)
        && (assumption == null || assumption.isValid());
  }

  /** As {@link CaseProfile#run}. */
  @Nullable
  Object run(SiteOperation site, Activation frame, @Nullable Object[] values) {
    try {
      return code.call(values, null);
    } catch (InvocationTargetException e) {
      site.dropShortcut(this);
      CaseProfile met = CaseProfile.of(kept);
      Object result = requireNonNull(met.variants).runAfter(use, e.getTargetException(), values);
      return result != Chooser.NONE ? result : met.runOwnCode(kept, frame, values);
    }
  }
}
