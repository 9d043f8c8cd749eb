package dev.msgsend.samples.som;

import dev.msgsend.DynRuntime;
import dev.msgsend.codegen.GuestFrame;
import dev.msgsend.samples.launch.GuestProgram;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of a program, and the report of how it ended. The first argument names its class. */
final class Program extends GuestProgram {
  static final int FAILURE = 1;

  private final Universe universe;
  private final List<String> arguments;

  Program(Universe universe, List<String> arguments) {
    super(universe.out, universe.err, FAILURE);
    this.universe = universe;
    this.arguments = arguments;
  }

  @Override
  protected DynRuntime runtime() {
    return universe.runtime;
  }

  @Override
  protected int run() {
    try {
      universe.run(arguments);
      return 0;
    } catch (SystemPrimitives.Exit exit) {
      return exit.status;
    } catch (SomError e) {
      if (!e.hasPosition) {
        return fail(String.valueOf(e.getMessage()), e);
      }
      out.flush();
      err.println(e.getMessage());
      return FAILURE;
    } catch (IllegalArgumentException
        | IllegalStateException
        | ClassCastException
        | ArithmeticException e) {
      // The library words its refusals in classes and selectors, so they serve as they are.
      return fail(String.valueOf(e.getMessage()), e);
    } catch (StackOverflowError e) {
      return fail("stack overflow: expected the recursion to end", e);
    } catch (OutOfMemoryError e) {
      return fail("out of memory", e);
    }
  }

  @Override
  protected String show(@Nullable Object value) {
    return SomError.describe(value);
  }

  @Override
  protected List<String> describe(String problem, List<GuestFrame> frames) {
    List<String> lines = new ArrayList<>();
    for (String position : SomError.positions(frames).distinct().toList()) {
      lines.add(lines.isEmpty() ? position + ": " + problem : "  from " + position);
    }
    return lines.isEmpty() ? List.of(problem) : lines;
  }
}
