package dev.msgsend.codegen;

import dev.msgsend.codegen.interpret.Traces;
import dev.msgsend.codegen.support.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * One activation of a body, as the guest's author would name it. The frames of a program are the
 * same whether it is interpreted, compiled or inlined, and none is the library's or Java's.
 */
public final class GuestFrame {
  private final Position position;

  GuestFrame(Position position) {
    this.position = position;
  }

  /**
   * Returns the guest frames in which the exception was made, innermost first. They are kept in its
   * stack trace, so an exception that was made without one has no frames. A
   * {@link StackOverflowError} has only its innermost frames.
   */
  public static List<GuestFrame> of(Throwable exception) {
    return of(Traces.positions(exception));
  }

  /**
   * Returns a sample of the guest frames of any thread, innermost first. That thread waits only
   * while the JVM reads its stack, and its code stays compiled.
   */
  public static List<GuestFrame> of(Thread thread) {
    return of(Traces.positions(thread));
  }

  private static List<GuestFrame> of(List<Position> positions) {
    List<GuestFrame> frames = new ArrayList<>();
    for (Position position : positions) {
      frames.add(new GuestFrame(position));
    }
    return List.copyOf(frames);
  }

  /** Returns the guest frames of the current thread, innermost first. */
  public static List<GuestFrame> current() {
    return of(new Throwable());
  }

  /**
   * Returns at most so many of the current thread's innermost guest frames. It reads no more of the
   * stack than that, so it costs the same at any depth.
   */
  public static List<GuestFrame> current(int limit) {
    if (limit < 0) {
      throw new IllegalArgumentException("cannot give " + limit + " frames");
    }
    return of(Traces.innermost(limit));
  }

  /**
   * Returns the name of the class or mixin, if the code has one; {@code Account class} for a class
   * method.
   */
  public Optional<String> className() {
    return Optional.ofNullable(position.className());
  }

  /** Returns the selector or the function's name. A closure has that of the code around it. */
  public String name() {
    return position.name();
  }

  /** Tells whether the code is a {@linkplain Body#closure closure} inside the one that is named. */
  public boolean isClosure() {
    return position.inClosure();
  }

  /** Returns the source file, if the builder or the compiler was given one. */
  public Optional<String> file() {
    return Optional.ofNullable(position.file());
  }

  /** Returns the line that {@link Body#line} last gave, if it gave one. */
  public OptionalInt line() {
    return position.line() > 0 ? OptionalInt.of(position.line()) : OptionalInt.empty();
  }

  /** Tells whether the other frame has the same class, name, file and line. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof GuestFrame that && position.equals(that.position);
  }

  @Override
  public int hashCode() {
    return position.hashCode();
  }

  /** Returns such as {@code Account withdraw: (Account.st:7)}. */
  @Override
  public String toString() {
    return position.toString();
  }
}
