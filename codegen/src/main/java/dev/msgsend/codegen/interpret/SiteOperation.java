package dev.msgsend.codegen.interpret;

import dev.msgsend.cases.Access;
import dev.msgsend.cases.CaseList;
import dev.msgsend.internal.Conversions;
import org.jspecify.annotations.Nullable;

/** Runs a site. As the site warms up, one kind of these takes the place of another. */
abstract class SiteOperation extends Operation {
  private final Class<?> resultType;
  private final String name;

  SiteOperation(Profile profile, int position, Access access) {
    super(profile, position);
    resultType = profile.routine.resultType(instruction);
    name = access.name();
  }

  /** The operation for the site that an activation is at, which goes into {@code all}. */
  static SiteOperation at(Activation frame, Profile profile, @Nullable Operation[] all) {
    SiteCache cache = profile.cache(frame.position);
    return cache != null
        ? new Cached(profile, frame.position, cache, all)
        : new Cold(profile, frame.position, SiteCache.accessAt(frame, profile));
  }

  @Override
  final Activation finishCall(Activation frame, @Nullable Object answer) {
    boolean fits =
        resultType == Object.class || (resultType == boolean.class && answer instanceof Boolean);
    return super.finishCall(
        frame, fits ? answer : Conversions.convertResult(answer, resultType, name));
  }

  /** Ends a run of a case, unless that has left the interpreter a callee to run first. */
  final Activation finishCase(Activation frame, @Nullable Object answer) {
    return frame.callee != null ? frame : finishCall(frame, answer);
  }

  /** Good for one run of a site with no cache. */
  private static final class Cold extends SiteOperation {
    private final Access access;

    Cold(Profile profile, int position, Access access) {
      super(profile, position, access);
      this.access = access;
    }

    @Override
    boolean isKept() {
      return false;
    }

    @Override
    Object run(Activation frame) {
      @Nullable Object[] values = arguments(frame, count);
      return SiteCache.isWorthMaking(frame, profile)
          ? finishCase(frame, SiteCache.open(frame, profile, access).miss(frame, values))
          : finishCall(frame, access.run(values));
    }
  }

  /** Runs the cases of a site. */
  static final class Cached extends SiteOperation {
    private static final int RUNS_BEFORE_SHORTCUT = 40;

    final SiteCache cache;

    /** The array that this is in, unless a tool has wrapped it. */
    final @Nullable Operation[] all;

    Cached(Profile profile, int position, SiteCache cache, @Nullable Operation[] all) {
      super(profile, position, cache.access);
      this.cache = cache;
      this.all = all;
    }

    @Override
    Object run(Activation frame) {
      @Nullable Object[] values = arguments(frame, cache.width());
      CaseList.Kept found = cache.find(values);
      if (found == null) {
        return finishCase(frame, cache.miss(frame, values));
      } else if (found.count == RUNS_BEFORE_SHORTCUT) {
        Shortcut.offer(this, found, values);
      }
      return finishCase(frame, CaseProfile.run(found, frame, values));
    }
  }
}
