package dev.msgsend.codegen;

import dev.msgsend.DynRuntime;
import dev.msgsend.codegen.interpret.Activation;
import dev.msgsend.codegen.interpret.Watch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A running body, with its variables, for a {@link GuestListener}. Each run is one object. Use it
 * on its own thread, or while that waits in a listener.
 *
 * <p>A variable keeps its value to the end of its scope while a listener is attached. One that was
 * already dead at that moment, or that a generator no longer needed when it yielded, is unavailable
 * until it is assigned.
 */
public final class LiveFrame {
  /** Null for a compiled frame, which has a fixed position instead. */
  private final @Nullable Watch watch;

  private final @Nullable GuestFrame fixed;

  private LiveFrame(@Nullable Watch watch, @Nullable GuestFrame fixed) {
    this.watch = watch;
    this.fixed = fixed;
  }

  static LiveFrame of(Watch watch) {
    if (watch.handle == null) {
      watch.handle = new LiveFrame(watch, null);
    }
    return (LiveFrame) watch.handle;
  }

  /** Returns its name, its file and the line that it is at now. */
  public GuestFrame position() {
    return fixed != null ? fixed : new GuestFrame(watched().frame.guestPosition());
  }

  /** Returns the file of its {@link #position}, with less work. */
  public Optional<String> file() {
    return watch == null ? position().file() : Optional.ofNullable(watch.frame.body.file);
  }

  /** Returns the line of its {@link #position}, with less work, or zero if it has none. */
  public int line() {
    return watch == null ? position().line().orElse(0) : watch.instruction().line;
  }

  /**
   * Tells whether it is still running the compiled code in which it was when the listener was
   * attached. Such a frame is seen only in a {@link #stack}, and has no variables.
   */
  public boolean isCompiled() {
    return watch == null;
  }

  /**
   * Returns the thread's guest frames, innermost first. Call it on the frame of an event, from the
   * listener.
   */
  public List<LiveFrame> stack() {
    List<LiveFrame> frames = new ArrayList<>();
    Watch top = watched();
    Activation next = top.frame;
    for (GuestFrame position : GuestFrame.current()) {
      if (next != null && position.equals(new GuestFrame(next.guestPosition()))) {
        frames.add(of(top.watcher.watch(next, true)));
        next = next.interpretedCaller();
      } else {
        frames.add(new LiveFrame(null, position));
      }
    }
    return frames;
  }

  /** Returns self, or {@link DynRuntime#ABSENT} if it has none or that is unavailable. */
  public @Nullable Object self() {
    return watch == null ? DynRuntime.ABSENT : watch.self();
  }

  /**
   * Returns the names of the variables in scope, outermost first. A closure has those that it
   * captures.
   */
  public List<String> variables() {
    return watch == null ? List.of() : List.copyOf(watch.variables().keySet());
  }

  /** Tells whether a variable belongs to a body around this one. */
  public boolean isCaptured(String variable) {
    return watched().isCaptured(register(variable));
  }

  /** Returns the value of a variable, or {@link DynRuntime#ABSENT} if it is unavailable. */
  public @Nullable Object get(String variable) {
    return watched().get(register(variable));
  }

  /**
   * Assigns a variable. A closure has its own copy of a variable that the program never assigns
   * after capturing it, so then only this frame sees the new value.
   *
   * @throws ClassCastException if the value does not fit the variable's type
   * @throws IllegalStateException if closures share the variable and it is unavailable
   */
  public void set(String variable, @Nullable Object value) {
    watched().set(register(variable), value);
  }

  private int register(String variable) {
    Integer register = watched().variables().get(variable);
    if (register == null) {
      throw new IllegalArgumentException("no variable '" + variable + "' is in scope at " + this);
    }
    return register;
  }

  private Watch watched() {
    if (watch == null) {
      throw new IllegalStateException(this + " is running compiled code, and cannot be inspected");
    }
    return watch;
  }

  /** Returns such as {@code Account withdraw: (Account.st:7)}. */
  @Override
  public String toString() {
    return position().toString();
  }
}
