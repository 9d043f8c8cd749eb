package dev.msgsend.codegen.interpret;

import dev.msgsend.cases.CaseList;
import dev.msgsend.internal.Conversions;
import org.jspecify.annotations.Nullable;

/** Runs the cases of a site. */
final class SiteOperation extends Operation {
  private final SiteCache cache;
  private final Class<?> resultType;

  SiteOperation(Activation frame, Profile profile, int position) {
    super(profile, position);
    cache = SiteCache.at(frame, profile);
    resultType = profile.routine.resultType(instruction);
  }

  @Override
  Object run(Activation frame) {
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
            : Conversions.convertResult(answer, resultType, cache.access.name()));
  }
}
