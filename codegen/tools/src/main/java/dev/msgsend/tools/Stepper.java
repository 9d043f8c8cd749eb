package dev.msgsend.tools;

import static org.eclipse.lsp4j.debug.StoppedEventArgumentsReason.BREAKPOINT;
import static org.eclipse.lsp4j.debug.StoppedEventArgumentsReason.ENTRY;
import static org.eclipse.lsp4j.debug.StoppedEventArgumentsReason.EXCEPTION;
import static org.eclipse.lsp4j.debug.StoppedEventArgumentsReason.PAUSE;
import static org.eclipse.lsp4j.debug.StoppedEventArgumentsReason.STEP;

import dev.msgsend.DynRuntime;
import dev.msgsend.codegen.GuestCode;
import dev.msgsend.codegen.GuestFrame;
import dev.msgsend.codegen.GuestListener;
import dev.msgsend.codegen.LiveFrame;
import dev.msgsend.codegen.ToolHook;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.lsp4j.debug.StoppedEventArguments;
import org.jspecify.annotations.Nullable;

/**
 * Decides where guest threads stop. It is attached only while something could stop one, so a
 * program with no breakpoints runs at full speed.
 */
final class Stepper implements GuestListener {
  /** What a running thread is to stop at, besides breakpoints. */
  enum Goal {
    NONE,
    PAUSE,
    ENTRY,
    IN,
    OVER,
    OUT
  }

  /** A thread that has run guest code. */
  static final class Guest {
    final int id;
    final Thread thread;
    volatile Goal goal = Goal.NONE;

    /** Null from the moment that the client resumes it. */
    volatile @Nullable Suspension suspension;

    // For the thread itself.
    private boolean isWaiting;
    private @Nullable LiveFrame stepping;
    private @Nullable Throwable thrown;
    private List<Frame> unwound = new ArrayList<>();
    private boolean hasLeftLastFrame;

    Guest(int id, Thread thread) {
      this.id = id;
      this.thread = thread;
    }
  }

  private final Client client;
  private final Sources sources;
  private final Breakpoints breakpoints;
  private final Map<Thread, Guest> guests = new ConcurrentHashMap<>();
  private final AtomicInteger ids = new AtomicInteger();
  volatile boolean stopsOnUncaught = true;

  // Guarded by this. The runtime is null unless a program is being debugged.
  private @Nullable DynRuntime runtime;
  private @Nullable ToolHook hook;

  Stepper(Client client, Sources sources, Breakpoints breakpoints) {
    this.client = client;
    this.sources = sources;
    this.breakpoints = breakpoints;
  }

  Guest guest(Thread thread) {
    return guests.computeIfAbsent(thread, unused -> new Guest(ids.incrementAndGet(), thread));
  }

  List<Guest> guests() {
    guests.keySet().removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
    return guests.values().stream()
        .sorted(Comparator.comparingInt(guest -> guest.id))
        .toList();
  }

  synchronized void start(DynRuntime debugged) {
    runtime = debugged;
    refresh();
  }

  /** Attaches or detaches. Eager code that was compiled with nothing attached could never stop. */
  synchronized void refresh() {
    boolean isNeeded = runtime != null
        && (stopsOnUncaught
            || !breakpoints.isEmpty()
            || !runtime.options().adaptiveCompilation()
            || guests().stream()
                .anyMatch(guest -> guest.goal != Goal.NONE || guest.suspension != null));
    if (isNeeded && hook == null && runtime != null) {
      hook = ToolHook.attach(runtime, this);
    } else if (!isNeeded && hook != null) {
      hook.close();
      hook = null;
    }
  }

  synchronized void pause(Guest guest) {
    if (guest.suspension == null) {
      guest.goal = Goal.PAUSE;
      refresh();
    }
  }

  /** Lets every thread go, for good. */
  synchronized void close() {
    runtime = null;
    refresh();
    for (Guest guest : guests()) {
      Suspension suspension = guest.suspension;
      guest.suspension = null;
      if (suspension != null) {
        suspension.isResumed = true;
        suspension.end();
      }
    }
  }

  @Override
  public void onDeclare(GuestCode code) {
    breakpoints.declared(code);
  }

  @Override
  public void onLine(LiveFrame frame) {
    Guest guest = guest(Thread.currentThread());
    Optional<Path> file = frame.file().flatMap(sources::find);
    List<Integer> hit = file.map(path -> breakpoints.at(path, frame.line())).orElse(List.of());
    Goal goal = guest.goal;
    if (!hit.isEmpty()) {
      stop(guest, BREAKPOINT, frame, hit);
    } else if (goal == Goal.PAUSE || (goal == Goal.ENTRY && file.isPresent())) {
      stop(guest, goal == Goal.PAUSE ? PAUSE : ENTRY, frame, hit);
    } else if (file.isPresent()
        && (goal == Goal.IN || (goal == Goal.OVER && guest.stepping == frame))) {
      stop(guest, STEP, frame, hit);
    }
  }

