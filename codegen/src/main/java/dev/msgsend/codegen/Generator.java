package dev.msgsend.codegen;

import static dev.msgsend.codegen.support.Resumption.AHEAD;
import static dev.msgsend.codegen.support.Resumption.FINISHED;
import static dev.msgsend.codegen.support.Resumption.NEW;
import static dev.msgsend.codegen.support.Resumption.RUNNING;
import static dev.msgsend.codegen.support.Resumption.SUSPENDED;
import static java.util.Objects.requireNonNull;

import dev.msgsend.Closure;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.support.Reserve;
import dev.msgsend.codegen.support.Resumption;
import dev.msgsend.codegen.support.Unwinding;
import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandles;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Guest code that runs a piece at a time, made by {@link Body#generator}. It needs no thread of its
 * own: each piece runs on the thread that asks for it, and any thread may ask next. Like an
 * iterator, it is for one thread at a time.
 *
 * <p>What the code throws comes out of the call that resumed it, and finishes the generator.
 *
 * <p>Guest code loops over one with {@code call("hasNext")} and {@code call("next")} on a value of
 * this type. Hot code then inlines the generator's code, and makes no generator that only it uses.
 */
@SuppressWarnings("IterableAndIterator") // As in the languages that have generators.
public final class Generator
    implements Iterator<@Nullable Object>, Iterable<@Nullable Object>, AutoCloseable {
  /** Null once it has finished, since the closure holds the generator's arguments and variables. */
  private @Nullable Closure steps;

  private final boolean hasAttempts;
  private int state = NEW;

  /** Whether a clean-up has yielded in a close, which only {@link #resume} can then end. */
  private boolean isClosing;

  /** The value fetched ahead, or at last the result. */
  private @Nullable Object value;

  /** Unwinds a generator that is being closed. */
  @SuppressWarnings("serial")
  private static final class Closing extends Error implements Unwinding.Uncatchable {
    final Generator generator;

    Closing(Generator generator) {
      super(null, null, false, false);
      this.generator = generator;
    }
  }

  private Generator(@Nullable Closure steps, boolean hasAttempts) {
    this.steps = steps;
    this.hasAttempts = hasAttempts;
  }

  private record Maker(boolean hasAttempts) implements Resumption.Maker {
    @Override
    public Object make() {
      return new Generator(null, hasAttempts);
    }

    @Override
    public void restore(Object generator, Object steps, int state, @Nullable Object value) {
      Generator made = (Generator) generator;
      made.steps = state == FINISHED ? null : (Closure) steps;
      made.state = state;
      made.value = value;
    }
  }

  /** Takes the closure of the steps, and whether that has attempts. */
  static JavaCallee constructor(boolean hasAttempts) {
    return JavaCallee.marked(Handles.find(MethodHandles.lookup(), "of"), new Maker(hasAttempts));
  }

  static JavaCallee callee(Resumption.Step step, String method) {
    return JavaCallee.marked(Handles.find(MethodHandles.lookup(), method), step);
  }

  static Generator of(Closure steps, boolean hasAttempts) {
    return new Generator(steps, hasAttempts);
  }

  /** Tells whether there is another value. To know, it runs the code up to its next yield. */
  @Override
  public boolean hasNext() {
    if (state != AHEAD && state != FINISHED) {
      Object yielded = resume(null);
      if (state == FINISHED) {
        return false;
      }
      value = yielded;
      state = AHEAD;
    }
    return state == AHEAD;
  }

  /**
   * Returns the next value. The pending yield gives the code nil.
   *
   * @throws NoSuchElementException if the code answers instead, or has finished
   */
  @Override
  public @Nullable Object next() {
    if (state == AHEAD) {
      Object ahead = value;
      state = SUSPENDED;
      value = null;
      return ahead;
    }
    return yielded(resume(null));
  }

  /**
   * As {@link #next}, but the pending yield gives the code this value.
   *
   * @throws IllegalStateException if a value other than nil is sent before the first yield, or
   *     between {@link #hasNext} and {@code next}
   */
  public @Nullable Object send(@Nullable Object sent) {
    if (sent == null) {
      return next();
    } else if (state == NEW || state == AHEAD) {
      throw new IllegalStateException("cannot send a value to a generator "
          + (state == NEW ? "that has not started" : "after hasNext") + "; call next first");
    }
    return yielded(resume(sent));
  }

  /**
   * As {@link #next}, but the pending yield throws the exception. If there is no pending yield, the
   * generator finishes and this throws it.
   */
  public @Nullable Object raise(Throwable exception) {
    requireNonNull(exception, "exception");
    if (state == NEW || state == FINISHED) {
      finish(value);
      throw Handles.rethrow(exception);
    }
    return yielded(resume(new Resumption.Raise(exception)));
  }

  /**
   * Finishes the generator. The clean-ups around the pending yield run, and no handler does.
   *
   * @throws IllegalStateException if a clean-up yields; the generator is then suspended there
   */
  @Override
  public void close() {
    if (state == NEW || state == FINISHED) {
      finish(value);
      return;
    }
    resume(new Resumption.Raise(new Closing(this)));
    if (state != FINISHED) {
      isClosing = true;
      throw new IllegalStateException("a generator yielded while it was being closed");
    }
  }

  /**
   * Returns what the code answered, or nil if it threw or was closed.
   *
   * @throws IllegalStateException if it has not finished
   */
  public @Nullable Object result() {
    if (state != FINISHED) {
      throw new IllegalStateException("a generator has no result until it has finished");
    }
    return value;
  }

  /** Returns this generator, so that a {@code for} loop can take its remaining values. */
  @Override
  public Iterator<@Nullable Object> iterator() {
    return this;
  }

  // A step that guest code takes itself: see GeneratorCalls.

  boolean mustFetch() {
    return Resumption.mustFetch(state) && !isClosing;
  }

  Object begin() {
    state = RUNNING;
    return requireNonNull(steps);
  }

  void fetched(@Nullable Object answer) {
    if (answer instanceof Resumption.Finished finished) {
      finish(finished.result());
    } else if (state == RUNNING) {
      value = answer;
      state = AHEAD;
    }
  }

  void end() {
    if (state == RUNNING) {
      finish(null);
    }
  }

  private @Nullable Object resume(@Nullable Object signal) {
    if (state == FINISHED) {
      return null;
    } else if (state == RUNNING) {
      throw new IllegalStateException("a generator cannot be resumed while it is running");
    }
    if (hasAttempts) {
      // It may go on inside an attempt, and deeper in the stack than where it entered that.
      Reserve.forHandlerApart();
    }
    state = RUNNING;
    Object answer;
    try {
      answer = requireNonNull(steps).call(signal);
    } catch (Throwable thrown) {
      finish(null);
      // A clean-up that yields puts off the end of a close until a later call.
      if (thrown instanceof Closing closing && closing.generator == this) {
        return null;
      }
      throw thrown;
    }
    if (answer instanceof Resumption.Finished finished) {
      finish(finished.result());
    } else {
      state = SUSPENDED;
    }
    return answer;
  }

  private void finish(@Nullable Object result) {
    state = FINISHED;
    steps = null;
    value = result;
  }

  private @Nullable Object yielded(@Nullable Object answer) {
    if (state == FINISHED) {
      throw new NoSuchElementException("the generator has finished");
    }
    return answer;
  }
}
