package dev.msgsend.codegen.specialize;

import dev.msgsend.cases.Action;
import dev.msgsend.cases.Case;
import dev.msgsend.cases.CaseList.Kept;
import dev.msgsend.cases.Read;
import dev.msgsend.cases.Step;
import dev.msgsend.cases.Test;
import dev.msgsend.codegen.interpret.Cause;
import dev.msgsend.codegen.interpret.SiteCache;
import dev.msgsend.codegen.ir.Site;
import java.util.ArrayList;
import java.util.List;

/** Specializes a site: the steps of each case that it has met, and then that case's action. */
final class CaseWriter {
  private final Walk walk;
  private final StepWriter steps;

  CaseWriter(Walk walk) {
    this.walk = walk;
    this.steps = new StepWriter(walk);
  }

  Known site(Site site) {
    SiteCache cache = walk.frame.profile.cache(walk.position);
    if (cache == null) {
      return inlineCache(site);
    }
    List<Known> operands = walk.operands();
    CaseChoice choice = CaseChoice.of(walk, steps, cache, operands);
    for (Kept each : choice.cases()) {
      walk.relyOn(each.of.assumption);
    }
    Junction general = new Junction();
    Junction rest = choice.rest() == CaseChoice.Rest.EXIT ? null : general;
    ActionWriter actions = new ActionWriter(walk, cache, general);
    List<List<Kept>> groups = grouped(choice.cases());
    if (groups.isEmpty()) {
      walk.guards.fail(rest, Cause.OTHER_RECEIVER);
    }
    int left = choice.cases().size();
    for (List<Kept> group : groups) {
      Junction passed = new Junction();
      Junction next = null;
      List<Known> values = operands;
      for (Kept each : group) {
        if (next != null) {
          next.enter(walk, null);
        }
        next = --left > 0 ? new Junction() : null;
        values = steps.write(each.of, operands, next != null ? next : rest);
        if (walk.isReachable()) {
          walk.goTo(passed);
        }
      }
      passed.enter(walk, null);
      if (walk.isReachable()) {
        if (walk.remarks != null) {
          walk.remarks.follow(walk, shareOfRuns(group, choice.cases()));
        }
        actions.write(group.get(0), values, share(group, choice.cases()));
      }
      if (next != null) {
        next.enter(walk, null);
      }
    }
    general.enter(walk, null);
    if (walk.isReachable()) {
      if (walk.remarks != null) {
        walk.remarks.leftToCache(walk, cache, choice.cases());
      }
      actions.give(inlineCache(site));
    }
    if (walk.remarks != null) {
      walk.remarks.follow(walk, 1);
    }
    return actions.result();
  }

  /** The share that inlining goes by. One closure among several is not worth inlining. */
  private static double share(List<Kept> group, List<Kept> all) {
    boolean isOneOfSeveral = group.size() < all.size() && CaseChoice.isForOneBody(group.get(0).of);
    return isOneOfSeveral ? 0 : shareOfRuns(group, all);
  }

  private static double shareOfRuns(List<Kept> group, List<Kept> all) {
    return group.size() == all.size()
        ? 1
        : CaseChoice.total(group) / Math.max(1, CaseChoice.total(all));
  }

  private static List<List<Kept>> grouped(List<Kept> cases) {
    List<List<Kept>> groups = new ArrayList<>();
    for (Kept each : cases) {
      int index = 0;
      while (index < groups.size() && !sharesCode(groups.get(index).get(0).of, each.of)) {
        index++;
      }
      if (index == groups.size()) {
        groups.add(new ArrayList<>());
      }
      groups.get(index).add(each);
    }
    return groups;
  }

  /** Whether two cases can share one copy of their action. */
  private static boolean sharesCode(Case one, Case other) {
    return one.action instanceof Action.Run first
        && other.action instanceof Action.Run second
        && first.answer() == second.answer()
        && first.answer().variants().isEmpty()
        && !showsMuch(one, first)
        && !showsMuch(other, second);
  }

  /**
   * Whether the action gains from what its own steps show, such as a closure's code or a class
   * object.
   */
  private static boolean showsMuch(Case of, Action.Run run) {
    for (Step step : of.steps()) {
      if (step instanceof Read
          || step instanceof Test.Code
          || (step instanceof Test.Same && step.operand() == run.operands()[0])) {
        return true;
      }
    }
    return false;
  }

  /** Leaves the site to an inline cache, as in general code. */
  private Known inlineCache(Site site) {
    int[] operands = new int[walk.instruction().operandCount()];
    for (int i = 0; i < operands.length; i++) {
      Class<?> bare = walk.bareType(walk.operand(i));
      boolean storesNumber = site.kind() == Site.Kind.SET_FIELD
          && i == 1
          && (bare == long.class || bare == double.class);
      operands[i] = walk.use(walk.operand(i), storesNumber ? bare : walk.operandType(i));
    }
    return walk.callUnknown(walk.resultType(), site, operands);
  }
}
