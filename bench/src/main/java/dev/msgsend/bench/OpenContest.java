package dev.msgsend.bench;

import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;

/** A workload of plain calls, which Dynalink and Groovy can make too. */
public abstract class OpenContest extends Contest {
  private final String method;
  private @Nullable IntSupplier groovy;

  OpenContest(Shape[] shapes, String method, Function<Guest, IntSupplier> sends) {
    super(shapes, sends);
    this.method = method;
  }

  OpenContest(int kinds) {
    this(
        Shapes.receivers(kinds),
        "measure",
        guest -> guest.loop(Guest.MEASURE, guest.receivers(kinds)));
  }

  @Benchmark
  public int dynalink() throws Throwable {
    return Dynalink.Loops.measure(shapes);
  }

  @Benchmark
  public int groovy() {
    if (groovy == null) {
      groovy = Groovy.loop(method, shapes);
    }
    return groovy.getAsInt();
  }
}
