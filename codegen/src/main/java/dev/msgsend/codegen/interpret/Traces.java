package dev.msgsend.codegen.interpret;

import dev.msgsend.Home;
import dev.msgsend.codegen.support.Headroom;
import dev.msgsend.codegen.support.Position;
import dev.msgsend.codegen.support.Unwinding;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the guest's frames of an exception in its stack trace. Every tier calls this when an
 * exception is made for guest code or first reaches it, while the stack can still say what its
 * frames are. The trace is then {@linkplain TraceTranslation translated} once, and a guest frame is
 * never read from anywhere else.
 */
public final class Traces {
  /** The JVM's default limit on the length of a trace. */
  private static final int CUT_OFF = 1024;

  /** Causes may form a cycle. */
  private static final int MAX_CAUSES = 16;

  private static volatile boolean isPrepared;
  private static volatile boolean hasWalked;

  private Traces() {}

  /** Initializes what tracing needs, since the first exception may be a stack overflow. */
  public static void prepare() {
    if (!isPrepared) {
      EarlyClasses.initialize(List.of(GuestThread.class, TraceTranslation.class, Unwinding.class));
      isPrepared = true;
    }
  }

  /** The guest's frames of an exception, innermost first. */
  public static List<Position> positions(Throwable exception) {
    trace(GuestThread.current(), exception);
    return TraceTranslation.positions(exception.getStackTrace());
  }

  /**
   * The guest's frames of another thread, innermost first. Its activations are read just after its
   * stack, so the innermost interpreted ones may have changed in between.
   */
  public static List<Position> positions(Thread other) {
    return positions(other.getStackTrace(), GuestThread.topOf(other));
  }

  private static List<Position> positions(
      StackTraceElement[] trace, @Nullable Activation innermost) {
    StackTraceElement[] translated =
        TraceTranslation.translate(trace, innermost, trace.length == CUT_OFF, false);
    return translated == null ? List.of() : TraceTranslation.positions(translated);
  }

  /**
   * As {@link #positions(Throwable)}. For one that was made outside guest code, it gives where it
   * has just been thrown.
   */
  public static List<Position> positionsOrArrival(Throwable exception) {
    List<Position> made = positions(exception);
    @Nullable Object[] thread = GuestThread.current();
    boolean isLast =
        thread[GuestThread.TRACED] instanceof WeakReference<?> last && last.get() == exception;
    thread[GuestThread.TRACED] = null; // Its next arrival may be elsewhere.
    return made.isEmpty() && isLast && thread[GuestThread.ARRIVAL] instanceof Position arrival
        ? List.of(arrival)
        : made;
  }

  /** At most so many of this thread's guest frames, innermost first. */
  public static List<Position> innermost(int limit) {
    prepareToWalk();
    Activation top = (Activation) GuestThread.current()[GuestThread.TOP];
    return StackWalker.getInstance().walk(stack -> {
      List<StackTraceElement> guests = new ArrayList<>();
      List<Position> found = List.of();
      Iterator<StackWalker.StackFrame> frames = stack.iterator();
      // A frame of the JVM's may hold no guest's, so this goes on until there are enough.
      for (int wanted = limit;
          found.size() < limit && frames.hasNext();
          wanted += limit - found.size()) {
        while (guests.size() < wanted && frames.hasNext()) {
          StackTraceElement frame = frames.next().toStackTraceElement();
          if (TraceTranslation.runsGuest(frame)) {
            guests.add(frame);
          }
        }
        StackTraceElement[] translated =
            TraceTranslation.translate(guests.toArray(new StackTraceElement[0]), top, true, false);
        found = translated == null ? List.of() : TraceTranslation.positions(translated);
      }
      return found.subList(0, Math.min(limit, found.size()));
    });
  }

  private static void prepareToWalk() {
    if (!hasWalked) {
      Headroom.require(); // The first walk initializes classes of the JDK.
    }
  }

  /** Traces a value that Java code has answered to a guest, if it is an exception. */
  public static void made(@Nullable Object value) {
    if (value instanceof Throwable exception && !(value instanceof LateTraced)) {
      try {
        trace(GuestThread.current(), exception);
      } catch (StackOverflowError tooDeep) {
        // It is traced when it is thrown, or when its frames are asked for.
      }
    }
  }

  /**
   * Tells whether a raise needs no trace, since the exception takes its own late and a handler of
   * the type is near.
   *
   * @param frames those from the raise out to that handler
   */
  public static boolean isCaughtNearby(
      @Nullable Object raised, Class<?> handled, List<Position> frames) {
    if (!(raised instanceof LateTraced late) || !handled.isInstance(late)) {
      return false;
    }
    late.raisedIn = late.raisedIn.isEmpty() ? frames : continued(late.raisedIn, frames);
    return true;
  }

  /**
   * The inner frames, and then those that are now outside the last of them, if that is still
   * running.
   */
  private static List<Position> continued(List<Position> inner, List<Position> now) {
    Position last = inner.get(inner.size() - 1).at(0, null);
    for (int i = 0; i < now.size(); i++) {
      if (now.get(i).at(0, null).equals(last)) {
        List<Position> all = new ArrayList<>(inner);
        all.addAll(now.subList(i + 1, now.size()));
        return all;
      }
    }
    return inner;
  }

