package dev.msgsend.codegen.interpret;

import dev.msgsend.cases.Access;
import dev.msgsend.cases.CaseList;
import dev.msgsend.internal.Conversions;
import org.jspecify.annotations.Nullable;

/** Runs the cases of a site. */
final class SiteOperation extends Operation {
  private final Access access;
  private final Class<?> resultType;

  /** Null if this is good for one run. */
  private final @Nullable SiteCache cache;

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
      return finishCall(frame, access.run(arguments(frame, instruction.operandCount())));
    }
    @Nullable Object[] values = arguments(frame, cache.width());
    CaseList.Kept found = cache.find(values);
    Object answer =
        found != null ? CaseProfile.run(found, frame, values) : cache.miss(frame, values);
    return frame.callee != null ? frame : finishCall(frame, answer);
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
