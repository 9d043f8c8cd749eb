package dev.msgsend.codegen.interpret;

import dev.msgsend.RuntimeOptions;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.support.Headroom;
import dev.msgsend.codegen.support.Position;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves one body between the interpreter and compiled code, and records each move for a report.
 *
 * <p>Its lock may be taken under the runtime's, so nothing is compiled while it is held.
 */
public final class Tiering {

  /**
   * A round of a loop counts as one call, and as one more for each {@code ROUND} instructions in
   * it.
   */
  private static final int ROUND = 32;

  /** A body with fewer instructions than this is short; see {@link #onCallFromInterpreter}. */
  private static final int SHORT = 12;

  /** For how many times the threshold the interpreter's calls of a short body are not counted. */
  private static final int PATIENCE = 8;

  /** Why compiled code was given up, and where. */
  public record Loss(Position position, String cause) {}

  /** A site that calls the body, with the target that it has while that is interpreted. */
  private record Entrance(MutableCallSite site, MethodHandle interpreted) {}

  private final AdaptiveBody body;
  private final Entry interpreted;
  private final int threshold;
  private final int budget;

  /** Calls and rounds since the last change of tier. A lost count is harmless. */
  private int heat;

  private long shortCalls;

  private volatile boolean started;
  private volatile @Nullable Entry @Nullable [] loops;

  // Guarded by this.
  private List<Entrance> entrances = List.of();
  private List<Loss> losses = List.of();
  private List<Position> inlined = List.of();
  private int versions;
  private int size;
  private boolean compiling;
  private boolean tooLarge;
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
    if (!started) {
      start();
    }
    if (called == interpreted && body.entry == interpreted && isHot(heat++)) {
      compile(Instruction.NONE);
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
    if (body.entry == interpreted
        && started
        && body.profile().routine.size() < SHORT
        && shortCalls++ < (long) PATIENCE * threshold) {
      return null;
    }
    return onCall(interpreted);
  }

  private void start() {
    if (body.profile().routine.last(Opcode.ASM) != null) {
      compileForGood();
    }
    body.backend.started(body);
    started = true;
  }

  /**
   * Counts a round of a loop with so many instructions. Gives the compiled code that should go on
   * with it, or null.
   */
  @Nullable
  Entry onRound(Activation frame, int loop, int length) {
    int weight = 1 + length / ROUND;
    heat += weight;
    frame.rounds += weight;
    if (loop(loop) == null && isHot(frame.rounds - 1)) {
      frame.rounds = 0;
      for (int register = 0; register < frame.registers.length; register++) {
        body.profile().loopKinds[register] |= Kinds.of(frame.registers[register]);
      }
      compile(loop);
    }
    return loop(loop);
  }

  /**
   * Counts a whole run of a compiled loop, which brings the loop around it closer to being
   * compiled.
   */
  void onLoopEnd(Activation frame) {
    frame.rounds += threshold / 16;
  }

  private boolean isHot(int runs) {
    return runs >= threshold && threshold != Integer.MAX_VALUE;
  }

  private @Nullable Entry loop(int position) {
    @Nullable Entry[] known = loops;
    return known == null ? null : known[position];
  }

  private void compile(int loop) {
    boolean speculate;
    synchronized (this) {
      if (compiling || tooLarge) {
        return;
      }
      compiling = true;
      speculate = versions < budget;
    }
    try {
      Headroom.require();
      install(loop, body.backend.compile(body, loop, speculate));
    } catch (StackOverflowError tooDeep) {
      // It is interpreted for now, and tries again when it has warmed up again.
      heat = 0;
    } catch (RuntimeException e) {
      if (!body.profile().routine.header.origin().mistakes().isReport(e)) {
        throw e;
      }
      // No JVM class can hold the body. It has worked so far, and goes on in the interpreter.
      synchronized (this) {
        tooLarge = true;
      }
    } finally {
      synchronized (this) {
        compiling = false;
      }
    }
  }

  void compileForGood() {
    if (body.entry == interpreted) {
      Headroom.require();
      install(Instruction.NONE, body.backend.compile(body, Instruction.NONE, false));
    }
  }

  private synchronized void install(int loop, Entry entry) {
    if (loop != Instruction.NONE) {
      @Nullable
      Entry[] known = loops == null ? new Entry[body.profile().routine.size()] : loops.clone();
      known[loop] = entry;
      loops = known;
      return;
    }
    VarHandle.releaseFence();
    body.entry = entry;
    for (Entrance entrance : entrances) {
      entrance.site.setTarget(entry.handle(entrance.site.type()));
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
  public synchronized void discard(Entry entry, Position position, String cause) {
    boolean found = body.entry == entry;
    if (found) {
      body.entry = interpreted;
      // The profile is mostly filled already, so it takes only a quarter as long to get hot again.
      heat = threshold - threshold / 4;
      for (Entrance entrance : entrances) {
        entrance.site.setTarget(entrance.interpreted);
      }
    }
    @Nullable Entry[] known = loops;
    for (int i = 0; known != null && i < known.length; i++) {
      if (known[i] == entry) {
        known[i] = null;
        found = true;
      }
    }
    if (found) {
      losses = with(losses, new Loss(position, cause));
    }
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

  private static <T> List<T> with(List<T> list, T element) {
    List<T> longer = new ArrayList<>(list);
    longer.add(element);
    return longer;
  }

  /** {@code interpreted}, {@code specialized} or {@code general}. A compiled loop counts. */
  public synchronized String tier() {
    boolean compiled = body.entry != interpreted;
    @Nullable Entry[] known = loops;
    for (int i = 0; known != null && i < known.length; i++) {
      compiled |= known[i] != null;
    }
    return !compiled ? "interpreted" : general ? "general" : "specialized";
  }

  /** Whether it is compiled, or soon will be. */
  public boolean isWarm() {
    return body.entry != interpreted || heat >= threshold / 2;
  }

  /**
   * Whether its latest code is general. That never goes back to the interpreter, so the profile is
   * no longer kept up to date.
   */
  public synchronized boolean isGeneral() {
    return general;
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
}
