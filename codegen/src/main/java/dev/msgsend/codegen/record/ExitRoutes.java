package dev.msgsend.codegen.record;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Home;
import dev.msgsend.codegen.ir.Assembler;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.support.Resumption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes the ways out of regions for {@link Lowering}. A clean-up is written once: whatever passes
 * through it first notes a number in a register, and a switch at its end goes on accordingly.
 */
final class ExitRoutes {
  /**
   * Where a jump is going.
   *
   * @param value the register that keeps the value of an exit while the clean-up runs, which may
   *     start another exit from the same label and abandon it; or {@link Instruction#NONE}
   */
  private record Route(Region label, boolean restarts, int value) {}

  /** The ways into one clean-up. Numbers 0 and 1 stand for the normal end and an exception. */
  private final class Cleanup {
    final int number = out.register(int.class);
    final int thrown = out.register(Throwable.class);
    final List<Route> routes = new ArrayList<>();

    /** Notes where to go on to. */
    void depart(Region label, boolean restarts) {
      int index = 0;
      while (index < routes.size()
          && (routes.get(index).label != label || routes.get(index).restarts != restarts)) {
        index++;
      }
      if (index == routes.size()) {
        boolean hasValue = !restarts && hasResult(label);
        routes.add(new Route(
            label, restarts, hasValue ? out.register(label.result.type) : Instruction.NONE));
      }
      int value = routes.get(index).value;
      if (value != Instruction.NONE) {
        out.assign(value, Opcode.MOVE, lowering.register(label.result));
      }
      out.assign(number, Opcode.MOVE, out.constant(index + 2));
    }
  }

  private final Lowering lowering;
  private final Assembler out;
  private final Map<Region, Cleanup> cleanups = new HashMap<>();
  private final Set<Local> openHomes = new HashSet<>();

  ExitRoutes(Lowering lowering) {
    this.lowering = lowering;
    this.out = lowering.out;
  }

  /** Where an exception in the region goes. */
  static @Nullable Mark handlerOf(@Nullable Region region) {
    for (Region each = region; each != null; each = each.outer) {
      if (each.kind != Region.Kind.LABEL || each.hasHome()) {
        return each.handler;
      }
    }
    return null;
  }

  boolean isOpenHome(Local local) {
    return openHomes.contains(local);
  }

  void open(Region label) {
    if (label.hasHome()) {
      openHomes.add(label.home);
      out.handler = handlerOf(label.outer);
      out.assign(lowering.register(label.home), Opcode.OPEN_HOME);
      out.handler = label.handler;
    }
    out.place(label.start);
    // Code that never ends keeps passing the start of a loop or of a routine.
    if (label.repeats || label.isRoutine()) {
      lowering.poll();
    }
  }

  void close(Region region) {
    out.handler = handlerOf(region.outer);
    if (region.kind == Region.Kind.FINALLY) {
      enterCleanup(region);
      return;
    } else if (region.kind == Region.Kind.CLEANUP) {
      // What a clean-up throws would take the place of a stop, so the stop lands again.
      out.jump(region.end);
      out.place(region.handler);
      int thrown = out.compute(Throwable.class, Opcode.CATCH_ALL);
      lowering.poll();
      out.run(Opcode.THROW, thrown);
      out.place(region.end);
      return;
    }
    Local result = region.result;
    boolean hasResult = hasResult(region);
    if (region.hasHome()) {
      out.jump(region.end);
      out.place(region.handler);
      int value = out.compute(Object.class, Opcode.LAND, lowering.register(region.home));
      if (!region.exitedByClosure) {
        // No closure exits this label, so LAND always throws on. The code after the label may be
        // unreachable, and the dead THROW keeps this path from falling into it.
        out.run(Opcode.THROW, out.constant(Throwable.class, null));
      } else if (hasResult) {
        out.assign(lowering.register(result), Opcode.MOVE, value);
      }
    }
    out.place(region.end);
    endHome(region);
    if (region.isRoutine()) {
      lowering.poll();
      out.run(Opcode.RETURN, hasResult ? new int[] {lowering.register(result)} : new int[0]);
    }
  }

