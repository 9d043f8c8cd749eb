package dev.msgsend.codegen.interpret;

import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.support.LineTable;
import dev.msgsend.codegen.support.Position;
import dev.msgsend.internal.BoxedHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns the JVM's frames of guest code into the guest's own. A compiled frame has its positions in
 * a {@link LineTable}, and an interpreted one in its {@link Activation}. Java's frames stay, but
 * for those of the machinery between.
 *
 * <p>A guest frame has its label in place of a module's version, which a trace does not print when
 * there is no module. It reads {@code guest:c7:Accountwithdraw:}: whether it is a closure, the
 * length of the class's name or -1, that name, and the selector.
 */
final class TraceTranslation {
  private static final String LABEL = "guest:";

  private static final String INTERPRETER = Interpreter.class.getName();
  private static final String OPERATION = Operation.class.getName();
  private static final String COMPUTATION = Computation.class.getName();
  private static final String JAVA_CALL = JavaCallee.class.getName();

  private static final Set<String> MACHINERY = Set.of(
      INTERPRETER,
      OPERATION,
      COMPUTATION,
      JAVA_CALL,
      Jump.class.getName(),
      SiteOperation.class.getName(),
      Shortcut.class.getName(),
      AdaptiveBody.class.getName(),
      BodyClosure.class.getName(),
      BoxedHandle.class.getName(),
      Entry.class.getName(),
      Exit.class.getName(),
      Tiering.class.getName(),
      Traces.class.getName(),
      // By name, so that the class is not loaded until there is a tool.
      Traces.class.getPackageName() + ".Watcher$Reporting");

  private TraceTranslation() {}

  /**
   * The trace in the guest's terms; null if no guest code is in it.
   *
   * @param innermost the innermost activation now, or when the exception was thrown
   * @param isCut whether the trace lacks its outermost frames
   */
  static StackTraceElement @Nullable [] translate(
      StackTraceElement[] trace,
      @Nullable Activation innermost,
      boolean isCut,
      boolean isOverflow) {
    // The trace may be older than some activations, and others may have ended since.
    int ended = isCut ? 0 : endedActivations(trace, innermost);
    Activation next = innermost;
    for (; ended < 0 && next != null; ended++) {
      next = next.outer;
    }
    List<StackTraceElement> frames = new ArrayList<>();
    boolean hasGuest = false;
    boolean callsJava = false;
    for (StackTraceElement frame : trace) {
      Position position = null;
      StackTraceElement names = null;
      if (LineTable.isGenerated(frame)) {
        LineTable table = LineTable.of(frame);
        position = table == null ? null : table.position(Math.max(0, frame.getLineNumber()));
        names = table != null && table.hasGuestNames ? frame : null;
      } else if (isInterpreter(frame) && ended-- <= 0 && next != null) {
        // An overflow belongs to the call that went too deep, not to a callee that had no room.
        boolean hadNoRoom = isOverflow && next == innermost && !next.isCalling();
        position = next.inCompiledLoop || hadNoRoom ? null : next.guestPosition();
        next = next.outer;
      } else if (!MACHINERY.contains(outerClassOf(frame))) {
        frames.add(frame);
      } else if (!hasGuest && !callsJava && isOperation(frame)) {
        frames.clear(); // An operation has failed, which in compiled code is one instruction.
      }
      callsJava |= frame.getClassName().equals(JAVA_CALL);
      for (; position != null; position = position.caller()) {
        frames.add(element(position, names));
        hasGuest = true;
      }
    }
    return hasGuest ? frames.toArray(new StackTraceElement[0]) : null;
  }

  private static String outerClassOf(StackTraceElement frame) {
    int end = frame.getClassName().indexOf('$');
    return end < 0 ? frame.getClassName() : frame.getClassName().substring(0, end);
  }

  /** Whether it runs an instruction that calls nothing in compiled code. */
  private static boolean isOperation(StackTraceElement frame) {
    return frame.getClassName().equals(COMPUTATION)
        || (outerClassOf(frame).equals(OPERATION) && !frame.getClassName().equals(OPERATION));
  }

  private static int endedActivations(StackTraceElement[] trace, @Nullable Activation innermost) {
    int ended = 0;
    for (StackTraceElement frame : trace) {
      ended += isInterpreter(frame) ? 1 : 0;
    }
    for (Activation each = innermost; each != null; each = each.outer) {
      ended--;
    }
    return ended;
  }

  /** Whether the JVM's frame may be that of a body. */
  static boolean runsGuest(StackTraceElement frame) {
    return LineTable.isGenerated(frame) || isInterpreter(frame);
  }

  private static boolean isInterpreter(StackTraceElement frame) {
    return frame.getMethodName().equals("run") && frame.getClassName().equals(INTERPRETER);
  }

  /**
   * Java prints it with the class and the method of {@code names}, or else with the guest's own.
   */
  private static StackTraceElement element(Position position, @Nullable StackTraceElement names) {
    String className = position.className();
    String name = position.name();
    String label = LABEL
        + (position.inClosure() ? 'c' : '-')
        + (className == null ? "-1:" : className.length() + ":" + className)
        + name;
    return new StackTraceElement(
        null,
        null,
        label,
        names != null ? names.getClassName() : className != null ? className : name,
        names != null
            ? names.getMethodName()
            : (className != null ? name : "call") + (position.inClosure() ? "$closure" : ""),
        position.file(),
        position.line() > 0 ? position.line() : -1);
  }

  private static @Nullable String labelOf(StackTraceElement frame) {
    String version = frame.getModuleVersion();
    return version != null && version.startsWith(LABEL) ? version : null;
  }

  private static @Nullable Position position(StackTraceElement frame) {
    String label = labelOf(frame);
    if (label == null) {
      return null;
    }
    int start = label.indexOf(':', LABEL.length()) + 1;
    int length = Integer.parseInt(label, LABEL.length() + 1, start - 1, 10);
    return new Position(
        length < 0 ? null : label.substring(start, start + length),
        label.substring(start + Math.max(0, length)),
        label.charAt(LABEL.length()) == 'c',
        frame.getFileName(),
        Math.max(0, frame.getLineNumber()),
        null);
  }

  static boolean isTranslated(StackTraceElement[] trace) {
    for (StackTraceElement frame : trace) {
      if (labelOf(frame) != null) {
        return true;
      }
    }
    return false;
  }

  /** The guest's frames in a translated trace. */
  static List<Position> positions(StackTraceElement[] trace) {
    List<Position> positions = new ArrayList<>();
    for (StackTraceElement frame : trace) {
      Position position = position(frame);
      if (position != null) {
        positions.add(position);
      }
    }
    return positions;
  }

  static StackTraceElement[] elements(List<Position> positions) {
    StackTraceElement[] trace = new StackTraceElement[positions.size()];
    for (int i = 0; i < trace.length; i++) {
      trace[i] = element(positions.get(i), null);
    }
    return trace;
  }

  /** A translated trace without the Java frames inside the guest's; or any other as it is. */
  static StackTraceElement[] fromFirstGuestFrame(StackTraceElement[] trace) {
    for (int i = 0; i < trace.length; i++) {
      if (labelOf(trace[i]) != null) {
        return Arrays.copyOfRange(trace, i, trace.length);
      }
    }
    return trace;
  }
}
