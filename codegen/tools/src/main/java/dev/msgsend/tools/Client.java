package dev.msgsend.tools;

import java.io.BufferedWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.function.Consumer;
import org.eclipse.lsp4j.debug.OutputEventArguments;
import org.eclipse.lsp4j.debug.OutputEventArgumentsCategory;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.jspecify.annotations.Nullable;

/**
 * The editor at the other end: how it counts, and the way to send it events and the guest's output.
 */
final class Client {
  final PrintWriter out = writer(OutputEventArgumentsCategory.STDOUT);
  final PrintWriter err = writer(OutputEventArgumentsCategory.STDERR);

  // What it calls the first of each, and whether it names files by URI.
  volatile int firstLine = 1;
  volatile int firstColumn = 1;
  volatile boolean usesUris;

  /** Null once it has gone. */
  volatile @Nullable IDebugProtocolClient remote;

  void send(Consumer<IDebugProtocolClient> event) {
    IDebugProtocolClient present = remote;
    if (present != null) {
      event.accept(present);
    }
  }

  void flush() {
    out.flush();
    err.flush();
  }

  int toClient(int line) {
    return line - 1 + firstLine;
  }

  int fromClient(int line) {
    return line + 1 - firstLine;
  }

  private PrintWriter writer(String category) {
    Writer events = new Writer() {
      @Override
      public void write(char[] text, int start, int length) {
        OutputEventArguments event = new OutputEventArguments();
        event.setCategory(category);
        event.setOutput(new String(text, start, length));
        send(to -> to.output(event));
      }

      @Override
      public void flush() {}

      @Override
      public void close() {}
    };
    return new PrintWriter(new BufferedWriter(events), true);
  }
}
