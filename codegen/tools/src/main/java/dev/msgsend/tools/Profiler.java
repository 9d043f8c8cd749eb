package dev.msgsend.tools;

import dev.msgsend.codegen.GuestFrame;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Samples the guest frames of some threads, inlined ones included, from a daemon thread of its own.
 * It attaches nothing, so the code stays as fast as it was. A guest that waits is sampled too.
 */
public final class Profiler implements AutoCloseable {
  /** A deep stack takes long to read. Resting so many times as long keeps the guest running. */
  private static final int REST = 10;

  /** The samples that ended in one chain of calls. Chains share their common start. */
  private static final class Node {
    final Map<String, Node> callees = new TreeMap<>();
    long samples;
  }

  /**
   * How many samples found a body running, and how many found it anywhere on the stack.
   *
   * @param name such as {@code Account withdraw: (Account.st)}
   */
  public record HotBody(String name, long self, long total) {}

  private final List<Thread> guests;
  private final long intervalNanos;
  private final Thread sampler;
  private volatile boolean closed;

  // Guarded by this.
  private final Node root = new Node();
  private final Map<String, Long> self = new HashMap<>();
  private final Map<String, Long> total = new HashMap<>();

  private Profiler(long intervalNanos, List<Thread> guests) {
    this.intervalNanos = intervalNanos;
    this.guests = guests;
    sampler = new Thread(this::sampleUntilClosed, "msgsend profiler");
    sampler.setDaemon(true);
  }

  /** Starts to sample the threads, which need not have started, at most once in each interval. */
  public static Profiler start(Duration interval, Thread... guests) {
    if (interval.isNegative() || interval.isZero()) {
      throw new IllegalArgumentException("the interval must be positive, not " + interval);
    } else if (guests.length == 0) {
      throw new IllegalArgumentException("a profiler needs a thread to sample");
    }
    Profiler profiler = new Profiler(TimeUnit.NANOSECONDS.convert(interval), List.of(guests));
    profiler.sampler.start();
    return profiler;
  }

  private void sampleUntilClosed() {
    while (!closed
        && guests.stream().anyMatch(guest -> guest.getState() != Thread.State.TERMINATED)) {
      long start = System.nanoTime();
      guests.forEach(guest -> add(GuestFrame.of(guest)));
      LockSupport.parkNanos(Math.max(
          intervalNanos, Math.min(REST * (System.nanoTime() - start), REST * intervalNanos)));
    }
  }

  private synchronized void add(List<GuestFrame> frames) {
    Node node = root;
    Set<String> seen = new HashSet<>();
    for (int i = frames.size() - 1; i >= 0; i--) {
      GuestFrame frame = frames.get(i);
      // With brackets at the end, no name can be taken for a count.
      String name =
          Names.escape(Names.of(frame) + " (" + frame.file().orElse("no file") + ")", ";");
      node = node.callees.computeIfAbsent(name, unused -> new Node());
      if (seen.add(name)) {
        total.merge(name, 1L, Long::sum);
      }
      if (i == 0) {
        node.samples++;
        self.merge(name, 1L, Long::sum);
      }
    }
  }

  /** Returns the bodies that have been sampled so far, those most often running first. */
  public synchronized List<HotBody> hottest() {
    return total.entrySet().stream()
        .map(body ->
            new HotBody(body.getKey(), self.getOrDefault(body.getKey(), 0L), body.getValue()))
        .sorted(Comparator.comparingLong(HotBody::self)
            .thenComparingLong(HotBody::total)
            .reversed()
            .thenComparing(HotBody::name))
        .toList();
  }

  /** Writes a table of the hottest bodies, at most so many. */
  public void writeHottest(Appendable out, int count) throws IOException {
    List<HotBody> bodies = hottest();
    long samples = bodies.stream().mapToLong(HotBody::self).sum();
    out.append(
        String.format(Locale.ROOT, "%d samples. The hottest bodies:%n  self  total%n", samples));
    for (HotBody body : bodies.subList(0, Math.min(count, bodies.size()))) {
      out.append(String.format(
          Locale.ROOT,
          "%5.1f%% %5.1f%%  %s%n",
          100.0 * body.self / samples,
          100.0 * body.total / samples,
          body.name));
    }
  }

  /**
   * Writes collapsed stacks for a flame graph: a line for each chain of calls, outermost first and
   * parted by semicolons, and then its count.
   */
  public synchronized void writeCollapsed(Appendable out) throws IOException {
    record Visit(String name, Node node, int callerLength) {}
    // A guest's stack may be deeper than this thread's, so this does not recurse.
    Deque<Visit> work = new ArrayDeque<>(List.of(new Visit("", root, 0)));
    StringBuilder chain = new StringBuilder();
    while (!work.isEmpty()) {
      Visit next = work.pop();
      chain.setLength(next.callerLength);
      chain.append(next.callerLength > 0 ? ";" : "").append(next.name);
      if (next.node.samples > 0) {
        out.append(chain).append(" " + next.node.samples + "\n");
      }
      next.node.callees.forEach(
          (name, callee) -> work.push(new Visit(name, callee, chain.length())));
    }
  }

  /** Stops sampling, and waits for the sampling thread to end. The samples stay. */
  @Override
  public void close() {
    closed = true;
    LockSupport.unpark(sampler);
    try {
      sampler.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
