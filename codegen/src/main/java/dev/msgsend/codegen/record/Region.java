package dev.msgsend.codegen.record;

import dev.msgsend.Home;
import dev.msgsend.codegen.ir.Assembler.Mark;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of steps that a jump or an exception has to take account of when it leaves: a loop or a
 * block, or the code that a handler or a clean-up covers. Regions nest.
 */
public final class Region {
  enum Kind {
    /** A block or a loop, which exits name. Every routine's body is one. */
    LABEL,
    /** The attempt of a handler. */
    CATCH,
    /** The attempt of a clean-up. */
    FINALLY,
    /** The code of a clean-up that is inside no other, if the guest can be stopped. */
    CLEANUP
  }

  final Kind kind;
  final Scope scope;
  final @Nullable Region outer;
  final Mark start = new Mark();
  final Mark end = new Mark();
  final Mark handler = new Mark();

  /** What a label yields, and the values that it may be. */
  final Local result;

  final List<Local> results = new ArrayList<>(2);

  /** The token by which closures exit a label. It exists at run time only if it is used. */
  final Local home;

  /**
   * Which variables are assigned at the exits that have reached this region, by the label that they
   * go to. A label has its own exits, and a clean-up those that still have to run it.
   */
  final Map<Region, Assignments> exits = new LinkedHashMap<>(2);

  boolean exitedByClosure;
  boolean repeats;

  /** Whether the attempt of a clean-up can run to its end. */
  boolean endsNormally;

  private final boolean inCleanup;

  int startTime;
  int endTime;

  Region(Kind kind, Scope scope, @Nullable Region outer, Local result) {
    this.kind = kind;
    this.scope = scope;
    this.outer = outer;
    this.result = result;
    this.inCleanup = kind == Kind.CLEANUP || (outer != null && outer.inCleanup);
    this.home = new Local(Home.class, scope, null);
  }

  /** Whether it is inside a clean-up that a stop must let run. */
  boolean isInCleanup() {
    return inCleanup;
  }

  boolean hasHome() {
    return home.uses > 0;
  }

  boolean isRoutine() {
    return outer == null;
  }

  /** The outermost loop around this region that began after {@code time}, or null. */
  @Nullable
  Region loopSince(int time) {
    Region loop = null;
    for (Region each = this; each != null && each.startTime > time; each = each.outer) {
      loop = each.repeats ? each : loop;
    }
    return loop;
  }
}
