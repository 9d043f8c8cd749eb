package dev.msgsend.tools;

import dev.msgsend.codegen.GuestCode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.lsp4j.debug.Breakpoint;
import org.eclipse.lsp4j.debug.BreakpointEventArguments;
import org.eclipse.lsp4j.debug.BreakpointEventArgumentsReason;
import org.eclipse.lsp4j.debug.Source;

/**
 * The line breakpoints. Which lines have code is not known until a file runs, so each breakpoint is
 * taken as it is. When its file next runs, it moves down to a line with code, and the client is
 * told.
 */
final class Breakpoints {
  private static final int NOWHERE = -1;

  private final Client client;
  private final Sources sources;
  private final AtomicInteger ids = new AtomicInteger();
  private final Map<Path, InFile> files = new ConcurrentHashMap<>();

  private final class InFile {
    private final Queue<GuestCode> unlisted = new ConcurrentLinkedQueue<>();
    private final NavigableSet<Integer> linesWithCode = new TreeSet<>();

    /** By id, the line that was asked for and the line that the client believes. */
    private Map<Integer, Integer> asked = Map.of();

    private Map<Integer, Integer> told = new HashMap<>();

    /** The ids by line. */
    private final Map<Integer, List<Integer>> placed = new HashMap<>();

    private boolean isPlaced;

    synchronized void set(Map<Integer, Integer> lines) {
      asked = lines;
      told = new HashMap<>(lines);
      isPlaced = false;
    }

    synchronized boolean isEmpty() {
      return asked.isEmpty();
    }

    /** Only a guest's thread may call this, since it builds the file's lazy bodies. */
    List<Integer> at(int line) {
      if (isEmpty()) {
        return List.of();
      }
      for (GuestCode next = unlisted.poll(); next != null; next = unlisted.poll()) {
        List<Integer> lines = next.lines();
        synchronized (this) {
          isPlaced &= !linesWithCode.addAll(lines);
        }
      }
      synchronized (this) {
        if (!isPlaced) {
          placed.clear();
          asked.forEach(this::place);
          isPlaced = true;
        }
        return placed.getOrDefault(line, List.of());
      }
    }

    private void place(int id, int wanted) {
      Integer next = linesWithCode.ceiling(wanted);
      int line = next == null ? NOWHERE : next;
      placed.computeIfAbsent(line, unused -> new ArrayList<>()).add(id);
      if (!Integer.valueOf(line).equals(told.put(id, line))) {
        BreakpointEventArguments event = new BreakpointEventArguments();
        event.setReason(BreakpointEventArgumentsReason.CHANGED);
        event.setBreakpoint(describe(id, line, "there is no code on this line or after it"));
        client.send(to -> to.breakpoint(event));
      }
    }
  }

  Breakpoints(Client client, Sources sources) {
    this.client = client;
    this.sources = sources;
  }

  /**
   * Replaces those of one file. The lines are the client's. They take effect {@code later}, once it
   * knows their ids.
   */
  Breakpoint[] set(Source source, List<Integer> lines, Executor later) {
    Path file = sources.find(source).orElse(null);
    Map<Integer, Integer> asked = new HashMap<>();
    List<Breakpoint> all = new ArrayList<>();
    for (int given : lines) {
      int id = ids.incrementAndGet();
      int line = client.fromClient(given);
      if (file != null && line >= 1) {
        asked.put(id, line);
      }
      all.add(describe(
          id,
          asked.getOrDefault(id, NOWHERE),
          "there is no such " + (file == null ? "file" : "line")));
    }
    if (file != null) {
      later.execute(() -> in(file).set(asked));
    }
    return all.toArray(new Breakpoint[0]);
  }

  private Breakpoint describe(int id, int line, String ifNowhere) {
    Breakpoint breakpoint = new Breakpoint();
    breakpoint.setId(id);
    breakpoint.setVerified(line != NOWHERE);
    if (line == NOWHERE) {
      breakpoint.setMessage(ifNowhere);
    } else {
      breakpoint.setLine(client.toClient(line));
    }
    return breakpoint;
  }

  private InFile in(Path file) {
    return files.computeIfAbsent(file, unused -> new InFile());
  }

  void declared(GuestCode code) {
    code.file().flatMap(sources::find).ifPresent(file -> in(file).unlisted.add(code));
  }

  boolean isEmpty() {
    return files.values().stream().allMatch(InFile::isEmpty);
  }

  /** The ids of those on a line that a guest has reached. */
  List<Integer> at(Path file, int line) {
    return in(file).at(line);
  }
}
