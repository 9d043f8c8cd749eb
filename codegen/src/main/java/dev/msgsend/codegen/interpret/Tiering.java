package dev.msgsend.codegen.interpret;

import static java.util.Objects.requireNonNull;

import dev.msgsend.RuntimeOptions;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.support.Headroom;
import dev.msgsend.codegen.support.Position;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Moves one body and its loops between the interpreter and compiled code, and records each move for
 * a report. Counts are kept with no lock, since a lost one is harmless.
 *
 * <p>Its lock may be taken under the runtime's, so nothing is compiled while it is held.
 */
public final class Tiering {
  /** A round of a loop counts as one call, and as one more for each so many instructions in it. */
  private static final int ROUND = 32;

  /** A body with fewer instructions than this is short; see {@link #onCallFromInterpreter}. */
  private static final int SHORT = 12;

  /** For how many times the threshold the interpreter's calls of a short body are not counted. */
  private static final int PATIENCE = 8;

  /** An inner loop waits so many times as long, since the loop around it may be compiled first. */
  private static final int INNER_PATIENCE = 3;

  /** A compiled loop that ends within so many times the threshold was not worth compiling. */
  private static final int WORTHWHILE = 32;

  /** See {@link #isPutOff}. */
  private static final int NEW_BODIES = 32;

  private static final int MAX_PUT_OFF = 16;

  /** A report shows only so many, the latest. */
  private static final int MAX_LOSSES = 64;

  /** Why compiled code was given up, and where. */
  public record Loss(Position position, String cause) {}

  /** A site that calls the body, with the target that it has while that is interpreted. */
  private record Entrance(MutableCallSite site, MethodHandle interpreted) {}

  private final class Compilation implements Runnable {
    private final Region region;
    private final boolean speculates;

    Compilation(Region region, boolean speculates) {
      this.region = region;
      this.speculates = speculates;
    }

    @Override
    public void run() {
      try {
        Headroom.require();
        long began = System.nanoTime();
        Probation probation =
            speculates || budget == 0 ? null : new Probation(Tiering.this, region);
        Entry made = body.backend.compile(body, region.start, speculates, probation);
        install(region, made, System.nanoTime() - began);
      } catch (StackOverflowError tooDeep) {
        heat = 0; // It is interpreted for now, and tries again when it has warmed up again.
      } catch (RuntimeException e) {
        region.wait = Integer.MAX_VALUE;
        // If no JVM class can hold the body, it goes on in the interpreter, where it has worked.
        if (!body.profile().routine.header.origin().mistakes().isReport(e)) {
          throw e;
        }
      } finally {
        synchronized (Tiering.this) {
          region.isCompiling = false;
        }
      }
    }
  }

  private final AdaptiveBody body;
  private final Entry interpreted;
  private final int threshold;
  private final int budget;

  /** Calls and rounds since the last change of tier. */
  private int heat;

  private long shortCalls;
  private int timesPutOff;

  /** How many bodies had run when this one began to gather its heat. */
  private int startedBefore;

  /** How many times longer than usual a loop waits, because earlier ones were compiled in vain. */
  private int loopPatience = 1;

  /** Null until the body first runs. */
  private volatile @Nullable Region whole;

  // Guarded by this.
  private @Nullable Map<Integer, Region> loops;
  private List<Entrance> entrances = List.of();
  private List<Loss> losses = List.of();
  private List<Position> inlined = List.of();
  private int versions;
  private int size;
  private boolean general;

  Tiering(AdaptiveBody body) {
    RuntimeOptions options = body.backend.state().runtime.options();
    this.body = body;
    this.interpreted = body.entry;
    this.threshold = options.adaptiveCompilation() ? options.compileThreshold() : 0;
    this.budget = options.adaptiveCompilation() ? options.recompileBudget() : 0;
  }

  /** Counts a call. Gives the compiled code that should take it, or null to interpret. */
  @Nullable
  Entry onCall(Entry called) {
    Region region = whole();
    if (called == interpreted
        && body.entry == interpreted
        && isHot(heat++, region.wait)
        && !isPutOff()) {
      compile(region);
    }
    Entry now = body.entry;
    return now == interpreted || now == called ? null : now;
  }