  private static void takeTrace(LateTraced late, @Nullable Activation innermost) {
    late.isTraced = true;
    late.fillInStackTrace();
    var unused = translate(late, innermost);
    StackTraceElement[] trace = late.getStackTrace();
    if (!late.raisedIn.isEmpty()) {
      late.setStackTrace(
          TraceTranslation.elements(continued(late.raisedIn, TraceTranslation.positions(trace))));
    } else {
      late.setStackTrace(TraceTranslation.fromFirstGuestFrame(trace));
    }
  }

  /** Traces an exception that has reached guest code, and gives the one to go on with. */
  public static Throwable caught(Throwable thrown) {
    if (thrown instanceof Home.Return || thrown instanceof Unwinding.Uncatchable) {
      return thrown;
    }
    try {
      @Nullable Object[] thread = GuestThread.current();
      return trace(thread, thrown) ? thrown : replacement(thread, thrown);
    } catch (StackOverflowError tooDeep) {
      return thrown; // An outer frame has more room.
    }
  }

  /** Tells whether the exception has a stack trace. */
  private static boolean trace(@Nullable Object[] thread, Throwable exception) {
    boolean isPending = thread[GuestThread.THROWN] == exception;
    Activation innermost = (Activation) thread[isPending ? GuestThread.THROWER : GuestThread.TOP];
    if (exception instanceof LateTraced late && !late.isTraced) {
      takeTrace(late, innermost);
    }
    boolean hasTrace =
        thread[GuestThread.TRACED] instanceof WeakReference<?> last && last.get() == exception;
    if (!hasTrace && translate(exception, innermost)) {
      hasTrace = true;
      Throwable cause = exception.getCause();
      for (int i = 0; cause != null && i < MAX_CAUSES; i++, cause = cause.getCause()) {
        var unused = translate(cause, innermost);
      }
      List<Position> now = TraceTranslation.isTranslated(exception.getStackTrace())
          ? List.of()
          : positions(new Throwable().getStackTrace(), (Activation) thread[GuestThread.TOP]);
      thread[GuestThread.ARRIVAL] = now.isEmpty() ? null : now.get(0);
      thread[GuestThread.TRACED] = new WeakReference<>(exception);
    }
    thread[GuestThread.THROWN] = null;
    thread[GuestThread.THROWER] = null;
    return hasTrace;
  }

  private static boolean translate(Throwable exception, @Nullable Activation innermost) {
    StackTraceElement[] trace = exception.getStackTrace();
    if (trace.length > 0 && !TraceTranslation.isTranslated(trace)) {
      // The innermost frames of an overflow are gone by the time that there is room to walk.
      boolean isOverflow = exception instanceof StackOverflowError;
      boolean isCut = trace.length == CUT_OFF;
      StackTraceElement[] whole = isCut && !isOverflow ? completed(trace) : trace;
      StackTraceElement[] translated =
          TraceTranslation.translate(whole, innermost, isCut && whole == trace, isOverflow);
      if (translated != null) {
        exception.setStackTrace(translated);
      }
    }
    return trace.length > 0;
  }

  /**
   * A trace that the JVM has cut off, with its outer frames taken from the present stack. If it was
   * made on another stack, it is given back.
   */
  private static StackTraceElement[] completed(StackTraceElement[] cut) {
    List<StackTraceElement> stack = new ArrayList<>();
    try {
      prepareToWalk();
      StackWalker.getInstance(StackWalker.Option.SHOW_REFLECT_FRAMES)
          .forEach(frame -> stack.add(frame.toStackTraceElement()));
      hasWalked = true;
    } catch (StackOverflowError tooDeep) {
      return cut;
    }
    List<StackTraceElement> whole = new ArrayList<>(Arrays.asList(cut));
    int next = firstGuestFrame(stack);
    for (int i = firstGuestFrame(whole); i < cut.length; i++, next++) {
      if (next == stack.size() || !isSameMethod(cut[i], stack.get(next))) {
        return cut;
      }
    }
    whole.addAll(stack.subList(next, stack.size()));
    return whole.toArray(new StackTraceElement[0]);
  }

  private static int firstGuestFrame(List<StackTraceElement> frames) {
    int index = 0;
    while (index < frames.size() && !TraceTranslation.runsGuest(frames.get(index))) {
      index++;
    }
    return index;
  }

  private static boolean isSameMethod(StackTraceElement one, StackTraceElement other) {
    return one.getMethodName().equals(other.getMethodName())
        && one.getClassName().equals(other.getClassName());
  }

  /**
   * Where hot code fails again and again, HotSpot throws one shared exception that cannot take a
   * trace. This gives a new one in its place, and any other exception as it is.
   */
  private static Throwable replacement(@Nullable Object[] thread, Throwable traceless) {
    Class<?> type = traceless.getClass();
    Throwable fresh = type == ArithmeticException.class
        ? new ArithmeticException("/ by zero")
        : type == NullPointerException.class
            ? new NullPointerException()
            : type == ClassCastException.class
                ? new ClassCastException()
                : type == ArrayIndexOutOfBoundsException.class
                    ? new ArrayIndexOutOfBoundsException()
                    : type == ArrayStoreException.class ? new ArrayStoreException() : traceless;
    if (fresh == traceless || takesATrace(traceless)) {
      return traceless;
    }
    var unused = trace(thread, fresh);
    return fresh;
  }

  /** One whose trace a user has emptied can take another, and must keep its identity. */
  private static boolean takesATrace(Throwable traceless) {
    traceless.setStackTrace(new StackTraceElement[] {new StackTraceElement("", "", null, 0)});
    boolean takes = traceless.getStackTrace().length > 0;
    traceless.setStackTrace(new StackTraceElement[0]);
    return takes;
  }
}
