package dev.msgsend.codegen.pass;

import dev.msgsend.codegen.ir.Assembler;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.Opcode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the handlers that show an exception to {@code Traces} when it first reaches compiled code.
 * There is one for each line, so the JVM's stack then still tells where it was thrown.
 */
public final class Tracers {
  private record Tracer(Mark start, int line, @Nullable Mark handler) {}

  private final Assembler out;
  private final List<Tracer> unwritten = new ArrayList<>();

  /** For the routine that is being assembled. */
  public Tracers(Assembler out) {
    this.out = out;
  }

  /** Puts a tracer in front of the assembler's handler. */
  public void cover() {
    for (int i = unwritten.size() - 1; i >= 0; i--) {
      Tracer known = unwritten.get(i);
      if (known.line == out.line && known.handler == out.handler) {
        out.handler = known.start;
        return;
      }
    }
    Tracer made = new Tracer(new Mark(), out.line, out.handler);
    unwritten.add(made);
    out.handler = made.start;
  }

  int unwritten() {
    return unwritten.size();
  }

  /** Writes the tracers so far. The code before them must not fall through. */
  public void write() {
    for (Tracer each : unwritten) {
      out.place(each.start);
      out.line = each.line;
      out.handler = each.handler;
      out.run(Opcode.TRACE);
    }
    out.handler = null;
    unwritten.clear();
  }
}
