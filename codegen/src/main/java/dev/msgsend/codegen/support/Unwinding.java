package dev.msgsend.codegen.support;

import dev.msgsend.Home;
import org.jspecify.annotations.Nullable;

/** Homes and handlers. A home is null until the first closure that could return to it is made. */
public final class Unwinding {
  /** Marks an error that no guest handler catches. Clean-ups still run. */
  public interface Uncatchable {}

  private Unwinding() {}

  /** The home of compiled code, made now if it has not been. */
  public static Home need(@Nullable Home home) {
    if (home != null) {
      return home;
    }
    Reserve.forHome();
    return new Home();
  }

  /** A new home for the interpreter. */
  public static Home interpretedHome() {
    Headroom.forHome();
    return new Home();
  }

  /** Ends the home, if it was made. */
  public static void end(@Nullable Home home) {
    if (home != null) {
      home.end();
    }
  }

  /** Gives the value of a return to this home. Anything else ends the home and is thrown on. */
  public static @Nullable Object land(Throwable thrown, @Nullable Home home) throws Throwable {
    if (thrown instanceof Home.Return jump && jump.home() == home) {
      return jump.value();
    }
    end(home);
    throw thrown;
  }

  /** Gives the exception if a guest handler of this type catches it, and otherwise throws it on. */
  public static Throwable admit(Throwable thrown, Class<?> type) throws Throwable {
    if (type.isInstance(thrown)
        && !(thrown instanceof Home.Return || thrown instanceof Uncatchable)) {
      return thrown;
    }
    throw thrown;
  }
}