  /**
   * As {@link #onCall}, for a call that the interpreter makes. A short body takes longer to get hot
   * in this way, since its caller is getting hot too, and will inline it.
   */
  @Nullable
  Entry onCallFromInterpreter() {
    boolean waits = body.entry == interpreted
        && whole().length < SHORT
        && shortCalls++ < (long) PATIENCE * threshold;
    return waits && body.entry == interpreted ? null : onCall(interpreted);
  }

  /**
   * Makes the body gather its heat again if many others first ran meanwhile. A program such as a
   * test suite spends its time on new code, and would never earn back the compiling of its helpers.
   */
  private boolean isPutOff() {
    int started = body.backend.state().bodiesStarted;
    if (started - startedBefore <= NEW_BODIES || timesPutOff >= MAX_PUT_OFF) {
      return false;
    }
    timesPutOff++;
    startedBefore = started;
    heat = 0;
    return true;
  }

  private Region whole() {
    Region known = whole;
    return known != null ? known : start();
  }

  private Region start() {
    Routine routine = body.profile().routine;
    synchronized (this) {
      if (whole == null) {
        startedBefore = ++body.backend.state().bodiesStarted;
        whole = new Region(Instruction.NONE, routine.size(), false, threshold);
      }
    }
    if (routine.last(Opcode.ASM) != null) {
      compileForGood();
    }
    return requireNonNull(whole);
  }

  /** The loop that starts at a position. */
  synchronized Region loopAt(int start) {
    if (loops == null) {
      body.backend.expectWork();
      loops = new HashMap<>(2);
      int[] ends = body.profile().loopEnds();
      for (int position = 0, outerEnd = -1; position < ends.length; position++) {
        if (ends[position] >= 0) {
          loops.put(
              position,
              new Region(position, ends[position] - position, position < outerEnd, threshold));
          outerEnd = Math.max(outerEnd, ends[position]);
        }
      }
    }
    return requireNonNull(loops.get(start));
  }

  /**
   * Counts a round of a loop, and runs the rest in compiled code if there is any. Gives the body's
   * answer, or the activation if there is more to interpret.
   */
  @Nullable
  Object round(Region loop, Activation frame) {
    int weight = 1 + Math.min(loop.length, Region.LONG) / ROUND;
    heat += weight;
    // Rounds of inner loops count for the loop around them, but not those of an earlier loop.
    frame.rounds = !loop.isInner && frame.outermostLoop != null && frame.outermostLoop != loop
        ? weight
        : frame.rounds + weight;
    frame.outermostLoop = loop.isInner ? null : loop;
    long wait = (long) loop.wait * loopPatience * (loop.isInner ? INNER_PATIENCE : 1);
    boolean isNew = loop.compiled == null && isHot(frame.rounds - 1, wait);
    if (isNew) {
      frame.rounds = 0;
      body.profile().noteLoopKinds(loop.start, frame.registers);
      compile(loop);
    }
    Entry compiled = loop.compiled;
    if (compiled == null) {
      return frame;
    }
    Object answer = compiled.runLoop(frame);
    // A whole run of a compiled loop brings the loop around it closer to being compiled.
    frame.rounds += threshold / 16;
    if (isNew && !loop.isInner && frame.position > loop.start + loop.length) {
      boolean wasInVain = compiled.roundsRun() * weight < (long) WORTHWHILE * threshold;
      loopPatience = wasInVain ? Math.min(loopPatience * 4, WORTHWHILE * 2) : 1;
    }
    return answer;
  }

  private boolean isHot(int runs, long wait) {
    return runs >= wait && wait < Integer.MAX_VALUE;
  }

  private void compile(Region region) {
    if (isWatched()) {
      return;
    }
    Compilation task;
    synchronized (this) {
      if (region.isCompiling || region.compiled != null) {
        return;
      }
      task = new Compilation(region, region.maySpeculate(budget));
      region.isCompiling = true;
    }
    if (region.length <= Region.LONG || threshold == 0) {
      task.run();
      return;
    }
    try {
      body.backend.state().runtime.options().compileExecutor().execute(task);
    } catch (RejectedExecutionException | StackOverflowError later) {
      synchronized (this) {
        heat = 0;
        region.isCompiling = false;
      }
    }
  }

