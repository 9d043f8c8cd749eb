package dev.msgsend.codegen;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/**
 * The stretches of code that exception handlers cover. A jump out of a region runs a copy of its
 * clean-up, as javac's does, and the region has a gap there so that it cannot handle itself.
 */
final class Regions {
  static final class Region {
    private final @Nullable Runnable cleanup;

    /** Starts and ends, in turn. */
    private final List<Label> bounds = new ArrayList<>();

    private Region(@Nullable Runnable cleanup) {
      this.cleanup = cleanup;
    }
  }

  private final Code code;
  private final List<Region> open = new ArrayList<>();

  Regions(Code code) {
    this.code = code;
  }

  int depth() {
    return open.size();
  }

  void enter(@Nullable Runnable cleanup) {
    resume(new Region(cleanup));
  }

  Region leave() {
    Region region = open.remove(open.size() - 1);
    region.bounds.add(code.here());
    code.protection = open.size();
    return region;
  }

  private void resume(Region region) {
    region.bounds.add(code.here());
    open.add(region);
    code.protection = open.size();
  }

  /** Whether a jump to that depth must run a clean-up on its way. */
  boolean hasCleanup(int depth) {
    return open.subList(depth, open.size()).stream().anyMatch(region -> region.cleanup != null);
  }

  /** Runs the clean-ups of the regions deeper than {@code depth}, then writes the jump. */
  void jumpOut(int depth, Runnable jump) {
    List<Region> left = new ArrayList<>();
    while (open.size() > depth) {
      Region region = leave();
      left.add(0, region);
      if (region.cleanup != null) {
        region.cleanup.run();
      }
    }
    jump.run();
    left.forEach(this::resume);
  }

  /**
   * Starts a handler for a region that has been left, for the given type or for anything. If the
   * region has no code, what follows stays unreachable. Inner regions end first, and so come first
   * in the exception table, as they must.
   */
  void handle(Region region, @Nullable Class<?> type) {
    Label handler = null;
    for (int i = 0; i < region.bounds.size(); i += 2) {
      Label start = region.bounds.get(i);
      Label end = region.bounds.get(i + 1);
      if (start.getOffset() < end.getOffset()) {
        if (handler == null) {
          handler = code.handler();
        }
        code.writer.visitTryCatchBlock(
            start, end, handler, type == null ? null : Type.getInternalName(type));
      }
    }
  }
}