  private static boolean hasResult(Region label) {
    return label.isRoutine() ? label.result.type != void.class : label.result.uses > 0;
  }

  private void enterCleanup(Region attempt) {
    Cleanup cleanup = cleanup(attempt);
    out.assign(cleanup.number, Opcode.MOVE, out.constant(0));
    out.jump(attempt.start);
    out.place(attempt.handler);
    out.assign(cleanup.thrown, Opcode.CATCH_ALL);
    out.assign(cleanup.number, Opcode.MOVE, out.constant(1));
    out.place(attempt.start);
  }

  void cleaned(Region attempt) {
    Cleanup cleanup = cleanup(attempt);
    List<Mark> targets = new ArrayList<>(List.of(attempt.end));
    for (int i = 0; i <= cleanup.routes.size(); i++) {
      targets.add(new Mark());
    }
    // If the attempt cannot end normally, no code was recorded after it. Number 0 then never
    // occurs, and shares the target of number 1.
    targets.set(0, attempt.endsNormally ? attempt.end : targets.get(1));
    out.dispatch(cleanup.number, targets);
    out.place(targets.get(1));
    out.run(Opcode.THROW, cleanup.thrown);
    for (int i = 0; i < cleanup.routes.size(); i++) {
      out.place(targets.get(i + 2));
      Route route = cleanup.routes.get(i);
      if (route.value != Instruction.NONE) {
        out.assign(lowering.register(route.label.result), Opcode.MOVE, route.value);
      }
      jump(requireNonNull(attempt.outer), route.label, route.restarts);
    }
    out.place(attempt.end);
  }

  /**
   * Writes an exit from a label. If that is the routine's, {@code value} holds the answer, if any.
   */
  void exit(Region from, Region label, int[] value) {
    boolean direct = label.isRoutine();
    for (Region each = from; direct && each != null; each = each.outer) {
      direct = each.kind != Region.Kind.FINALLY && !each.hasHome();
    }
    if (direct) {
      lowering.poll();
      out.run(Opcode.RETURN, value);
      return;
    }
    if (value.length > 0) {
      out.assign(lowering.register(label.result), Opcode.MOVE, value);
    }
    jump(from, label, false);
  }

  void repeat(Region from, Region label) {
    jump(from, label, true);
  }

  /** Goes as far as the first clean-up on the way, ending the homes that it leaves. */
  private void jump(Region from, Region label, boolean restarts) {
    for (Region each = from; each != label; each = requireNonNull(each.outer)) {
      out.handler = handlerOf(each.outer);
      if (each.kind == Region.Kind.FINALLY) {
        cleanup(each).depart(label, restarts);
        out.jump(each.start);
        return;
      } else if (each.kind == Region.Kind.CLEANUP) {
        lowering.pollNow();
      }
      endHome(each);
    }
    out.jump(restarts ? label.start : label.end);
  }

  /**
   * Writes a yield. No closure can return into a suspended generator, so its homes end before the
   * yield and are reopened after it.
   */
  void suspend(Region region, int result, int[] value) {
    lowering.pollNow();
    for (Region each = region; each != null; each = each.outer) {
      endHome(each);
    }
    out.assign(result, Opcode.YIELD, value);
    for (Region each = region; each != null; each = each.outer) {
      if (each.hasHome()) {
        out.call(
            JavaCallee.quiet(Resumption.class, "reopen", void.class, Home.class),
            lowering.register(each.home));
      }
    }
  }

  private void endHome(Region region) {
    if (region.hasHome()) {
      out.run(Opcode.END_HOME, lowering.register(region.home));
    }
  }

  private Cleanup cleanup(Region attempt) {
    Cleanup cleanup = cleanups.get(attempt);
    if (cleanup == null) {
      cleanup = new Cleanup();
      cleanups.put(attempt, cleanup);
    }
    return cleanup;
  }
}
