package dev.msgsend.codegen.interpret;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Assumption;
import dev.msgsend.cases.CaseList.Kept;
import dev.msgsend.cases.Step;
import dev.msgsend.cases.Test;
import dev.msgsend.variants.Chooser;
import dev.msgsend.variants.Chooser.Use;
import dev.msgsend.variants.JavaCode;
import java.lang.invoke.VarHandle;
import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/**
 * Runs a site whose only case tests just the receiver's JVM class and then runs a typed variant.
 * Most sends are such, and this stands for the dozen objects that the case and its profile take.
 */
final class Shortcut extends SiteOperation {
  private final @Nullable Class<?> receiver;
  private final @Nullable Class<?> argument;
  private final @Nullable Assumption assumption;
  private final JavaCode code;
  private final Use use;
  private final Kept kept;
  private final Cached site;

  private Shortcut(Cached site, Kept kept, Use use, @Nullable Object[] values) {
    super(site.profile, site.position, site.cache.access);
    this.receiver = classOf(values[0]);
    this.argument = count > 1 ? classOf(values[1]) : null;
    this.assumption = kept.of.assumption;
    this.code = use.variant.code;
    this.use = use;
    this.kept = kept;
    this.site = site;
  }

  /** Takes the place of the site, if the case that the values have just passed is of that kind. */
  static void offer(Cached site, Kept kept, @Nullable Object[] values) {
    CaseProfile met = CaseProfile.of(kept);
    if (met.variants == null
        || !met.areVariantsDirect(values)
        || values.length != site.count
        || values.length > 2
        || site.all[site.position] != site
        || site.cache.kept().size() > 1) {
      return;
    }
    for (Step step : kept.of.steps()) {
      if (!(step instanceof Test.JvmClass)) {
        return;
      }
    }
    Use use = met.variants.settledFor(values);
    // An argument's class is held too, so it must be one that is never unloaded.
    Class<?> argument = values.length > 1 ? classOf(values[1]) : null;
    if (use != null && (argument == null || argument.getClassLoader() == null)) {
      Shortcut made = new Shortcut(site, kept, use, values);
      VarHandle.releaseFence();
      site.cache.shortcut = made;
      site.all[site.position] = made;
    }
  }

  private static @Nullable Class<?> classOf(@Nullable Object value) {
    return value == null ? null : value.getClass();
  }

  @Override
  Object run(Activation frame) {
    if (classOf(first(frame)) != receiver
        || classOf(second(frame)) != argument
        || (assumption != null && !assumption.isValid())) {
      profile.counts[position]--; // The interpreter tries the instruction again.
      withdraw();
      return frame;
    }
    @Nullable Object[] values = arguments(frame, count);
    Throwable thrown;
    try {
      return finishCall(frame, code.call(values, null));
    } catch (InvocationTargetException e) {
      thrown = e.getTargetException();
    }
    withdraw();
    CaseProfile met = CaseProfile.of(kept);
    Object result = requireNonNull(met.variants).runAfter(use, thrown, values);
    return finishCase(frame, result != Chooser.NONE ? result : met.runOwnCode(kept, frame, values));
  }

  /** Gives the site its place back. The case has had all the runs since, and has counted none. */
  void withdraw() {
    kept.count = Math.max(kept.count + 1, profile.counts[position]);
    site.cache.shortcut = null;
    site.all[position] = site;
  }
}