  @Override
  public void onReturn(LiveFrame frame, @Nullable Object answer) {
    Guest guest = guest(Thread.currentThread());
    if (!isStepping(guest, frame)) {
      return;
    }
    List<LiveFrame> stack = frame.stack();
    if (stack.size() > 1 && hasSource(stack.get(1))) {
      suspend(guest, event(STEP), stack.subList(1, stack.size()));
    } else if (guest.goal == Goal.OUT) {
      leave(guest, stack);
    } else {
      guest.goal = Goal.IN; // Such as the next call of a block, by a loop that has no source.
    }
  }

  @Override
  public void onUnwind(LiveFrame frame, Throwable cause) {
    Guest guest = guest(Thread.currentThread());
    guest.hasLeftLastFrame = cause == guest.thrown;
    if (isStepping(guest, frame)) {
      leave(guest, frame.stack());
    }
  }

  private static boolean isStepping(Guest guest, LiveFrame frame) {
    Goal goal = guest.goal;
    return guest.stepping == frame && (goal == Goal.IN || goal == Goal.OVER || goal == Goal.OUT);
  }

  /** Goes on to the next line of the nearest caller that has source. */
  private void leave(Guest guest, List<LiveFrame> stack) {
    LiveFrame caller =
        stack.stream().skip(1).filter(this::hasSource).findFirst().orElse(null);
    guest.stepping = caller;
    guest.goal = caller == null || caller.isCompiled() ? Goal.IN : Goal.OVER;
  }

  private boolean hasSource(LiveFrame frame) {
    return frame.line() > 0 && frame.file().flatMap(sources::find).isPresent();
  }

  /**
   * Whether an exception is caught is not known until it has ended its frames, so they are kept.
   */
  @Override
  public void onThrow(LiveFrame frame, Throwable exception) {
    Guest guest = guest(Thread.currentThread());
    if (!stopsOnUncaught || guest.isWaiting) {
      return;
    }
    List<Frame> frames = guest.unwound;
    if (guest.thrown == exception && guest.hasLeftLastFrame) {
      frames.add(Frame.of(frame));
    } else if (guest.thrown != exception || frames.get(frames.size() - 1).live() != frame) {
      guest.unwound = new ArrayList<>(List.of(Frame.of(frame)));
      guest.thrown = exception;
    }
    guest.hasLeftLastFrame = false;
  }

  /** Stops the current thread, whose program this exception has ended. */
  void uncaught(Throwable failure) {
    Guest guest = guest(Thread.currentThread());
    // The trace tells which frames it passed on its last way out, and has the compiled ones too.
    List<Frame> kept =
        guest.thrown == failure || guest.thrown == failure.getCause() ? guest.unwound : List.of();
    Map<GuestFrame, List<Frame>> byPosition = new HashMap<>();
    for (int i = kept.size() - 1; i >= 0; i--) {
      byPosition
          .computeIfAbsent(kept.get(i).position(), unused -> new ArrayList<>())
          .add(kept.get(i));
    }
    List<Frame> traced = new ArrayList<>();
    for (GuestFrame position : GuestFrame.of(failure)) {
      List<Frame> same = byPosition.getOrDefault(position, List.of());
      traced.add(same.isEmpty() ? Frame.of(position) : same.remove(same.size() - 1));
    }
    List<Frame> frames = traced.isEmpty() ? kept : traced;
    if (stopsOnUncaught && !frames.isEmpty()) {
      StoppedEventArguments event = event(EXCEPTION);
      event.setText(
          failure.getMessage() == null ? failure.getClass().getSimpleName() : failure.getMessage());
      suspend(guest, event, new Suspension(() -> frames, failure));
    }
  }

  private void stop(Guest guest, String reason, LiveFrame frame, List<Integer> hit) {
    StoppedEventArguments event = event(reason);
    event.setHitBreakpointIds(hit.isEmpty() ? null : hit.toArray(new Integer[0]));
    suspend(guest, event, frame.stack());
  }

  private static StoppedEventArguments event(String reason) {
    StoppedEventArguments event = new StoppedEventArguments();
    event.setReason(reason);
    return event;
  }

  private void suspend(Guest guest, StoppedEventArguments event, List<LiveFrame> stack) {
    LiveFrame top = stack.get(0);
    guest.stepping = top;
    suspend(guest, event, new Suspension(() -> stack.stream().map(Frame::of).toList(), null));
    if (top.isCompiled() && (guest.goal == Goal.OVER || guest.goal == Goal.OUT)) {
      guest.goal = Goal.IN; // It will report no line of its own.
    }
  }

  private void suspend(Guest guest, StoppedEventArguments event, Suspension suspension) {
    synchronized (this) {
      if (runtime == null || guest.isWaiting) {
        return;
      }
      guest.goal = Goal.NONE;
      guest.suspension = suspension;
    }
    guest.isWaiting = true;
    try {
      client.flush();
      event.setThreadId(guest.id);
      client.send(to -> to.stopped(event));
      suspension.await();
    } finally {
      guest.isWaiting = false;
      guest.suspension = null;
    }
  }
}
