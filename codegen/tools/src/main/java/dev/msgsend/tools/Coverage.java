package dev.msgsend.tools;

import dev.msgsend.DynRuntime;
import dev.msgsend.codegen.GuestCode;
import dev.msgsend.codegen.GuestListener;
import dev.msgsend.codegen.LiveFrame;
import dev.msgsend.codegen.ToolHook;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;

/**
 * Counts how often each line of guest code is {@linkplain GuestListener#onLine reached}, on all
 * threads. Start it before the code is compiled, and the counts are exact whatever the options.
 */
public final class Coverage implements AutoCloseable {
  private final Counter counter;
  private final ToolHook hook;

  private static final class Counter implements GuestListener {
    private final Predicate<String> wanted;
    private final Map<String, Optional<Map<Integer, LongAdder>>> files = new ConcurrentHashMap<>();

    /** The lazy bodies, whose lines are not known until they are built. */
    private final Queue<GuestCode> unlisted = new ConcurrentLinkedQueue<>();

    Counter(Predicate<String> wanted) {
      this.wanted = wanted;
    }

    private Optional<Map<Integer, LongAdder>> linesOf(String file) {
      return files.computeIfAbsent(
          file,
          name -> wanted.test(name) ? Optional.of(new ConcurrentHashMap<>()) : Optional.empty());
    }

    private static LongAdder countOf(Map<Integer, LongAdder> lines, int line) {
      return lines.computeIfAbsent(line, unused -> new LongAdder());
    }

    @Override
    public void onDeclare(GuestCode code) {
      if (code.isBuilt()) {
        list(code);
      } else {
        unlisted.add(code);
      }
    }

    @Override
    public void onLine(LiveFrame frame) {
      frame
          .file()
          .flatMap(this::linesOf)
          .ifPresent(lines -> countOf(lines, frame.line()).increment());
    }

    private void list(GuestCode code) {
      code.file()
          .flatMap(this::linesOf)
          .ifPresent(lines -> code.lines().forEach(line -> countOf(lines, line)));
    }

    /** Building one body may declare others, which are heard of only while the hook is attached. */
    void listLazyBodies() {
      for (GuestCode next = unlisted.poll(); next != null; next = unlisted.poll()) {
        list(next);
      }
    }
  }

  private Coverage(DynRuntime runtime, Predicate<String> files) {
    counter = new Counter(files);
    hook = ToolHook.attach(runtime, counter);
  }

  /** Starts to count the lines of the source files whose names pass the test. */
  public static Coverage start(DynRuntime runtime, Predicate<String> files) {
    return new Coverage(runtime, files);
  }

  /**
   * Returns the counts so far, by file and line, with zeros for lines that have not run. To find
   * those, it builds the lazy bodies that have not been called, on this thread.
   */
  public SortedMap<String, SortedMap<Integer, Long>> counts() {
    counter.listLazyBodies();
    SortedMap<String, SortedMap<Integer, Long>> all = new TreeMap<>();
    counter.files.forEach((file, lines) -> lines
        .orElse(Map.of())
        .forEach((line, count) ->
            all.computeIfAbsent(file, name -> new TreeMap<>()).put(line, count.sum())));
    return all;
  }

  /** Writes the {@link #counts} as an LCOV tracefile. */
  public void writeLcov(Appendable out) throws IOException {
    for (Map.Entry<String, SortedMap<Integer, Long>> file : counts().entrySet()) {
      out.append("TN:\nSF:" + Names.escape(file.getKey(), "") + "\n");
      int hit = 0;
      for (Map.Entry<Integer, Long> line : file.getValue().entrySet()) {
        out.append("DA:" + line.getKey() + "," + line.getValue() + "\n");
        hit += line.getValue() > 0 ? 1 : 0;
      }
      out.append("LF:" + file.getValue().size() + "\nLH:" + hit + "\nend_of_record\n");
    }
  }

  /** Stops counting, so that the code can get fast again. The counts stay. */
  @Override
  public void close() {
    try {
      counter.listLazyBodies();
    } finally {
      hook.close();
    }
  }
}
