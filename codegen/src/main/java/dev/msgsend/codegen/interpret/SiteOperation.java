package dev.msgsend.codegen.interpret;

import dev.msgsend.cases.Access;
import dev.msgsend.cases.CaseList;
import dev.msgsend.internal.Conversions;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Runs the cases of a site. */
final class SiteOperation extends Operation {
  private static final int RUNS_BEFORE_SHORTCUT = 40;

  private final Access access;
  private final Class<?> resultType;

  /** Null if this is good for one run. */
  private final @Nullable SiteCache cache;

  @Nullable
  Shortcut shortcut;

  SiteOperation(Activation frame, Profile profile, int position) {
    super(profile, position);
    cache = SiteCache.isWorthMaking(frame, profile) ? SiteCache.at(frame, profile) : null;
    access = cache != null ? cache.access : SiteCache.accessAt(frame, profile);
    resultType = profile.routine.resultType(instruction);
  }

  @Override
  boolean isKept() {
    return cache != null;
  }

  @Override
  Object run(Activation frame) {
    if (cache == null) {
      return finishCall(frame, access.run(arguments(frame, count)));
    }
    Shortcut known = shortcut;
    @Nullable Object[] values = arguments(frame, known != null ? count : cache.width());
    Object answer = known != null && known.takes(values)
        ? known.run(this, frame, values)
        : runCase(cache, known, frame, values);
    return frame.callee != null ? frame : finishCall(frame, answer);
  }

  private @Nullable Object runCase(
      SiteCache cases, @Nullable Shortcut missed, Activation frame, @Nullable Object[] given) {
    @Nullable Object[] values = given;
    if (missed != null) {
      dropShortcut(missed);
      values = Arrays.copyOf(given, cases.width());
    }
    CaseList.Kept found = cases.find(values);
    if (found == null) {
      return cases.miss(frame, values);
    } else if (found.count == RUNS_BEFORE_SHORTCUT
        && values.length == count
        && (count == 1 || count == 2)
        && cases.kept().size() == 1) {
      cases.shortcutHolder = this;
      shortcut = Shortcut.of(found, values);
    }
    return CaseProfile.run(found, frame, values);
  }

  /** Its case has had all the site's runs since it was made, and has not counted them. */
  void dropShortcut(Shortcut old) {
    shortcut = null;
    old.kept.count = Math.max(old.kept.count + 1, profile.counts[position] - 1);
  }

  @Override
  Activation finishCall(Activation frame, @Nullable Object answer) {
    return super.finishCall(
        frame,
        resultType == Object.class
            ? answer
            : Conversions.convertResult(answer, resultType, access.name()));
  }
}
