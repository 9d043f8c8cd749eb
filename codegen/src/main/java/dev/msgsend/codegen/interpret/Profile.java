package dev.msgsend.codegen.interpret;

import dev.msgsend.codegen.ir.Casts;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.load.CompilerState;
import dev.msgsend.codegen.pass.DeadRegisters;
import dev.msgsend.codegen.pass.Liveness;
import dev.msgsend.codegen.support.Stops;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a routine has met in the interpreter, by position. Threads update it with no lock: it only
 * guides guesses, which are all checked.
 */
public final class Profile {
  /** The routine. */
  public final Routine routine;

  /** How often each instruction has run. */
  public final int[] counts;

  /**
   * The {@link Kinds} that each has given, or for a store in a cell those that it has overwritten.
   */
  public final byte[] kinds;

  /** The kinds of the parameters and the captures. */
  public final byte[] inputKinds;

  /** The kinds that it has returned. */
  public int answerKinds;

  /** How many generations of compiled code have guessed wrong at each. */
  public final byte[] failures;

  /** For a site or an ivar its cache, and for a new closure its code. */
  final @Nullable Object[] caches;

  /** Those that have run. */
  volatile @Nullable Operation[] operations;

  /** The registers as they are before the first instruction. */
  public final @Nullable Object[] blank;

  /** Null unless the runtime can stop its guests. */
  final @Nullable Stops stops;

  /**
   * Whether a guest could tell that a primitive, which the interpreter holds in a box, is given the
   * same box each time that it becomes an object.
   */
  final boolean boxesAnew;

  /** Guarded by this. */
  private @Nullable Map<Integer, byte[]> loopKinds;

  // Racy caches.
  private volatile int @Nullable [][] dead;
  private volatile int @Nullable [] loopEnds;
  private volatile @Nullable Liveness liveness;

  Profile(Routine routine, CompilerState state) {
    this.routine = routine;
    stops = state.stops;
    boolean anyHasIdentity = false;
    for (int operand = -routine.constants(); operand < routine.registers(); operand++) {
      Class<?> type = routine.type(operand);
      anyHasIdentity |= type != Object.class && type.isPrimitive() && !state.mayStayBare(type);
    }
    boxesAnew = anyHasIdentity;
    counts = new int[routine.size()];
    kinds = new byte[routine.size()];
    inputKinds = new byte[routine.header.inputs()];
    failures = new byte[routine.size()];
    caches = new Object[routine.size()];
    operations = new Operation[routine.size()];
    blank = new Object[routine.registers()];
    for (int register = 0; register < blank.length; register++) {
      Class<?> type = routine.type(register);
      blank[register] = type == boolean.class
          ? (Object) false
          : type.isPrimitive() ? Casts.convert(0, int.class, type) : null;
    }
  }

  void count(int position) {
    counts[position] += counts[position] < Integer.MAX_VALUE ? 1 : 0;
  }

  /** Whether an instruction has run, and if it is a site, with a cache. */
  public boolean hasMet(int position) {
    return counts[position] > 0
        && (routine.at(position).code != Opcode.SITE || caches[position] != null);
  }

  /** Notes the kinds in the registers with which a loop is about to be compiled. */
  void noteLoopKinds(int loop, @Nullable Object[] registers) {
    int[] live = liveness().before(loop);
    byte[] met = loopKinds(loop);
    for (int i = 0; i < live.length; i++) {
      met[i] |= Kinds.of(registers[live[i]]);
    }
  }

  /**
   * The kinds noted for each register that is live at a loop's start, in their order. Each loop has
   * its own, since a register that holds a number here is empty at the loops where it is dead.
   */
  public synchronized byte[] loopKinds(int loop) {
    loopKinds = loopKinds != null ? loopKinds : new HashMap<>(2);
    byte[] met = loopKinds.get(loop);
    if (met == null) {
      met = new byte[liveness().before(loop).length];
      loopKinds.put(loop, met);
    }
    return met;
  }

  /** The cache of a site, if it has one. */
  public @Nullable SiteCache cache(int position) {
    return (SiteCache) caches[position];
  }

  /** Its {@link DeadRegisters}, which are found when it is first interpreted. */
  int[][] dead() {
    int[][] known = dead;
    if (known == null) {
      known = DeadRegisters.of(routine, liveness());
      dead = known;
    }
    return known;
  }

  public Liveness liveness() {
    Liveness known = liveness;
    if (known == null) {
      known = new Liveness(routine);
      liveness = known;
    }
    return known;
  }

  /** For the start of a loop the position of its last jump back, and otherwise -1. */
  public int[] loopEnds() {
    int[] ends = loopEnds;
    if (ends == null) {
      ends = new int[routine.size()];
      Arrays.fill(ends, -1);
      for (int position = 0; position < ends.length; position++) {
        Instruction each = routine.at(position);
        for (int i = 0; i < each.targetCount(); i++) {
          if (each.target(i) <= position) {
            ends[each.target(i)] = position;
          }
        }
      }
      loopEnds = ends;
    }
    return ends;
  }
}
