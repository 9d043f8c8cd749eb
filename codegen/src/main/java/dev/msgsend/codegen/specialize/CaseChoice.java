package dev.msgsend.codegen.specialize;

import dev.msgsend.cases.Action;
import dev.msgsend.cases.Case;
import dev.msgsend.cases.CaseBuilder;
import dev.msgsend.cases.CaseList.Kept;
import dev.msgsend.cases.Step;
import dev.msgsend.cases.Test;
import dev.msgsend.codegen.interpret.AdaptiveBody;
import dev.msgsend.codegen.interpret.BodyClosure;
import dev.msgsend.codegen.interpret.Profile;
import dev.msgsend.codegen.interpret.SiteCache;
import dev.msgsend.spi.BuiltIn;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cases that specialized code has for one site, the most frequent first.
 *
 * @param rest what becomes of operands that pass none of them
 */
record CaseChoice(List<Kept> cases, Rest rest) {
  enum Rest {
    EXIT,
    INLINE_CACHE
  }

  /**
   * At a site that has met more than it keeps cases for, a case that calls something must have this
   * share of the runs to be worth a test.
   */
  private static final double WORTHWHILE = 0.3;

  /**
   * The first instances of a class pass through layouts that later ones skip. So until a guess has
   * failed here, a layout with less than this share of the runs is left out.
   */
  private static final double RARE = 1.0 / 32;

  static CaseChoice of(Walk walk, StepWriter steps, SiteCache cache, List<Known> operands) {
    List<Kept> possible = new ArrayList<>();
    List<Kept> recognized = new ArrayList<>();
    for (Kept each : cache.kept()) {
      if (each.of.isValid() && steps.outcome(each.of, operands, true) != Truth.NO) {
        boolean isRecognized = steps.outcome(each.of, operands, false) == Truth.YES;
        insertByCount(isRecognized ? recognized : possible, each);
      }
    }
    if (recognized.isEmpty()) {
      // In an inlined body, the site may never have met what the caller is known to pass.
      Case made = new CaseBuilder(
              cache.access, CaseBuilder.Reader.COMPILER, samples(walk, operands))
          .build();
      if (made != null
          && made.isLasting
          && made.isValid()
          && steps.outcome(made, operands, false) == Truth.YES) {
        recognized.add(cache.keep(made));
      }
    }
    return recognized.isEmpty()
        ? byProfile(walk, cache, possible)
        : new CaseChoice(recognized, walk.mayGuess() ? Rest.EXIT : Rest.INLINE_CACHE);
  }

  private static CaseChoice byProfile(Walk walk, SiteCache cache, List<Kept> possible) {
    Profile profile = walk.frame.profile;
    double runs = cache.isFull() ? profile.counts[walk.position] : total(possible);
    List<Kept> cases = new ArrayList<>();
    int closures = 0;
    for (Kept each : possible) {
      boolean calls = each.of.action instanceof Action.Run || each.of.action instanceof Action.New;
      boolean mayPass = profile.failures[walk.position] == 0 && has(each.of, Test.Layout.class);
      double least = cache.isFull() && calls ? WORTHWHILE : mayPass ? RARE : 0;
      if (each.count >= least * runs) {
        cases.add(each);
        closures += isForOneBody(each.of) ? 1 : 0;
      }
    }
    // A method such as do: meets a new closure with each caller. So once a site has met two, a
    // third goes to an inline cache, where an exit would have the method compiled again.
    boolean isComplete = walk.mayGuess() && !cache.isOpenEnded() && closures < 2;
    return new CaseChoice(cases, isComplete ? Rest.EXIT : Rest.INLINE_CACHE);
  }

  /** Whether the case is for the closures of one body. */
  static boolean isForOneBody(Case of) {
    for (Step step : of.steps()) {
      if (step instanceof Test.Code test && test.code() instanceof AdaptiveBody) {
        return true;
      }
    }
    return false;
  }

  static boolean has(Case of, Class<? extends Step> kind) {
    for (Step step : of.steps()) {
      if (kind.isInstance(step)) {
        return true;
      }
    }
    return false;
  }

  static double total(List<Kept> cases) {
    double total = 0;
    for (Kept each : cases) {
      total += each.count;
    }
    return total;
  }

  private static void insertByCount(List<Kept> cases, Kept added) {
    int index = 0;
    while (index < cases.size() && cases.get(index).count >= added.count) {
      index++;
    }
    cases.add(index, added);
  }

  private static @Nullable Object[] samples(Walk walk, List<Known> values) {
    @Nullable Object[] samples = new Object[values.size()];
    for (int i = 0; i < samples.length; i++) {
      samples[i] = sample(walk, values.get(i), true);
    }
    return samples;
  }

  /** A value like any that this one can be, as far as a case's tests go. */
  private static @Nullable Object sample(Walk walk, Known value, boolean withElements) {
    Known simplest = walk.simplest(value);
    Facts facts = walk.facts(value);
    if (simplest.isConstant()) {
      return simplest.value;
    } else if (facts.code() instanceof AdaptiveBody body && body.knownClosureClass() != null) {
      return BodyClosure.of(body, new Object[0]);
    } else if (facts.code() instanceof BuiltIn.Binds binder) {
      return binder.bind(new CaseBuilder.Unknown(null));
    } else if (simplest.form == Known.Form.ARRAY
        && simplest.type == Object[].class
        && withElements) {
      @Nullable Object[] elements = new Object[simplest.captures.size()];
      for (int i = 0; i < elements.length; i++) {
        elements[i] = sample(walk, walk.state().content(simplest.captures.get(i)), false);
      }
      return elements;
    } else if (facts.exact() == Long.class || facts.exact() == Double.class) {
      return facts.exact() == Long.class ? (Object) 0L : (Object) 0.0;
    }
    return new CaseBuilder.Unknown(facts.isa() == null ? null : facts.isa().of());
  }
}