  void compileForGood() {
    if (body.entry == interpreted) {
      Headroom.require();
      enter(body.backend.compile(body, Instruction.NONE, false, null));
    }
  }

  private synchronized void install(Region region, Entry entry, long compileNanos) {
    if (isWatched()) {
      return;
    }
    region.install(entry, compileNanos);
    if (region.start == Instruction.NONE) {
      enter(entry);
    }
  }

  private synchronized void enter(Entry entry) {
    VarHandle.releaseFence();
    body.entry = entry;
    for (Entrance entrance : entrances) {
      entrance.site.setTarget(
          entry == interpreted ? entrance.interpreted : entry.handle(entrance.site.type()));
    }
  }

  /** Notes that a version was made, with these bodies inlined; null stands for a general one. */
  public synchronized void made(@Nullable List<Position> bodies, int instructions) {
    size = instructions > 0 ? instructions : size;
    general = bodies == null;
    versions += general ? 0 : 1;
    inlined = bodies == null ? List.of() : bodies;
  }

  /** Goes back to the interpreter, unless the entry has been replaced already. */
  synchronized void discard(Entry entry, int loop, Position position, String cause) {
    Region region = loop == Instruction.NONE ? whole : requireNonNull(loops).get(loop);
    if (region != null && region.compiled == entry) {
      leave(region);
      region.lose();
      losses = with(
          losses.size() < MAX_LOSSES ? losses : losses.subList(1, MAX_LOSSES),
          new Loss(position, cause));
    }
  }

  /** Drops all compiled code for the sake of a tool, which counts against no budget. */
  synchronized void release() {
    Region known = whole;
    if (known != null && known.compiled != null) {
      leave(known);
      known.compiled = null;
    }
    for (Region loop : loops == null ? List.<Region>of() : loops.values()) {
      loop.compiled = null;
    }
  }

  boolean isWatched() {
    return body.backend.watcher() != null;
  }

  /** Whether the body has run. */
  public boolean hasStarted() {
    return whole != null;
  }

  /** Lets general code make way for new versions. */
  synchronized void pardon(Region region) {
    leave(region);
    region.pardon(budget);
    general = false;
  }

  private void leave(Region region) {
    if (region.start == Instruction.NONE) {
      heat = 0;
      enter(interpreted);
    }
  }

  /**
   * How many exits a version takes before it is dropped. Meanwhile the interpreter finishes each of
   * those calls, so the next version knows every site that the surprise reaches.
   */
  int exitsTolerated() {
    return threshold / 16;
  }

  /** {@code interpreted}, {@code specialized} or {@code general}. A compiled loop counts. */
  public synchronized String tier() {
    boolean compiled = body.entry != interpreted;
    for (Region loop : loops == null ? List.<Region>of() : loops.values()) {
      compiled |= loop.compiled != null;
    }
    return !compiled ? "interpreted" : general ? "general" : "specialized";
  }

  /** Whether it is compiled, or soon will be. */
  public boolean isWarm() {
    return body.entry != interpreted || heat >= threshold / 2 || versions() > 0;
  }

  /** Whether its latest code is general, which does not keep the profile up to date. */
  public synchronized boolean isGeneral() {
    return general;
  }

  private static <T> List<T> with(List<T> list, T element) {
    List<T> longer = new ArrayList<>(list);
    longer.add(element);
    return longer;
  }
  /** How many specialized versions there have been. */
  public synchronized int versions() {
    return versions;
  }
  /** How many instructions the latest specialized version of the whole body has, or zero. */
  public synchronized int size() {
    return size;
  }
  /** The bodies in the latest version. */
  public synchronized List<Position> inlined() {
    return inlined;
  }
  /** The end of each version. */
  public synchronized List<Loss> losses() {
    return losses;
  }
  /** A site that calls the body in whatever tier it is. The type has no class but Object. */
  public synchronized CallSite site(MethodType type) {
    for (Entrance entrance : entrances) {
      if (entrance.site.type() == type) {
        return entrance.site;
      }
    }
    MethodHandle slow = interpreted.handle(type);
    MutableCallSite site =
        new MutableCallSite(body.entry == interpreted ? slow : body.entry.handle(type));
    entrances = with(entrances, new Entrance(site, slow));
    return site;
  }
}
